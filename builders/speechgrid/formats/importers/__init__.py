"""One module a source format. Each reads a DatasetFolder into a Draft."""
