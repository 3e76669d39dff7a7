"""What importer and exporter both know of a benchmark: its file names and its vocabulary."""
