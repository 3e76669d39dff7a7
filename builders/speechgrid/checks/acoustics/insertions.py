"""What fills the time that a take has and its reference lacks: a pause, or a sound such as a cough."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.signal import find_peaks

from speechgrid.checks.acoustics.alignment import Insertion
from speechgrid.checks.acoustics.profile import HOP_S, Profile

_WORD_REACH_S = 0.08
_MIN_SOUND_S = 0.1
_AUDIBLE_DB = -25
_BURST_PROMINENCE_DB = 8
# Frames this close to the matched speech on either side may still be its onset or decay.
_EDGE_FRAMES = 4


def measure_insertions(
    take: Profile, insertions: Sequence[Insertion], word_s: tuple[float, float] | None, *, anywhere: bool
) -> dict[str, float]:
    """`pause_s` counts only a pause that follows the word at `word_s`, unless it may be `anywhere`."""
    sounds = [insertion for insertion in insertions if _holds_sound(take, insertion)]
    pauses = [insertion for insertion in insertions if insertion not in sounds]
    placed = [pause for pause in pauses if anywhere or (word_s and _is_at(pause, word_s[1]))]
    found = {
        "added_pauses": float(len(pauses)),
        "added_sounds": float(len(sounds)),
        "pause_s": max((pause.added_s for pause in placed), default=0.0),
    }
    return found | (_sound_shape(take, max(sounds, key=lambda sound: sound.added_s)) if sounds else {})


def _is_at(insertion: Insertion, time_s: float) -> bool:
    before, after = insertion.reference
    return before * HOP_S - _WORD_REACH_S <= time_s <= after * HOP_S + _WORD_REACH_S


def _holds_sound(take: Profile, insertion: Insertion) -> bool:
    """Whether more is heard in the gap than the unmatched speech beside a cut would explain."""
    return len(_sound_frames(take, insertion)) * HOP_S - insertion.speech_s >= _MIN_SOUND_S


def _sound_frames(take: Profile, insertion: Insertion) -> np.ndarray:
    before, after = insertion.take
    frames = np.arange(before + _EDGE_FRAMES * (before > take.span[0]), after - _EDGE_FRAMES * (after < take.span[1]))
    return frames[take.level_db[frames] > _AUDIBLE_DB]


def _sound_shape(take: Profile, insertion: Insertion) -> dict[str, float]:
    frames = _sound_frames(take, insertion)
    first = max(0, frames[0] - _EDGE_FRAMES)
    level_db = np.pad(take.level_db[first : frames[-1] + 3], 1, constant_values=-60)
    top_db = level_db.max()
    bursts = find_peaks(level_db, height=top_db - 12, prominence=_BURST_PROMINENCE_DB)[0]
    crest = int(np.argmax(level_db >= top_db - 5))
    foot = int(np.flatnonzero(level_db[:crest] < top_db - 18).max(initial=0))
    return {
        "event_s": len(frames) * HOP_S,
        "event_peak_db": float(top_db),
        "event_bursts": float(len(bursts)),
        "event_rise_s": (crest - foot) * HOP_S,
        "event_voicing": float(take.voiced[frames].mean()),
    }
