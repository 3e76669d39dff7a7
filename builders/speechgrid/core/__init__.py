"""What every layer shares: records, audio, meters, the catalogue, the cache, model files, schemas and errors."""
