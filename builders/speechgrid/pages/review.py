"""A blind listening test of one dataset: what each listener is asked next, and where the answers go."""

from __future__ import annotations

import json
import random
import secrets
import threading
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import BUILD_NOTE
from speechgrid.corpora.corpus import Corpus
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.inputs.verdicts import Verdict, append_verdict, person, read_verdicts, verdicts_path
from speechgrid.pages.listeners import checked_name
from speechgrid.pages.review_results import Results
from speechgrid.pages.review_trials import Trial, plan_batches, shuffled

# Every clip is sent in one form, so that its rate, encoding or tags cannot give the label away.
_SENT_RATE_HZ = 48000
_OPEN_TRIALS = 64
_QUESTIONS = {
    "pitch": "How high is the voice?",
    "pitch_range": "How much does the melody move?",
    "pace": "How fast is the speech?",
    "volume": "How strong is the voice?",
    "emotion": "Which emotion do you hear?",
    "age": "How old does the speaker sound?",
    "gender": "What kind of voice do you hear?",
    "event": "What does the speaker do besides talking?",
    "sound": "What can be heard behind the speech?",
    "room": "Where does the speaker seem to be?",
    "channel": "What has happened to the signal?",
}


@dataclass(frozen=True)
class _OpenTrial:
    trial: Trial
    listener: str
    shown_choices: tuple[str, ...]
    pcm_sha256: str
    sounds: dict[str, bytes]


@dataclass(frozen=True)
class _Answered:
    token: str
    opened: _OpenTrial
    choice: int | None


class Review:
    """Safe to use from several threads. What its methods return goes to the page, and never depends on the label."""

    def __init__(self, corpus: Corpus, only: Collection[str] = ()) -> None:
        if not corpus.has_audio:
            raise InputError(Problem("there is no audio to listen to. Build the dataset first.", corpus.name))
        self.path = verdicts_file(corpus)
        self.unplayable: set[str] = set()
        self._corpus, self._only, self._batches = corpus, only, plan_batches(corpus, only)
        self._checksums: dict[str, str] = {}
        self._has_all_checksums = False
        self._last: dict[str, _Answered] = {}
        self._orders: dict[str, list[Trial]] = {}
        self._skipped: dict[str, set[Trial]] = defaultdict(set)
        self._open: dict[str, _OpenTrial] = {}
        self._rng, self._lock = random.SystemRandom(), threading.Lock()
        self._verdicts()

    def next_trial(self, listener: str) -> dict[str, Any]:
        """The listener's progress, the first trial that they have not answered, and the last that they have."""
        listener = checked_name(listener)
        who = person(listener)
        with self._lock:
            answered = {(v.pcm_sha256, tuple(sorted(v.choices))) for v in self._verdicts() if v.person == who}

            def is_done(trial: Trial) -> bool:
                return (self._checksums.get(trial.clip_id), trial.choices) in answered

            if who not in self._orders:
                self._orders[who] = shuffled(self._batches, self._rng)
            waiting = (t for t in self._orders[who] if not is_done(t) and t not in self._skipped[who])
            # Opening a trial reveals its checksum, and identical audio may have been answered under another id.
            opened = next((o for t in waiting if (o := self._opened(t, listener)) and not is_done(t)), None)
            trials = [trial for trial in self._orders[who] if not {trial.clip_id, trial.usual_id} & self.unplayable]
            last = self._last.get(who)
            return {
                "done": sum(map(is_done, trials)),
                "total": len(trials),
                "trial": opened and self._shown(self._new_token(opened), opened),
                "previous": last and {**self._shown(last.token, last.opened), "choice": last.choice},
            }

    def sound(self, token: str, role: str) -> bytes | None:
        opened = self._held(token)
        return opened.sounds.get(role) if opened else None

    def answer(self, token: str, choice: int | None) -> None:
        """`choice` is a place among the choices shown, or None for "none of these". It is on disk on return."""
        opened = self._find(token)
        if choice is not None and (type(choice) is not int or not 0 <= choice < len(opened.shown_choices)):
            raise InputError("That is not one of the choices.")
        answer = None if choice is None else opened.shown_choices[choice]
        verdict = Verdict(opened.pcm_sha256, opened.listener, opened.shown_choices, answer, opened.trial.label)
        with self._lock:
            append_verdict(self.path, verdict)
            self._last[verdict.person] = _Answered(token, opened, choice)

    def skip(self, token: str) -> None:
        opened = self._find(token)
        with self._lock:
            self._skipped[person(opened.listener)].add(opened.trial)

    def results(self) -> Results:
        """For the curator, not the page."""
        with self._lock:
            return Results(self._corpus, self._checksums, self._verdicts(), self._only)

    def _verdicts(self) -> list[Verdict]:
        """Other servers may add to the file at any time, and their answers may be about any clip."""
        verdicts = read_verdicts(self.path)
        if not self._has_all_checksums and {v.pcm_sha256 for v in verdicts}.difference(self._checksums.values()):
            self._checksums.update(_checksums(self._corpus) | self._checksums)
            self._has_all_checksums = True
        return verdicts

    def _held(self, token: str) -> _OpenTrial | None:
        """A listener's last answer can be changed however many trials others have opened since."""
        answered = (last.opened for last in list(self._last.values()) if last.token == token)
        return self._open.get(token) or next(answered, None)

    def _find(self, token: str) -> _OpenTrial:
        if opened := self._held(token):
            return opened
        raise InputError("This trial is no longer open. Reload the page to go on.")

    def _opened(self, trial: Trial, listener: str) -> _OpenTrial | None:
        roles = {"clip": trial.clip_id} | ({"usual": trial.usual_id} if trial.usual_id else {})
        audio = {clip.id: _decoded(content) for clip, content in self._corpus.audio(roles.values())}
        playable = {clip_id: each for clip_id, each in audio.items() if each}
        if lacking := set(roles.values()) - set(playable):
            self.unplayable |= lacking
            return None
        checksum = self._checksums[trial.clip_id] = playable[trial.clip_id].pcm_sha256()
        sounds = {role: _as_sent(playable[clip_id]) for role, clip_id in roles.items()}
        return _OpenTrial(trial, listener, tuple(self._rng.sample(trial.choices, len(trial.choices))), checksum, sounds)

    def _new_token(self, opened: _OpenTrial) -> str:
        token = secrets.token_hex(16)
        self._open[token] = opened
        if len(self._open) > _OPEN_TRIALS:
            del self._open[next(iter(self._open))]
        return token

    def _shown(self, token: str, opened: _OpenTrial) -> dict[str, Any]:
        return {
            "token": token,
            "question": _QUESTIONS.get(opened.trial.dimension, "Which of these do you hear?"),
            "compared": opened.trial.usual_id is not None,
            "choices": [self._described(choice) for choice in opened.shown_choices],
        }

    def _described(self, label_id: str) -> dict[str, str]:
        if label_id not in self._corpus.catalogue:
            name = label_id.partition(".")[2].replace("_", " ") if self._corpus.own_labels else ""
            return {"name": name or label_id, "definition": ""}
        attribute = self._corpus.catalogue[label_id]
        # The definition of a declared label says what the source declares, which is no help to the ear.
        definition = "" if attribute.origins == ("declared",) else attribute.definition
        return {"name": attribute.names["en"], "definition": definition}


def verdicts_file(corpus: Corpus) -> Path:
    """Beside the user's recipe, where the next build looks. Without a local recipe, in the working folder."""
    try:
        note = json.loads((corpus.folder / BUILD_NOTE).read_bytes())
        recipe = Path(note["recipe"])
        is_local = corpus.manifest and not note["bundled"] and recipe.is_file()
    except (OSError, ValueError, KeyError, TypeError):
        is_local = False
    return verdicts_path(recipe.parent if is_local else Path.cwd(), corpus.name)


def _checksums(corpus: Corpus) -> dict[str, str]:
    """Stored checksums only say what to skip; an answer is always saved against the audio that was sent."""
    if corpus.manifest:
        return {clip.id: clip.pcm_sha256 for clip in corpus.clips}
    return {clip.id: audio.pcm_sha256() for clip, content in corpus.audio() if (audio := _decoded(content))}


def _decoded(content: bytes) -> Audio | None:
    try:
        return decode_audio(content).audio
    except InputError:
        return None


def _as_sent(audio: Audio) -> bytes:
    sent = audio.resampled(_SENT_RATE_HZ)
    return Audio(sent.samples / max(1.0, sent.peak), _SENT_RATE_HZ).encode("wav")
