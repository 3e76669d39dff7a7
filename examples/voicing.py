"""A model for whispering.yaml that needs no server: it takes speech with hardly any pitch to be whispered.

Usage: build-dataset run output/whispering --model examples/voicing.py:reply --out runs/voicing
"""

from typing import Any

import parselmouth

# Ordinary speech is voiced for about half of its length, and a whisper not at all.
MIN_VOICED_SHARE = 0.2


def reply(row: dict[str, Any]) -> str:
    pitch = parselmouth.Sound(row["audio"]["array"], row["audio"]["sampling_rate"]).to_pitch()
    voiced_share = pitch.count_voiced_frames() / pitch.n_frames
    return "Aloud" if voiced_share >= MIN_VOICED_SHARE else "Whispered"
