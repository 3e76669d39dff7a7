"""A build's folder: shards, manifest and card, and the difference between two."""
