"""Edits of a take: prosody, phonation and vocal events."""

# Goes in cache keys. Raise it with any change to the takes that this subpackage makes.
VERSION = 5
