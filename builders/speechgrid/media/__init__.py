"""Pictures and tunes whose facts are known by construction."""
