"""Says one text with eSpeak NG. Run as a script: a JSON job on stdin; a JSON line and 16-bit samples on stdout.

The library carries state from one utterance to the next, so only a new process repeats exactly.
It imports nothing but the standard library, to start quickly.
"""

from __future__ import annotations

import ctypes
import json
import os
import sys
from typing import Any

_SYNCHRONOUS, _DONT_EXIT, _UTF8, _BY_CHARACTER, _RATE, _WORD_EVENT = 2, 0x8000, 1, 1, 1, 1


class _Event(ctypes.Structure):
    """`espeak_EVENT` in speak_lib.h."""

    _fields_ = (
        *((name, ctypes.c_int) for name in ("type", "message", "character", "length", "time_ms", "sample")),
        ("user_data", ctypes.c_void_p),
        ("id", ctypes.c_char * 8),
    )


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    pcm, words = bytearray(), []

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))
    def collect(samples: int | None, count: int, events: Any) -> int:
        if samples:
            pcm.extend(ctypes.string_at(samples, 2 * count))
        for event in events:
            if not event.type:
                break
            if event.type == _WORD_EVENT:
                words.append((event.character - 1, event.time_ms / 1000))
        return 0

    library = ctypes.CDLL(job["library"])
    rate_hz = library.espeak_Initialize(_SYNCHRONOUS, 0, os.fsencode(job["data"]), _DONT_EXIT)
    if rate_hz <= 0 or library.espeak_SetVoiceByName(job["voice"].encode()):
        sys.exit(f"it has no voice {job['voice']}")
    library.espeak_ng_SetRandSeed(ctypes.c_long(1))
    library.espeak_SetParameter(_RATE, job["words_per_minute"], 0)
    library.espeak_SetSynthCallback(collect)
    text = job["text"].encode()
    if status := library.espeak_Synth(text, ctypes.c_size_t(len(text) + 1), 0, _BY_CHARACTER, 0, _UTF8, None, None):
        sys.exit(f"status {status}")
    sys.stdout.buffer.write(json.dumps({"rate_hz": rate_hz, "words": words}).encode() + b"\n" + pcm)


if __name__ == "__main__":
    main()
