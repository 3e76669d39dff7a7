"""The build: its stages, their cache keys, and where they run."""
