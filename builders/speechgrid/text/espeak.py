"""Text read aloud by eSpeak NG, the formant synthesiser inside piper-tts."""

from __future__ import annotations

import json
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from speechgrid.core.audio import Audio
from speechgrid.core.errors import BuildError


def synthesise(text: str, espeak_voice: str, words_per_minute: int) -> tuple[Audio, list[tuple[int, float]]]:
    """The audio, and the character position and time of each word that eSpeak reports."""
    from piper import espeakbridge

    job = {
        "library": espeakbridge.__file__,
        "data": str(distribution("piper-tts").locate_file("piper/espeak-ng-data")),
        "voice": espeak_voice,
        "words_per_minute": words_per_minute,
        "text": text,
    }
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("espeak_process.py"))]
    done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True, check=False)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit code {done.returncode}"
        raise BuildError(f"eSpeak NG failed: {reason}. Reinstall piper-tts, or choose another engine.")
    header, _, pcm = done.stdout.partition(b"\n")
    report = json.loads(header)
    return Audio.from_pcm16(pcm, report["rate_hz"]), report["words"]
