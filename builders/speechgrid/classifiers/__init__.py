"""Classifiers that name what they hear in a clip, and how far each may be believed."""
