"""The notes that a tune spec stands for, and the facts that they settle."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from speechgrid.media.specs import Spec, known_facts, parse_spec, unique_index

_NOTE_NAME = re.compile(r"([A-G])([#b]?)([2-6])")
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_TRIADS = {"major": (0, 4, 7), "minor": (0, 3, 7)}
_INTERVALS = (
    *("unison", "minor second", "major second", "minor third", "major third", "perfect fourth", "tritone"),
    *("perfect fifth", "minor sixth", "major sixth", "minor seventh", "major seventh", "octave"),
)
_SCALES: dict[tuple[int, ...], str] = {(2, 2, 1, 2, 2, 2, 1): "major", (2, 1, 2, 2, 1, 2, 2): "minor"}
_CONTOURS = {
    (0,): "stays on one note",
    (1,): "up",
    (-1,): "down",
    (1, -1): "up, then down",
    (-1, 1): "down, then up",
}
# Each setting's change from the first note to the last, and its name as an answer.
_DYNAMICS_DB = {"steady": (0, "stays the same"), "louder": (20, "gets louder"), "softer": (-20, "gets softer")}
_TEMPO_RATIOS = {"steady": (1, "stays the same"), "faster": (2.4, "speeds up"), "slower": (1 / 2.4, "slows down")}
_HELD_SHARE = {"smooth": 1.0, "detached": 0.35}
_ACCENT_DB = 12
_REST_BEATS = 2
_FEWEST_NOTES_FOR_A_CHANGE = 5
_SLOW_BPM, _FAST_BPM = 70, 160
_LOW_PITCH, _HIGH_PITCH = 55, 76  # G3 and E5


@dataclass(frozen=True)
class Note:
    """Pitches, as MIDI numbers, that sound together."""

    pitches: tuple[int, ...]
    start_s: float
    duration_s: float
    gain_db: float


@dataclass(frozen=True)
class Score:
    notes: tuple[Note, ...]
    tone: str
    facts: dict[str, str]


@dataclass(frozen=True)
class _Step:
    """A note before tempo and dynamics are applied."""

    pitches: tuple[int, ...]
    beats: int = 1
    rest_beats: int = 0
    gain_db: float = 0


def read_score(source: str) -> Score:
    spec = parse_spec(source, {kind: (*keys, "tempo", "pace", "dynamics") for kind, (_, keys) in _KINDS.items()})
    steps, facts = _KINDS[spec.kind][0](spec)
    tone = "struck" if spec.kind == "beat" else spec.choice("tone", ("plucked", "sustained", "vibrato"), "plucked")
    touch = spec.choice("touch", _HELD_SHARE, "smooth")
    tempo_bpm = spec.integer("tempo", 40, 240, 100)
    tempo_ratio, tempo_change = _TEMPO_RATIOS[spec.choice("pace", _TEMPO_RATIOS, "steady")]
    change_db, dynamics = _DYNAMICS_DB[spec.choice("dynamics", _DYNAMICS_DB, "steady")]
    long_enough = len(steps) >= _FEWEST_NOTES_FOR_A_CHANGE
    even = long_enough and all(step.beats == 1 and not step.rest_beats for step in steps)
    speed = "slow" if tempo_bpm <= _SLOW_BPM else "fast" if tempo_bpm >= _FAST_BPM else None
    facts |= known_facts(
        tempo_change=tempo_change if even else None,
        speed=speed if even and tempo_ratio == 1 else None,
        dynamics=dynamics if long_enough and "accent" not in spec.settings else None,
    )
    if tone != "struck":
        # A plucked note dies away however long it is held, and a clipped one has no time to be held or to waver.
        held = touch == "smooth"
        facts |= known_facts(
            tone=("plucked" if tone == "plucked" else "sustained") if held else None,
            vibrato=("yes" if tone == "vibrato" else "no") if held else None,
            touch=touch if tone != "plucked" and len(steps) > 1 else None,
        )
    return Score(_perform(steps, tempo_bpm, tempo_ratio, change_db, _HELD_SHARE[touch]), tone, facts)


def _perform(steps: list[_Step], tempo_bpm: int, tempo_ratio: float, change_db: float, held: float) -> tuple[Note, ...]:
    notes = []
    start_s = 0.0
    for step, progress in zip(steps, np.linspace(-0.5, 0.5, len(steps)).tolist(), strict=True):
        beat_s = 60 / (tempo_bpm * tempo_ratio**progress)
        notes.append(Note(step.pitches, start_s, step.beats * beat_s * held, step.gain_db + change_db * progress))
        start_s += (step.beats + step.rest_beats) * beat_s
    return tuple(notes)


def _pitch(spec: Spec, name: str) -> int:
    match = _NOTE_NAME.fullmatch(name)
    if not match:
        raise spec.error(f"{name!r} is not a note. Write notes like C4, F#3 or Bb5, in octaves 2 to 6.")
    letter, accidental, octave = match.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + _SEMITONES[accidental]


def _melody(spec: Spec) -> tuple[list[_Step], dict[str, str]]:
    """`long`, `accent` and `rest` count notes from 1. `repeat` plays the phrase again after a rest."""
    phrase = [_pitch(spec, name) for name in spec.texts("notes", 1, 16)]
    repeats = spec.integer("repeat", 1, 6, 1)
    long, accent = (spec.integer(key, 1, len(phrase), 0) for key in ("long", "accent"))
    rest = spec.integer("rest", 1, len(phrase) - 1, 0)
    rests = {rest, len(phrase)} if repeats > 1 else {rest}
    steps = [
        _Step((pitch,), 3 if place == long else 1, _REST_BEATS * (place in rests), _ACCENT_DB * (place == accent))
        for place, pitch in enumerate(phrase, 1)
    ] * repeats
    facts = _pitch_facts(phrase * repeats) | known_facts(note_count=len(steps), texture="single notes")
    if repeats > 1:
        return steps, facts | known_facts(repeats=None if rest else repeats)
    held = spec.text("tone", "plucked") != "plucked"
    return steps, facts | known_facts(
        longest_note=_ordinal(long - 1) if held and spec.text("pace", "steady") == "steady" else None,
        loudest_note=_ordinal(accent - 1) if spec.text("dynamics", "steady") == "steady" else None,
        notes_before_rest=rest or None,
    )


def _pitch_facts(pitches: list[int]) -> dict[str, str]:
    facts = known_facts(
        pitch_count=len(set(pitches)),
        register="low" if max(pitches) <= _LOW_PITCH else "high" if min(pitches) >= _HIGH_PITCH else None,
    )
    moves = [after - before for before, after in pairwise(pitches)]
    if not moves:
        return facts
    sizes = [abs(move) for move in moves]
    return facts | known_facts(
        direction=_CONTOURS.get(tuple(sign for sign, _ in groupby(np.sign(moves).tolist()))),
        ending=_compare(pitches[-1], pitches[0]),
        last_move=_compare(pitches[-1], pitches[-2]),
        highest_note=_ordinal(unique_index(pitches, max(pitches))),
        lowest_note=_ordinal(unique_index(pitches, min(pitches))),
        odd_note=_ordinal(_odd_one(pitches)),
        motion="steps" if set(sizes) <= {1, 2} else "leaps" if min(sizes) >= 5 else None,
        interval=_INTERVALS[sizes[0]] if len(sizes) == 1 and sizes[0] < len(_INTERVALS) else None,
        scale=_scale(moves),
        same_halves=_same_halves(pitches),
    )


def _scale(moves: list[int]) -> str | None:
    rising = tuple(moves if moves[0] > 0 else [-move for move in reversed(moves)])
    return "chromatic" if len(rising) >= 7 and set(rising) == {1} else _SCALES.get(rising)


def _same_halves(pitches: list[int]) -> str | None:
    half, odd = divmod(len(pitches), 2)
    return None if odd else "same" if pitches[:half] == pitches[half:] else "different"


def _chords(spec: Spec) -> tuple[list[_Step], dict[str, str]]:
    """Triads in root position, written `C4:major` or `A3:minor`."""
    written = [chord.partition(":") for chord in spec.texts("chords", 1, 8)]
    roots = [_pitch(spec, root) for root, _, _ in written]
    qualities = [spec.one_of("A chord's quality", quality, _TRIADS) for _, _, quality in written]
    steps = [_Step(tuple(root + up for up in _TRIADS[q])) for root, q in zip(roots, qualities, strict=True)]
    return steps, known_facts(
        texture="chords",
        chord_count=len(steps),
        quality=qualities[0] if len(set(qualities)) == 1 else None,
        last_quality=qualities[-1],
        minor_chord=_ordinal(unique_index([quality == "minor" for quality in qualities], True)),
    )


def _beat(spec: Spec) -> tuple[list[_Step], dict[str, str]]:
    """Bars of wood-block strokes, the first of each lower and louder."""
    metre, bars = spec.integer("metre", 2, 7), spec.integer("bars", 2, 8)
    bar = [_Step((67,), gain_db=_ACCENT_DB), *[_Step((79,))] * (metre - 1)]
    return bar * bars, known_facts(metre=metre, bar_count=bars)


def _compare(pitch: int, other: int) -> str:
    return "higher" if pitch > other else "lower" if pitch < other else "the same"


def _odd_one(pitches: Sequence[int]) -> int | None:
    """The place of the one note that differs from all the others, which are alike."""
    return unique_index([pitches.count(pitch) for pitch in pitches], 1) if len(set(pitches)) == 2 else None


def _ordinal(index: int | None) -> str | None:
    return _ORDINALS[index] if index is not None and 0 <= index < len(_ORDINALS) else None


_KINDS: dict[str, tuple[Callable[[Spec], tuple[list[_Step], dict[str, str]]], tuple[str, ...]]] = {
    "melody": (_melody, ("notes", "repeat", "long", "accent", "rest", "tone", "touch")),
    "chords": (_chords, ("chords", "tone", "touch")),
    "beat": (_beat, ("metre", "bars")),
}
