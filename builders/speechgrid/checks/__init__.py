"""Measurements that confirm or refute a label. The build and the audit run the same ones."""
