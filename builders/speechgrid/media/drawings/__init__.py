"""The kinds of generated picture. Each draws itself on a sketch and returns its facts."""
