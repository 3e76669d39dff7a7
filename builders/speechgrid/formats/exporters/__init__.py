"""One module a target format. Its `write(dataset, folder, out)` fills `folder`, which then becomes `out`."""
