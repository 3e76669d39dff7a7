"""Written text: how it is said, how two texts compare, and what a reply answers."""
