"""Which split each clip goes to. Scripts that must not be kept apart share one."""

from __future__ import annotations

import itertools
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import regex

from speechgrid.core.digests import derive_seed
from speechgrid.core.messages import listed
from speechgrid.core.records import Voice
from speechgrid.core.values import as_list, grouped
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.scripts import Script
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.selection import family_key, linked_script
from speechgrid.text.tokens import spoken_form

DEFAULT_SPLIT = "test"


def split_keys(scripts: Mapping[str, Script]) -> dict[str, str]:
    """By script, the key that decides its split: its family's or, if the family plays a context, that context's."""
    families = {script.id: family_key(script, scripts) for script in scripts.values()}
    played = [(s, context) for s in scripts.values() if (context := linked_script(s, "context", scripts))]
    links = ((families[script.id], families[context.id]) for script, context in played)
    leads_to = dict(sorted((link for link in links if link[0] != link[1]), reverse=True))

    def last(family: str) -> str:
        passed = []
        while family in leads_to and family not in passed:
            passed.append(family)
            family = leads_to[family]
        return min(passed[passed.index(family) :]) if family in passed else family

    return {script_id: last(family) for script_id, family in families.items()}


class Splits:
    """Places each clip in a split, by its script or by its voice. Each set of `twins` has keys that share a split."""

    def __init__(self, recipe: Recipe, twins: Iterable[set[str]] = (), voices: Iterable[Voice] = ()) -> None:
        settings = recipe.values.get("splits", {})
        self._seed = recipe.seed
        self.by_voice = settings.get("by") == "voice"
        self._shares = dict(sorted(settings.get("shares", {DEFAULT_SPLIT: 1}).items()))
        self.members = {m: split for split, members in settings.get("members", {}).items() for m in as_list(members)}
        self.names = sorted({*self._shares, *self.members.values()})
        self.warnings: list[str] = []
        self._leaders: dict[str, str] = {}
        for keys in twins if len(self.names) > 1 and not self.by_voice else ():
            named = sorted(keys & self.members.keys())
            self._leaders |= dict.fromkeys(keys.difference(named), min(named or keys))
            if len({self.members[key] for key in named}) > 1:
                self.warnings.append(f"`members` puts the same words in different splits: {listed(named)}.")
        self._placed = dict(self.members)
        if self.by_voice and (others := [voice for voice in voices if voice.id not in self.members]):
            self._placed |= self._shared_out(others)
            if empty := [name for name in self._shares if name not in self._placed.values()]:
                self.warnings.append(f"There are too few voices for every split, so {listed(empty)} will be empty.")

    def _shared_out(self, voices: Sequence[Voice]) -> dict[str, str]:
        """Deals the voices out by their shares, one language and gender after another, so that those are spread too."""
        kinds = grouped(voices, lambda voice: (is_recorded(voice), voice.languages, voice.gender or ""))
        counts: Counter[str] = Counter()
        placed: dict[str, str] = {}
        for _, alike in sorted(kinds.items()):
            seats = []
            for _ in alike:
                empty = [name for name in self._shares if not counts[name] and name not in self.members.values()]
                open_to = empty if len(empty) >= len(voices) - counts.total() else self._shares
                seats.append(max(open_to, key=lambda name: self._shares[name] / (counts[name] + 0.5)))
                counts[seats[-1]] += 1
            placed |= zip(sorted((voice.id for voice in alike), key=self._point), sorted(seats), strict=True)
        return placed

    def _point(self, key: str) -> float:
        return derive_seed(self._seed, "split", key) / 2**31 * sum(self._shares.values())

    def of(self, script_key: str, voice_id: str) -> str:
        key = voice_id if self.by_voice else self._leaders.get(script_key, script_key)
        if key in self._placed or len(self.names) == 1:
            return self._placed.get(key, self.names[0])
        point, ends = self._point(key), itertools.accumulate(self._shares.values())
        return next(name for name, end in zip(self._shares, ends, strict=True) if point < end)

    def side(self, split: str) -> tuple[int, int]:
        return self.names.index(split), len(self.names)


def same_words(scripts: Mapping[str, Script], keys: Mapping[str, str]) -> Iterator[set[str]]:
    """Sets of keys whose scripts say the same, or are linked by others that do. No text is read until asked."""
    by_words = defaultdict(set)
    for script in scripts.values():
        by_words[_words(script)].add(keys[script.id])
    groups: dict[str, set[str]] = {}
    for twins in (twins for twins in by_words.values() if len(twins) > 1):
        group = twins.union(*(groups.get(key, ()) for key in twins))
        groups |= dict.fromkeys(group, group)
    yield from sorted({id(group): group for group in groups.values()}.values(), key=min)


def _words(script: Script) -> str:
    """As they are said, so that case, punctuation and the way a number is written make no difference."""
    said = unicodedata.normalize("NFKC", spoken_form(script.say or script.text, script.language)).casefold()
    return regex.sub(r"[^\p{L}\p{M}\p{N}]", "", said) or script.text
