"""Who speaks: synthetic voices, recast by --engine, and the speakers of recordings."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.digests import derive_seed
from speechgrid.core.errors import InputError, Problem, Problems, suggest
from speechgrid.core.records import Credit, Voice
from speechgrid.inputs.recordings import RECORDED_PREFIX, Recording
from speechgrid.inputs.scripts import Script, id_from_text
from speechgrid.planning.cues import Style, parse_style
from speechgrid.voices.registry import engine_names
from speechgrid.voices.roster import Roster, is_pattern, matching


def is_recorded(voice: Voice) -> bool:
    return voice.id.startswith(RECORDED_PREFIX)


def ranked_partners(voice: Voice, partners: Sequence[Voice], seed: int | None) -> list[Voice]:
    """Who should answer `voice` in a dialogue, best first. Without a seed, that is a voice of the other gender.

    Two seeds in three prefer the same gender, so that two women, two men and one of each are as common, and a change
    of gender is not what marks a second speaker.
    """
    unlike_first = sorted(partners, key=lambda other: other.gender == voice.gender)
    if seed is None or not voice.gender or seed % 3 == 0:
        return unlike_first
    alike = [other for other in partners if other.gender == voice.gender]
    return sorted(alike, key=lambda other: derive_seed(seed, other.id)) + unlike_first


class Cast:
    """The voices of a recipe, and the takes that its speakers have recorded."""

    def __init__(self, engine: str | None, roster: Roster) -> None:
        if engine and engine not in engine_names():
            known = engine_names()
            raise InputError(f"no engine {engine!r}.{suggest(engine, known)} --engine takes: {', '.join(known)}.")
        self._engine, self.roster = engine, roster
        self._speakers: dict[str, Voice] = {}
        self._takes: dict[str, dict[tuple[str, Style], list[Recording]]] = {}
        self._chosen: dict[tuple[tuple[str, ...], str], list[Voice]] = {}
        self._performed: set[tuple[str, str]] = set()
        self.recorded_styles: set[Style] = set()

    def add_recordings(
        self, recordings: Sequence[Recording], scripts: dict[str, Script], catalogue: Catalogue
    ) -> list[Problem]:
        """Files each take under its script, and adds to `scripts` the texts that only a recording has."""
        ids_by_text = {(s.text, s.language): s.id for s in sorted(scripts.values(), key=lambda s: s.id, reverse=True)}
        problems = Problems()
        for recording in recordings:
            said = (recording.text, recording.language)
            script_id = recording.script_id or ids_by_text.get(said) or id_from_text(*said)
            own = Script(script_id, *said, recording.table, recording.row, recording.translation_id)
            script = scripts.setdefault(script_id, own)
            with problems.collecting(recording.table.path, recording.row):
                if (script.text, script.language) != said:
                    raise InputError(f"script {script_id!r} has another text or language. Give this take its own id.")
                self._add_take(recording, script_id, parse_style(recording.style, catalogue))
        return problems

    def _add_take(self, recording: Recording, script_id: str, style: Style) -> None:
        self.recorded_styles.add(style)
        self._performed |= {(recording.voice_id, attribute.id) for attribute in style}
        self._takes.setdefault(script_id, {}).setdefault((recording.voice_id, style), []).append(recording)
        known = self._speakers.get(recording.voice_id)
        languages = tuple(sorted({recording.language, *(known.languages if known else ())}))
        if known and known.gender and recording.gender and known.gender != recording.gender:
            raise InputError("another row gives this speaker another gender. Make them agree.")
        gender = recording.gender or (known.gender if known else None)
        self._speakers[recording.voice_id] = Voice(recording.voice_id, languages, gender, recording.credit)

    def named(self, name: str) -> list[str]:
        """The ids that an id or a pattern stands for. Raises InputError if no engine has such a voice."""
        name = name.strip()
        if name.startswith(RECORDED_PREFIX):
            # A speaker's own name may hold brackets.
            is_literal = name in self._speakers or "*" not in name
            return [name] if is_literal else matching(name, sorted(self._speakers))
        return self.roster.matching(name) if is_pattern(name) else [self.roster.describe(name).id]

    def takes(self, script: Script, voice: Voice, style: Style) -> list[Recording]:
        """Repeat takes come in the order of their file names, whatever the order of the rows."""
        return sorted(self._takes.get(script.id, {}).get((voice.id, style), ()), key=lambda take: take.name)

    def performs(self, voice: Voice, attribute_id: str) -> bool:
        """Whether this speaker has recorded the attribute, for any script."""
        return (voice.id, attribute_id) in self._performed

    @property
    def speaker_ids(self) -> set[str]:
        return set(self._speakers)

    def speakers_of(self, script: Script) -> list[Voice]:
        return [self._speakers[i] for i in sorted({voice_id for voice_id, _ in self._takes.get(script.id, ())})]

    def speaking(self, voice_ids: Sequence[str], language: str) -> list[Voice]:
        """Those of these voices, or of the voices that these patterns match, that speak the language."""
        key = (tuple(voice_ids), language)
        if key not in self._chosen:
            ids = dict.fromkeys(voice_id for name in voice_ids for voice_id in self.named(name))
            voices = (self._voice(voice_id, language) for voice_id in ids)
            self._chosen[key] = self._recast([voice for voice in voices if language in voice.languages], language)
        return self._chosen[key]

    def _voice(self, voice_id: str, language: str) -> Voice:
        if not voice_id.startswith(RECORDED_PREFIX):
            return self.roster.describe(voice_id)
        credit = Credit("recording", voice_id.removeprefix(RECORDED_PREFIX), "unknown", "unknown")
        return self._speakers.get(voice_id) or Voice(voice_id, (language,), None, credit)

    def _recast(self, voices: list[Voice], language: str) -> list[Voice]:
        """No two voices become one: `recast` raises InputError when the engine has none left."""
        taken = {voice.id for voice in voices}
        chosen = []
        for voice in voices:
            if self._engine and not is_recorded(voice) and voice.engine != self._engine:
                candidates = (self.roster.recast(voice, self._engine, language, n) for n in itertools.count())
                voice = next(candidate for candidate in candidates if candidate.id not in taken)
                taken.add(voice.id)
            chosen.append(voice)
        return chosen
