"""The slices of a score, in the order that they print. The command line reads them without importing NumPy."""

SLICES = ("config", "task", "attribute", "requested", "evidence", "snr_db", "scene", "style", "language")
