"""Loading a dataset, running models, scoring and comparing them, and the tasks for Inspect and lmms-eval."""
