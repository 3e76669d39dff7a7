"""Every answer in the bundled music table is measured back from the audio alone."""

import csv
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import uniform_filter1d
from scipy.signal import find_peaks

from speechgrid.core.errors import InputError
from speechgrid.core.levels import PEAK_CEILING, loudness_lufs
from speechgrid.media.tunes import play_tune, tune_facts

RATE_HZ = 16000
TABLE = Path(__file__).parents[2] / "data_raw/scripts/voiceassistant/listening_music.csv"
ROWS = list(csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines()))
ORDINALS = ["first", "second", "third", "fourth", "fifth"]


class Heard:
    """The notes of a recording, cut at the dips in its level."""

    def __init__(self, samples):
        power = uniform_filter1d(samples.astype(float) ** 2, RATE_HZ // 100)
        level_db = 10 * np.log10(np.maximum(power, 1e-12))
        dips, _ = find_peaks(-level_db, prominence=13)
        pieces = np.split(np.arange(len(samples)), dips)
        spans = [piece[np.abs(samples[piece]) > 1e-5][[0, -1]] for piece in pieces]
        self.notes = [samples[start:end] for start, end in spans]
        self.lengths = np.array([len(note) for note in self.notes]) / RATE_HZ
        self.gaps = np.diff([start for start, _ in spans]) / RATE_HZ
        self.levels = np.array([level_db[start:end].max() for start, end in spans])
        self.chords = [fundamentals(note) for note in self.notes]
        self.pitches = [chord[0] for chord in self.chords]
        self.moves = np.diff(self.pitches).tolist()
        self.qualities = [{(4, 3): "major", (3, 4): "minor"}.get(tuple(np.diff(chord))) for chord in self.chords]
        self.rests = (np.flatnonzero(self.gaps > 2 * self.gaps.min(initial=99)) + 1).tolist()
        self.accents = np.flatnonzero(self.levels > self.levels.min() + 6)


def spectrum_pitches(note):
    spectrum = np.abs(np.fft.rfft(note * np.hanning(len(note)), 2**16))
    peaks, _ = find_peaks(spectrum, height=0.6 * spectrum.max())
    return 69 + 12 * np.log2(peaks * RATE_HZ / 2**16 / 440)


def fundamentals(note):
    return sorted({round(pitch) for pitch in spectrum_pitches(note)})


def wavers(note):
    frames = [note[start : start + 800] for start in range(1600, 8000, 400)]
    return np.ptp([spectrum_pitches(frame)[0] for frame in frames]) > 0.5


def fade_db(note):
    _, early, _, late, _ = np.array_split(note, 5)
    return 20 * np.log10(early.std() / late.std())


def three_way(value, margin, above, below, within):
    return above if value > margin else below if value < -margin else within


def scale(heard):
    degrees = [pitch - min(heard.pitches) for pitch in sorted(heard.pitches)]
    known = {"major": [0, 2, 4, 5, 7, 9, 11, 12], "minor": [0, 2, 3, 5, 7, 8, 10, 12], "chromatic": list(range(8))}
    return next(name for name in known if known[name] == degrees)


def phrases(heard):
    return [tuple(phrase) for phrase in np.split(heard.pitches, heard.rests)]


MEASURES = {
    "direction": lambda h: ", then ".join(way for way, _ in groupby("up" if m > 0 else "down" for m in h.moves)),
    "ending": lambda h: three_way(sum(h.moves), 0, "higher", "lower", "the same"),
    "motion": lambda h: "steps" if max(np.abs(h.moves)) <= 2 else "leaps",
    "highest_note": lambda h: ORDINALS[np.argmax(h.pitches)],
    "lowest_note": lambda h: ORDINALS[np.argmin(h.pitches)],
    "odd_note": lambda h: ORDINALS[np.argmax(np.abs(h.pitches - np.median(h.pitches)))],
    "register": lambda h: three_way(np.mean(h.pitches) - 65, 12, "high", "low", None),
    "note_count": lambda h: len(h.notes),
    "chord_count": lambda h: sum(len(chord) == 3 for chord in h.chords),
    "pitch_count": lambda h: len(set(h.pitches)),
    "notes_before_rest": lambda h: h.rests[0],
    "quality": lambda h: h.qualities[0],
    "last_quality": lambda h: h.qualities[-1],
    "minor_chord": lambda h: ORDINALS[h.qualities.index("minor")],
    "interval": lambda h: {2: "major second", 4: "major third", 7: "perfect fifth", 12: "octave"}[h.moves[0]],
    "scale": scale,
    "texture": lambda h: {1: "single notes", 3: "chords"}[len(h.chords[0])],
    "metre": lambda h: np.unique(np.diff(h.accents)).item(),
    "tempo_change": lambda h: three_way(
        np.log2(h.gaps[0] / h.gaps[-1]), 0.8, "speeds up", "slows down", "stays the same"
    ),
    "speed": lambda h: three_way(60 / h.gaps.mean() - 115, 45, "fast", "slow", None),
    "longest_note": lambda h: ORDINALS[np.flatnonzero(h.lengths > 2 * h.lengths.min()).item()],
    "repeats": lambda h: phrases(h).count(phrases(h)[0]),
    "same_halves": lambda h: "same" if phrases(h)[0] == phrases(h)[1] else "different",
    "dynamics": lambda h: three_way(h.levels[-1] - h.levels[0], 15, "gets louder", "gets softer", "stays the same"),
    "loudest_note": lambda h: ORDINALS[h.accents.item()],
    "touch": lambda h: three_way(h.lengths[0] / h.gaps[0] - 0.7, 0.25, "smooth", "detached", None),
    "tone": lambda h: three_way(fade_db(h.notes[0]) - 5, 4, "plucked", "sustained", None),
    "vibrato": lambda h: "yes" if wavers(h.notes[0]) else "no",
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_the_answer_can_be_measured_in_the_audio(row):
    audio = play_tune(row["tune"], RATE_HZ, -28)
    assert str(MEASURES[row["fact"]](Heard(audio.samples))) == tune_facts(row["tune"])[row["fact"]]


def test_each_question_has_several_answers_equally_often():
    for _, rows in groupby(ROWS, key=lambda row: row["text"]):
        answers = [tune_facts(row["tune"])[row["fact"]] for row in rows]
        assert len(set(answers)) > 1
        assert len({answers.count(answer) for answer in answers}) == 1


def test_notes_are_at_concert_pitch():
    assert Heard(play_tune("melody notes=A4,Bb3,F#5", RATE_HZ, -28).samples).pitches == [69, 58, 78]


def test_loudness_is_met_unless_the_peak_forbids_it():
    assert loudness_lufs(play_tune("beat metre=3 bars=2", 24000, -28)) == pytest.approx(-28, abs=0.1)
    assert play_tune("beat metre=3 bars=2", 24000, 0).peak == pytest.approx(PEAK_CEILING)


@pytest.mark.parametrize(
    ("spec", "fact"),
    [
        ("melody notes=G4,C4,G4", "highest_note"),
        ("melody notes=C4,G4,D4,A4", "direction"),
        ("melody notes=C4,D4,A4", "motion"),
        ("melody notes=C4,D4 pace=faster", "tempo_change"),
        ("melody notes=C4,D4,E4 accent=1 dynamics=louder", "loudest_note"),
        ("melody notes=C4,D4,E4 long=1 tone=plucked", "longest_note"),
        ("chords chords=C4:major,A3:minor", "quality"),
    ],
)
def test_an_unclear_fact_is_absent(spec, fact):
    assert fact not in tune_facts(spec)


@pytest.mark.parametrize(
    ("spec", "fix"),
    [
        ("melody", "Add notes="),
        ("melody notes=H4", "not a note"),
        ("melody notes=C4,D4 accent=3", "from 1 to 2"),
        ("chords chords=C4", "major, minor"),
        ("beat metre=3 bars=2 tempo=0", "from 40 to 240"),
    ],
)
def test_a_bad_spec_is_refused(spec, fix):
    with pytest.raises(InputError, match=fix):
        tune_facts(spec)
