"""Finding the code in a reply, and running it against tests."""
