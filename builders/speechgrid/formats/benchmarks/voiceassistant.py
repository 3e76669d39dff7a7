"""VoiceAssistant-Eval's columns."""

from __future__ import annotations

import pyarrow as pa

GROUPS = ("listening", "speaking", "viewing")
USER_AUDIO = tuple(f"user_audio_{turn}" for turn in range(7))
IMAGES = tuple(f"image_{number}" for number in range(5))
_TEXTS = pa.list_(pa.string())
_EXTRA = [
    ("user_audio_transcripts", _TEXTS),
    ("raw_question", pa.string()),
    ("raw_options", _TEXTS),
    ("role_name", pa.string()),
    ("user_audio_emotion", pa.string()),
]
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("id", "category1", "category2", "system_prompt")),
        *((name, pa.binary()) for name in ("role_audio", "sound_audio", *USER_AUDIO)),
        ("ref_answers", _TEXTS),
        *((name, pa.binary()) for name in IMAGES),
        ("extra", pa.struct(_EXTRA)),
    ]
)
