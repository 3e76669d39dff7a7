"""Written text: how it is said, and how two texts compare."""
