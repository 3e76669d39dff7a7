"""Import of corpora and other benchmarks, and export to the layouts that other tools read."""
