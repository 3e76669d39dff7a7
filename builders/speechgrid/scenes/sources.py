"""From a Sound record to samples."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed, file_sha256
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.levels import at_loudness
from speechgrid.core.records import Sound
from speechgrid.inputs.audio_files import read_audio
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.scenes import cutting
from speechgrid.scenes.generated.registry import generate

_CACHE_BYTES = 96 * 2**20
_SHORTEST_GENERATED_S = 2

_decoded: dict[tuple[str, int], Audio] = {}  # least recently used first


@dataclass(frozen=True)
class NoiseSegment:
    """Noise of a clip's length. `window_s` is where a short event lies, and None if the noise covers the clip."""

    audio: Audio
    window_s: tuple[float, float] | None


def load_sound(sound: Sound, rate_hz: int) -> Audio:
    """A recording with its silence trimmed.

    Raises InputError if the file is unreadable, or is no longer the one that was planned.
    """
    if sound.path is None:
        raise ValueError(f"{sound.id} is generated, and has no file to load")
    key = (sound.sha256 or str(sound.path), rate_hz)
    audio = _decoded.pop(key, None) or _decode(sound.path, sound.sha256, rate_hz)
    while _decoded and sum(kept.samples.nbytes for kept in (audio, *_decoded.values())) > _CACHE_BYTES:
        del _decoded[next(iter(_decoded))]
    _decoded[key] = audio
    return audio


def _decode(path: Path, sha256: str | None, rate_hz: int) -> Audio:
    audio = read_audio(path, max_s=MAX_SOUND_S)
    if sha256 and file_sha256(path) != sha256:
        raise InputError(Problem("this sound changed after the build was planned. Run the build again.", path))
    return cutting.trim_silence(audio.resampled(rate_hz))


_generated = functools.lru_cache(maxsize=8)(generate)


def cut_segment(sound: Sound, attribute: Attribute, length: int, rate_hz: int, seed: int) -> NoiseSegment:
    """`length` samples of the sound. The same arguments give the same samples."""
    if sound.path is None:
        # Whole seconds, so that takes of about one length share the work.
        duration_s = max(_SHORTEST_GENERATED_S, math.ceil(length / rate_hz))
        source = _generated(sound.attribute_id, sound.seed, duration_s, rate_hz)
    else:
        source = load_sound(sound, rate_hz)
    rng = np.random.default_rng(derive_seed(seed, "segment"))
    if attribute.edit.get("placement") == "event":
        samples, (start, end) = cutting.event_segment(source, length, rng)
        return NoiseSegment(Audio(samples, rate_hz), (start / rate_hz, end / rate_hz))
    samples = cutting.continuous_segment(source, length, rng, attribute.edit.get("loop_pause_s", 0))
    return NoiseSegment(Audio(samples, rate_hz), None)


def sound_alone(sound: Sound, attribute: Attribute, duration_s: float, rate_hz: int, loudness_lufs: float) -> Audio:
    """The sound with no speech, quantised, at this loudness or as near to it as its peak allows."""
    audio = cut_segment(sound, attribute, round(duration_s * rate_hz), rate_hz, sound.seed).audio
    return at_loudness(audio, loudness_lufs).quantised()
