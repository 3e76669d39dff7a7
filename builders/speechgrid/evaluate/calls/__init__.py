"""Function calls: reading them from a reply, and matching them with a reference."""
