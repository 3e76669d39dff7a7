"""Measurements of a take, and of how it differs from its reference."""
