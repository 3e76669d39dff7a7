"""Audio and pictures as addresses that hold their own content."""

from __future__ import annotations

import base64
import io

import numpy as np
import soundfile
from PIL import Image, ImageOps

from speechgrid.core.audio import Audio

_PICTURE_PIXELS = (1024, 1024)


def audio_url(audio: Audio, *, lossless: bool = False) -> str:
    audio = Audio(audio.samples / max(1.0, audio.peak), audio.rate_hz)
    if lossless and 8000 <= audio.rate_hz <= 96000:
        return data_url("audio/flac", audio.encode("flac"))
    audio = audio.resampled(24000 if audio.rate_hz <= 24000 else 48000)
    file = io.BytesIO()
    # The padding gives the shortest clip a whole MP3 frame.
    samples = np.pad(audio.samples, (0, max(0, 2400 - len(audio.samples))))
    soundfile.write(file, samples, audio.rate_hz, format="MP3", bitrate_mode="VARIABLE", compression_level=0.4)
    return data_url("audio/mpeg", file.getvalue())


def picture_url(content: bytes) -> str:
    """Upright, no larger than a page needs, and in a format that every browser reads."""
    with Image.open(io.BytesIO(content)) as stored:
        picture = ImageOps.exif_transpose(stored).convert("RGBA")
    picture.thumbnail(_PICTURE_PIXELS)
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=85)
    return data_url("image/webp", file.getvalue())


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
