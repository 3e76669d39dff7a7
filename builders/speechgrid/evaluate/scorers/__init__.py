"""One scorer a file. `registry.py` lists them."""
