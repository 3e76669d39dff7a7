"""Opens anyone's dataset, on disk or on the Hub: for audit, review, import, export, scoring and loading."""
