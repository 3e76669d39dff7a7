"""Make the styled takes of one utterance."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed
from speechgrid.core.edits import EDITS
from speechgrid.core.levels import active_level_db
from speechgrid.styles import finishing, phonation, places
from speechgrid.styles.combinations import combination_problem, edit_problem
from speechgrid.styles.contours import Contours, Landmarks, usual_pitch_hz
from speechgrid.styles.edits import Edit, combined_edit
from speechgrid.styles.errors import StyleError
from speechgrid.styles.events import generated_event, recorded_event
from speechgrid.styles.psola import Psola
from speechgrid.styles.splicing import silence, spliced

# Pitch analysis cannot see the first and last half window, so the take is given that much room.
_ANALYSIS_ROOM_S = 0.05
_EVENT_GAP_S = 0.12


class Styler:
    """Edits one base take, which is analysed once however many styles are made from it.

    `performed` marks a human or prompted take that is not compared with edited ones. It is not resynthesised unless
    an edit needs it, because that would smooth away the creak and tremor that may be its label.
    """

    def __init__(self, base: Speech, language: str, *, performed: bool = False) -> None:
        self._source, self._language, self._performed = base, language, performed
        self._plain: dict[int, Audio] = {}

    @functools.cached_property
    def _base(self) -> Speech:
        trimmed = finishing.excerpt(self._source, *finishing.sounding_span_s(self._source.audio))
        return finishing.padded(trimmed, _ANALYSIS_ROOM_S, _ANALYSIS_ROOM_S)

    @functools.cached_property
    def _psola(self) -> Psola:
        return Psola(self._base.audio)

    @property
    def _speech_s(self) -> tuple[float, float]:
        return _ANALYSIS_ROOM_S, self._base.audio.duration_s - _ANALYSIS_ROOM_S

    def render(
        self,
        attributes: Sequence[Attribute],
        *,
        seed: int,
        loudness_lufs: float,
        word: str | None = None,
        attempt: int = 0,
        by_words: bool = True,
        events: Mapping[str, Audio] = MappingProxyType({}),
    ) -> Speech:
        """The finished dry take; with no attributes, the neutral one. Raises StyleError if it cannot be made.

        `events` holds recordings to splice in, by attribute id. An event without one is generated.
        Without `by_words`, a step or an event goes where it would if the words had no times.
        """
        attributes = sorted((a for a in attributes if a.origins != ("declared",)), key=lambda attribute: attribute.id)
        _refuse_impossible(attributes, events)
        seed = derive_seed(seed, attempt)
        edit, rng = combined_edit(attributes, seed), np.random.default_rng(seed)
        if self._performed and not edit:
            speech = finishing.excerpt(self._base, *self._speech_s)
        else:
            speech = self._reshaped(edit, word, attempt, rng, by_words)
        speech = Speech(phonation.with_voice_quality(speech.audio, edit, rng), speech.words)
        insertions = self._silences(speech, edit, word, rng)
        guide = speech if by_words else Speech(speech.audio)
        for attribute in attributes:
            if attribute.id in events or "event" in attribute.edit:
                insertions.append(self._event(guide, attribute, events.get(attribute.id), rng))
        return finishing.finished(spliced(speech, insertions), loudness_lufs + edit["gain_db"])

    def _reshaped(self, edit: Edit, word: str | None, attempt: int, rng: np.random.Generator, by_words: bool) -> Speech:
        """The take with its new pitch, timing and course of level."""
        base, psola = self._base, self._psola
        stressed = places.target_word(base.words, word, followed=False) if edit.stresses else None
        step_s = places.middle_break(base if by_words else Speech(base.audio)) if edit.steps else 0.0
        landmarks = Landmarks(self._speech_s, step_s, stressed)
        contours = Contours(psola.times_s, psola.pitch_hz, landmarks)
        tremor, new_times_s = contours.tremor(edit, rng), contours.new_times_s(edit)
        audio = None if edit.resynthesised else self._plain.get(attempt)
        if audio is None:
            pitch_hz = contours.pitch_hz(edit, tremor, self._language)
            audio = psola.resynthesise(pitch_hz, contours.stretch(edit), edit["formant"], attempt + 1)
            if not edit.resynthesised:
                self._plain[attempt] = audio
        if (gain_db := contours.gain_db(edit, tremor)).any():
            gain = np.interp(np.arange(len(audio.samples)) / audio.rate_hz, new_times_s, 10 ** (gain_db / 20))
            audio = Audio(audio.samples * gain.astype(np.float32), audio.rate_hz)

        def new_time_s(time_s: float) -> float:
            return float(np.interp(time_s, psola.times_s, new_times_s))

        speech = Speech(audio, finishing.retimed(base.words, new_time_s))
        return finishing.excerpt(speech, *map(new_time_s, self._speech_s))

    @staticmethod
    def _silences(speech: Speech, edit: Edit, word: str | None, rng: np.random.Generator) -> list[tuple[float, Audio]]:
        rate_hz = speech.audio.rate_hz
        if edit["pause_s"]:
            before = places.target_word(speech.words, word, followed=True)
            return [(places.break_after(speech, before), silence(edit["pause_s"], rate_hz))]
        breaks_s = places.halting_breaks(speech, rng) if edit["halt_s"] else []
        return [(time_s, silence(edit["halt_s"] * rng.uniform(0.8, 1.3), rate_hz)) for time_s in breaks_s]

    def _event(
        self, speech: Speech, attribute: Attribute, recording: Audio | None, rng: np.random.Generator
    ) -> tuple[float, Audio]:
        rate_hz = speech.audio.rate_hz
        if recording is None:
            sound = generated_event(attribute.edit["event"], usual_pitch_hz(self._psola.pitch_hz), rate_hz, rng)
        else:
            sound = recorded_event(recording, rate_hz)
        level_db = active_level_db(speech.audio) + attribute.edit.get("event_db", EDITS["event_db"].default)
        sound = sound.scaled(level_db - active_level_db(sound))
        time_s = places.event_break(speech, rng)
        # No gap on the outer side, or the lead-in or tail would give the label away.
        gaps_s = _EVENT_GAP_S * (time_s > 0), _EVENT_GAP_S * (time_s < speech.audio.duration_s)
        return time_s, finishing.padded(Speech(sound), *gaps_s).audio


def _refuse_impossible(attributes: Sequence[Attribute], events: Mapping[str, Audio]) -> None:
    for attribute in attributes:
        if attribute.edit.keys() <= {"event_db"} and attribute.id not in events:
            raise StyleError(f"{attribute.id} cannot be made by editing; it needs a performer or a recording")
        if problem := edit_problem(attribute) if attribute.edit else None:
            raise StyleError(problem)
    if problem := combination_problem(attributes):
        raise StyleError(problem)
