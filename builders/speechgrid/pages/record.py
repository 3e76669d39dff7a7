"""One speaker's recording session: what they are asked next, what is said of a take, and where it goes."""

from __future__ import annotations

import math
import secrets
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from speechgrid.checks.registry import checks_for, open_check
from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.messages import counted
from speechgrid.core.models import ModelStore
from speechgrid.inputs.limits import MAX_TAKE_S
from speechgrid.inputs.recordings import RECORDED_PREFIX
from speechgrid.inputs.speaker_folders import checked_name, speaker_folder
from speechgrid.inputs.spellings import language_code
from speechgrid.inputs.verdicts import person
from speechgrid.pages.record_consent import license_conflict, new_consent
from speechgrid.pages.record_faults import Fault, signal_faults, word_faults
from speechgrid.pipeline.preparation import shared_bandwidth_hz
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.cues import style_name
from speechgrid.planning.guests import Line, recorded_lines
from speechgrid.planning.planner import make_plan
from speechgrid.planning.records import Plan
from speechgrid.planning.sheet import directions

LOWEST_RATE_HZ, HIGHEST_RATE_HZ = 8_000, 192_000
_OPEN_TAKES = 8
_SPARE_S, _S_PER_BYTE = 20, 0.2


@dataclass
class _OpenTake:
    """A take that is neither kept nor redone yet."""

    line: Line
    audio: Audio
    faults: list[Fault]
    awaits_words: bool
    is_kept: bool = False


class Session:
    """Safe to use from several threads. What is done is read from the folder each time, since others may change it."""

    def __init__(self, plan: Plan, speaker: str, language: str | None, models: ModelStore | None) -> None:
        """`plan` was made for this speaker as its visitor. Without `models`, words are not checked."""
        self.recipe, self.folder = plan.recipe, speaker_folder(plan.recipe, speaker)
        self._plan, self._models = plan, models
        voices = {voice.name: voice for voice in plan.voices if is_recorded(voice)}
        consent = self.folder.consent()
        given = consent.speaker if consent else speaker
        self.speaker = (
            given if given in voices else min((n for n in voices if person(n) == person(given)), default=given)
        )
        self._lines = self._asked(language)
        self.languages = sorted({line.language for line in self._lines.values()})
        # A narrower microphone would cut every other voice's clips down to its own bandwidth.
        self.bandwidth_hz = shared_bandwidth_hz(plan) if plan.clips else 0
        self._open: dict[str, _OpenTake] = {}
        self._lock, self._words_lock = threading.Lock(), threading.Lock()
        self._done()

    @classmethod
    def open(
        cls,
        recipe: str | Path,
        speaker: str,
        *,
        language: str | None = None,
        limit: int | None = None,
        transcribe: bool = True,
        models: Path | None = None,
        sounds: str | None = None,
        cache: Path | None = None,
    ) -> Session:
        """Downloads Whisper if need be, so that no speaker waits for that."""
        speaker = checked_name(speaker, "--speaker")
        plan = make_plan(recipe, limit=limit, sounds=sounds, cache=cache, visitor=speaker)
        store = ModelStore.open(models, cache) if transcribe else None
        session = cls(plan, speaker, language and language_code(language), store)
        for each in filter(session._checks_words, session.languages) if store else ():
            open_check("words", store).prepare(each)
        return session

    def _asked(self, language: str | None) -> dict[str, Line]:
        """By id. Each text's neutral take comes before its styles, as the plan lists them."""
        own = [u for u in self._plan.missing_takes if u.voice.name == self.speaker]
        lines = [Line.of(u.spoken_text, u.language, u.performed, u.word) for u in own]
        if not lines:
            fault = f"there is nothing for {self.speaker} to record: each script names other voices or has the takes."
            raise InputError(Problem(fault, self.recipe.path))
        if language and language not in (languages := sorted({line.language for line in lines})):
            raise InputError(f"nothing is to be recorded in {language!r}. --language takes: {', '.join(languages)}.")
        return {_line_id(line): line for line in lines if language in (None, line.language)}

    @property
    def longest_s(self) -> int:
        return max(map(_longest_s, self._lines.values()))

    def notes(self) -> Iterator[str]:
        """For whoever runs the command."""
        if any(take.voice_id == RECORDED_PREFIX + self.speaker for take in self._plan.recordings):
            yield f"The recipe's recordings already have a speaker {self.speaker}. New takes count as that person's."
        if (consent := self.folder.consent()) and (conflict := license_conflict(self.recipe, consent.license)):
            yield conflict

    def summary(self) -> str:
        done = set(self._done())
        counts = []
        for language in self.languages:
            lines = {line for line in self._lines.values() if line.language == language}
            counts.append(f"{len(lines & done):,} of {counted(len(lines), 'take')} in {language}")
        return f"{self.speaker} has recorded {', '.join(counts)}." + " The next build uses them." * bool(done)

    def standing(self) -> dict[str, Any]:
        """The consent that has been given, if any, and the language that was last recorded."""
        consent, done = self.folder.consent(), self._done()
        return {
            "consent": consent and {**asdict(consent), "conflict": license_conflict(self.recipe, consent.license)},
            "language": done[-1].language if done else None,
        }

    def agree(self, author: str, license: str, gender: Literal["female", "male"] | None) -> None:
        given = new_consent(self.recipe, self.speaker, author, license, gender)
        if replace(self.folder.save_consent(given), time=given.time) != given:
            raise InputError(f"{self.speaker} has already agreed, on other terms. Reload the page to see them.")

    def next_line(self, language: str, after: str | None) -> dict[str, Any]:
        """The first missing take past the line `after`. Without one, it resumes past the last that was kept."""
        lines = {key: line for key, line in self._lines.items() if line.language == language}
        order, recorded = list(lines), [key for key in map(_line_id, self._done()) if key in lines]
        last = after or (recorded[-1] if recorded else None)
        start, done = order.index(last) + 1 if last in lines else 0, set(recorded)
        waiting = (key for key in order[start:] + ([] if after else order[:start]) if key not in done)
        key = next(waiting, None)
        return {"done": len(done), "total": len(order), "line": key and self._shown(key)}

    def _shown(self, key: str) -> dict[str, Any]:
        line = self._lines[key]
        return {
            "id": key,
            "text": line.text,
            "language": line.language,
            "directions": directions(line.style, line.word, line.language),
            "is_neutral": not line.style,
            "longest_s": _longest_s(line),
            "checks_words": self._checks_words(line.language),
        }

    def check_rate(self, rate_hz: int) -> None:
        if not LOWEST_RATE_HZ <= rate_hz <= HIGHEST_RATE_HZ:
            raise InputError(f"A microphone's rate must be from {LOWEST_RATE_HZ:,} to {HIGHEST_RATE_HZ:,} Hz.")
        if rate_hz < 2 * self.bandwidth_hz:
            raise InputError(
                f"This microphone records at {rate_hz:,} Hz, and the dataset's other voices need "
                f"{2 * self.bandwidth_hz:,} Hz. Bluetooth headsets often do that: choose another microphone. Or cut "
                f"all voices down to this one, with `audio: {{bandwidth_hz: {rate_hz // 2}}}` in the recipe."
            )

    def receive(self, line_id: str, rate_hz: int, pcm16: bytes) -> dict[str, Any]:
        """Holds a take in memory, and says what can be said of it at once."""
        if not self.folder.consent():
            raise InputError("The speaker's consent is missing. Reload the page to give it.")
        if not (line := self._lines.get(line_id)):
            raise InputError("This line is no longer asked for. Reload the page to go on.")
        self.check_rate(rate_hz)
        audio = Audio.from_pcm16(pcm16[: len(pcm16) // 2 * 2], rate_hz)
        if audio.duration_s > _longest_s(line):
            raise InputError(f"A take of this line may last {_longest_s(line)} s at most. Record it again.")
        faults = signal_faults(audio, line, self.bandwidth_hz)
        take = _OpenTake(line, audio, faults, self._checks_words(line.language) and not any(f.fatal for f in faults))
        token = secrets.token_hex(16)
        with self._lock:
            self._open[token] = take
            if len(self._open) > _OPEN_TAKES:
                del self._open[next(iter(self._open))]
        return {"token": token, **_said_of(take)}

    def sound(self, token: str) -> bytes | None:
        take = self._open.get(token)
        return take.audio.encode("wav") if take else None

    def check_words(self, token: str) -> dict[str, Any]:
        take = self._find(token)
        with self._words_lock:
            if take.awaits_words and self._models:
                settings = replace(self.recipe.audio, bandwidth_hz=self.bandwidth_hz or None)
                take.faults += word_faults(take.audio, take.line, settings, self._models)
                take.awaits_words = False
        return _said_of(take)

    def keep(self, token: str) -> None:
        """The take is on disk when this returns. Keeping it twice saves it once."""
        take = self._find(token)
        self.check_words(token)
        if fatal := next((fault for fault in take.faults if fault.fatal), None):
            raise InputError(f"This take cannot be kept ({fatal.name}). Record it again, or skip it.")
        line, faults = take.line, "; ".join(fault.name for fault in take.faults)
        said = {"text": line.text, "language": line.language, "style": style_name(line.style), "word": line.word or ""}
        with self._lock:
            if not take.is_kept:
                self.folder.save_take({**said, "recording_faults": faults}, take.audio.encode("wav"))
                take.is_kept = True

    def _find(self, token: str) -> _OpenTake:
        if take := self._open.get(token):
            return take
        raise InputError("This take is no longer held. Record it again.")

    def _done(self) -> list[Line]:
        consent = self.folder.consent()
        return list(recorded_lines(self.folder, consent, self._plan.catalogue)[0].values()) if consent else []

    def _checks_words(self, language: str) -> bool:
        return self._models is not None and "words" in checks_for((), language)


def _line_id(line: Line) -> str:
    """From its content, so that a page left open across an edit of the scripts cannot file a take under other words."""
    return digest(line.text, line.language, style_name(line.style), line.word)[:16]


def _longest_s(line: Line) -> int:
    return min(MAX_TAKE_S, _SPARE_S + math.ceil(_S_PER_BYTE * len(line.text.encode())))


def _said_of(take: _OpenTake) -> dict[str, Any]:
    return {"faults": [asdict(fault) for fault in take.faults], "awaits_words": take.awaits_words}
