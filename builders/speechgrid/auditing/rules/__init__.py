"""The rules of the audit. Each is one function, listed in `auditing.runner`."""
