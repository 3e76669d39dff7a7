"""Turns a model's rough word times into ones that fit the audio, and joins chunks into one take."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from speechgrid.core.audio import Audio, Samples, Speech
from speechgrid.core.errors import InputError
from speechgrid.core.records import Word
from speechgrid.text.tokens import Token

_FRAME_S = 0.005
_QUIET_BELOW_SPEECH_DB = 35.0
_SILENT_PEAK = 1e-3
_HIGHEST_PEAK = 0.9
_SHORTEST_PAUSE_S = {"…": 0.4, ".": 0.3, "!": 0.3, "?": 0.3, "—": 0.15}
_EDGE_S = 0.15  # Of the model's own silence, at most this much stays around a chunk.


def symbol_times_s(frame_counts: NDArray[np.float32], audio: Audio) -> NDArray[np.float64]:
    """When each of a model's input symbols starts, then the end, from the frames that it gave to each."""
    return np.cumsum([0.0, *frame_counts.ravel()]) / frame_counts.sum() * audio.duration_s


def fit_words(audio: Audio, tokens: Sequence[Token], spans_s: Sequence[tuple[float, float]]) -> Speech:
    """Words run into each other, except at a pause mark, where they stop and start with the sound.

    Raises InputError if the audio is silent.
    """
    if not audio.peak > _SILENT_PEAK:
        raise InputError(f"the voice said nothing for {' '.join(t.written for t in tokens)[:60]!r}. Reword it.")
    hop = round(_FRAME_S * audio.rate_hz)
    frame_s = hop / audio.rate_hz
    frames = audio.samples[: len(audio.samples) // hop * hop].reshape(-1, hop)
    power = np.convolve(frames.var(axis=1), np.ones(3) / 3, mode="same")
    quiet = power < np.percentile(power, 95) * 10 ** (-_QUIET_BELOW_SPEECH_DB / 10)
    spans = np.clip(np.rint(np.array(spans_s) / frame_s), 0, len(power) - 1).astype(int)
    middles = spans.sum(axis=1) // 2

    active = np.flatnonzero(~quiet)
    edges = [min(active[0], middles[0])]
    for index, token in enumerate(tokens[:-1]):
        meeting = (spans[index, 1] + spans[index + 1, 0]) // 2
        if token.pause:
            edges += _longest_run(quiet, middles[index] + 1, middles[index + 1]) or (meeting, meeting)
        else:
            edges += (meeting, meeting)
    edges.append(max(active[-1], middles[-1]) + 1)

    times_s = np.maximum.accumulate(edges) * frame_s
    first_s = max(0.0, times_s[0] - _EDGE_S)
    pairs = (times_s - first_s).reshape(-1, 2).tolist()
    words = tuple(Word(token.written, *pair) for token, pair in zip(tokens, pairs, strict=True))
    return Speech(audio.between(first_s, times_s[-1] + _EDGE_S), words)


def _longest_run(flags: NDArray[np.bool_], start: int, end: int) -> tuple[int, int] | None:
    runs = np.flatnonzero(np.diff(flags[start:end], prepend=False, append=False)).reshape(-1, 2) + start
    return max(((first, last) for first, last in runs.tolist()), key=lambda run: run[1] - run[0], default=None)


def join(parts: Sequence[Speech], tokens: Sequence[Token]) -> Speech:
    """The parts end to end at their own levels, with silence added wherever a pause mark got too little."""
    rate_hz = parts[0].audio.rate_hz
    samples = np.concatenate([_faded(part.audio.samples, rate_hz) for part in parts])
    offsets_s = np.cumsum([0.0, *(part.audio.duration_s for part in parts)]).tolist()
    words = [_shifted(word, by_s) for part, by_s in zip(parts, offsets_s, strict=False) for word in part.words]

    pieces, moved, done, added = [], [], 0, 0
    for index, word in enumerate(words):
        moved.append(_shifted(word, added / rate_hz))
        if index + 1 == len(words) or tokens[index].pause not in _SHORTEST_PAUSE_S:
            continue
        gap_s = words[index + 1].start_s - word.end_s
        missing = round((_SHORTEST_PAUSE_S[tokens[index].pause] - gap_s) * rate_hz)
        if missing > 0 and gap_s > 0:  # Where the voice never stopped, silence would cut it off.
            cut = round((word.end_s + gap_s / 2) * rate_hz)
            pieces += [_faded(samples[done:cut], rate_hz), np.zeros(missing, np.float32)]
            done, added = cut, added + missing
    pieces.append(_faded(samples[done:], rate_hz))
    whole = Audio(np.concatenate(pieces), rate_hz)
    # Some Kokoro voices overshoot full scale, which a 16-bit file would clip.
    return Speech(Audio(whole.samples * min(1.0, _HIGHEST_PEAK / whole.peak), rate_hz), tuple(moved))


def _shifted(word: Word, by_s: float) -> Word:
    return Word(word.text, round(word.start_s + by_s, 4), round(word.end_s + by_s, 4))


def _faded(samples: Samples, rate_hz: int) -> Samples:
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return (samples * np.minimum(1.0, from_edge / (_FRAME_S * rate_hz))).astype(np.float32)
