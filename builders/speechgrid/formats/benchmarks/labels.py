"""Labels of imported audio that no style can stand for."""

from __future__ import annotations

# A sound that came mixed in has no dry take and no known SNR, and a gender is not a delivery. Each becomes one of the
# recipe's own attributes, in the dimension named here, so that takes with different labels stay apart.
BAKED_IN = {"sound": "background", "room": "place", "channel": "line", "gender": "speaker", "speakers": "talkers"}


def catalogue_id(attribute_id: str) -> str:
    """`sound.rain` for `background.rain`; any other id as it is."""
    dimension, dot, value = attribute_id.partition(".")
    return next((ours for ours, own in BAKED_IN.items() if own == dimension), dimension) + dot + value
