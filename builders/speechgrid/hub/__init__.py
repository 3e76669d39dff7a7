"""Publishing a build on the Hugging Face Hub."""
