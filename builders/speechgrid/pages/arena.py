"""Blind votes between systems' replies: what each listener is given next, and where the votes go."""

from __future__ import annotations

import itertools
import random
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.core.messages import counted, listed
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.ballots import Ballot
from speechgrid.evaluate.matching import Matched
from speechgrid.evaluate.replies import Reply
from speechgrid.inputs.grids import clean
from speechgrid.inputs.verdicts import person
from speechgrid.pages.arena_audio import BlindAudio
from speechgrid.pages.arena_order import Matchup, next_matchup
from speechgrid.pages.arena_votes import VotesFile
from speechgrid.pages.data_urls import picture_url
from speechgrid.pages.listeners import checked_name
from speechgrid.pages.prompts import Prompts
from speechgrid.text.reply_text import without_thinking

_OPEN_KINDS = ("conversation", "pairwise")
_SCORES = {"a": 1.0, "b": 0.0, "tie": 0.5}


@dataclass(frozen=True)
class _OpenTrial:
    """`shown` goes to the page, and names each of `sounds` by its position."""

    matchup: Matchup
    listener: str
    shown: dict[str, Any]
    sounds: list[bytes]


class Arena:
    """Safe to use from several threads. What it returns to the page names no system, file or row."""

    def __init__(self, built: BuiltDataset, systems: Mapping[str, Matched], votes: Path) -> None:
        asked = [reply for matched in systems.values() for reply in matched.replies]
        asked = [reply for reply in asked if reply.kind in _OPEN_KINDS] or asked
        self._scripts = {reply.row["id"]: reply.row["script_id"] for reply in asked}
        self._closed = {r.config for m in systems.values() for r in m.replies if r.row["id"] not in self._scripts}
        # Names are written as `score` will read them back.
        self._replies = {clean(name): self._first_samples(matched) for name, matched in systems.items()}
        if len(self._replies) < len(systems) or "" in self._replies:
            raise InputError(f"the systems' names cannot be told apart: {listed(map(repr, systems))}. Rename one.")
        self._rows = {
            (a, b): {*self._replies[a]} & {*self._replies[b]}
            for a, b in itertools.combinations(sorted(self._replies), 2)
        }
        if not any(self._rows.values()):
            raise InputError("no row has the replies of two systems. Run them on the same rows.")
        self.votes = VotesFile(votes)
        self.unplayable: list[str] = []
        self._audio = BlindAudio({name: list(own.values()) for name, own in self._replies.items()})
        self._prompts = Prompts(built)
        self._skipped: dict[str, set[Matchup]] = defaultdict(set)
        self._open: dict[str, _OpenTrial] = {}
        self._closed_tokens: set[str] = set()
        self._rng, self._lock = random.Random(), threading.Lock()

    def notes(self) -> Iterator[str]:
        """For whoever runs the arena, and not for the page."""
        if self._closed:
            yield f"Left out, as `score` can mark them: {listed(sorted(self._closed))}. --config serves one of them."
        for name, own in self._replies.items():
            if lacking := len(self._scripts) - len(own):
                yield f"{name} has no reply to {counted(lacking, 'row')}, so it is not voted on there."
        writers = [name for name, own in self._replies.items() if not all(r.is_spoken for r in own.values())]
        if self._audio.bandwidth_hz:
            yield f"Spoken replies are low-passed at {self._audio.bandwidth_hz / 1000:.1f} kHz, for all systems alike."
        if self._audio.bandwidth_hz and writers:
            yield f"Some replies of {listed(writers)} have no audio. They are shown as text, which may give them away."

    def next_trial(self, listener: str) -> dict[str, Any]:
        """The listener's progress and their trial, which stays the same until they vote on it or skip it."""
        listener = checked_name(listener)
        who = person(listener)
        with self._lock:
            cast = [(Matchup(v.ballot.id, v.ballot.first, v.ballot.second), v.person) for v in self.votes.read()]
            cast = [(matchup, voter) for matchup, voter in cast if self._is_served(matchup)]
            own, everyones = [matchup for matchup, voter in cast if voter == who], [matchup for matchup, _ in cast]
            while who not in self._open and (
                matchup := next_matchup(self._rows, self._scripts, own, everyones, self._skipped[who], self._rng)
            ):
                self._open_trial(matchup, listener)
            done = {matchup.unordered for matchup in own if self._is_served(matchup)}
            return {
                "done": len(done),
                "total": sum(map(len, self._rows.values())),
                "skipped": len(self._skipped[who] - done),
                "trial": self._open[who].shown if who in self._open else None,
            }

    def sound(self, token: str, position: str) -> bytes | None:
        trial = self._find(token)
        return {str(at): sound for at, sound in enumerate(trial.sounds)}.get(position) if trial else None

    def vote(self, token: str, choice: str) -> bool:
        """`choice` is a, b or tie. The vote is on disk on return, unless this is False: that trial was over."""
        if choice not in _SCORES:
            raise InputError("That is not one of the choices.")
        with self._lock:
            if not (trial := self._unanswered(token)):
                return False
            saved = self.votes.add(Ballot(*trial.matchup, _SCORES[choice]), trial.listener)
            self._close(trial)
            return saved

    def skip(self, token: str) -> None:
        with self._lock:
            if trial := self._unanswered(token):
                self._skipped[person(trial.listener)].add(trial.matchup.unordered)
                self._close(trial)

    def unskip(self, listener: str) -> None:
        with self._lock:
            self._skipped.pop(person(listener), None)

    def _first_samples(self, matched: Matched) -> dict[str, Reply]:
        return {r.row["id"]: r for r in reversed(matched.replies) if r.prediction and r.row["id"] in self._scripts}

    def _is_served(self, matchup: Matchup) -> bool:
        return matchup.row_id in self._rows.get(matchup.pair, ())

    def _find(self, token: str) -> _OpenTrial | None:
        return next((trial for trial in list(self._open.values()) if trial.shown["token"] == token), None)

    def _unanswered(self, token: str) -> _OpenTrial | None:
        if not (trial := self._find(token)) and token not in self._closed_tokens:
            raise InputError("These replies are no longer open. Reload the page to go on.")
        return trial

    def _close(self, trial: _OpenTrial) -> None:
        self._closed_tokens.add(trial.shown["token"])
        del self._open[person(trial.listener)]

    def _open_trial(self, matchup: Matchup, listener: str) -> None:
        """A reply that cannot be played takes the row from that pair. The reason names its file, so it is kept here."""
        replies = {name: self._replies[name][matchup.row_id] for name in (matchup.first, matchup.second)}
        try:
            spoken = self._audio.wavs(replies)
        except InputError as error:
            self._rows[matchup.pair].discard(matchup.row_id)
            self.unplayable.append(str(error))
            return
        sounds: list[bytes] = []

        def position(sound: bytes | None) -> int | None:
            sounds.extend([sound] if sound else [])
            return len(sounds) - 1 if sound else None

        prompt = [
            {"caption": p.caption, "text": p.text, "audio": position(p.audio), "picture": _picture(p.picture)}
            for p in self._prompts.parts(replies[matchup.first])
        ]
        # Only some systems write what they say, so a spoken reply goes without its text.
        sides = [
            {"audio": position(spoken.get(name)), "text": "" if name in spoken else _written(reply)}
            for name, reply in replies.items()
        ]
        shown = {"token": secrets.token_hex(16), "prompt": prompt, "replies": sides}
        self._open[person(listener)] = _OpenTrial(matchup, listener, shown, sounds)


def _written(reply: Reply) -> str:
    """Thinking aloud, or a blank line at the start, would be a system's signature."""
    return without_thinking(reply.text or "").strip()


def _picture(content: bytes | None) -> str | None:
    return picture_url(content) if content else None
