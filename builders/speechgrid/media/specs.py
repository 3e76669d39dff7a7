"""One-line descriptions of generated media: `kind key=value key=a,b,c`, quoted as in a shell."""

from __future__ import annotations

import math
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from speechgrid.core.errors import InputError, suggest


@dataclass(frozen=True)
class Spec:
    """A parsed spec. Its readers raise `InputError`; a key read without a default is required."""

    source: str
    kind: str
    settings: Mapping[str, str]

    def error(self, fix: str) -> InputError:
        return _error(self.source, fix)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.settings.get(key, default)
        if value is None:
            raise self.error(f"Add {key}=...")
        return value

    def texts(self, key: str, fewest: int, most: int) -> list[str]:
        values = [value.strip() for value in self.text(key).split(",")]
        if not all(values) or not fewest <= len(values) <= most:
            count = str(most) if fewest == most else f"{fewest} to {most}"
            raise self.error(f"Give {key} {count} values, separated by commas.")
        return values

    def names(self, key: str, fewest: int, most: int, longest: int) -> list[str]:
        """Distinct labels of at most `longest` printable ASCII characters."""
        names = self.texts(key, fewest, most)
        if len({name.lower() for name in names}) < len(names):
            raise self.error(f"Make the {key} differ from each other.")
        return [self._printable(key, name, longest) for name in names]

    def caption(self, key: str, longest: int) -> str:
        return self._printable(key, self.text(key, ""), longest)

    def choice(self, key: str, known: Collection[str], default: str | None = None) -> str:
        return self.one_of(key, self.text(key, default), known)

    def one_of(self, key: str, value: str, known: Collection[str]) -> str:
        if value not in known:
            raise self.error(f"{key} cannot be {value!r}. Use one of: {', '.join(known)}.")
        return value

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        if key not in self.settings and default is not None:
            return default
        return self._integer(key, self.text(key), low, high)

    def integers(self, key: str, low: int, high: int, count: int) -> list[int]:
        return [self._integer(key, value, low, high) for value in self.texts(key, count, count)]

    def _integer(self, key: str, text: str, low: int, high: int) -> int:
        try:
            value: float = int(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise self.error(f"{key} cannot be {text!r}. Use a whole number from {low} to {high}.")
        return int(value)

    def _printable(self, key: str, text: str, longest: int) -> str:
        if len(text) > longest or not (text.isascii() and text.isprintable()):
            raise self.error(f"{key} cannot be {text!r}. Use at most {longest} ASCII characters.")
        return text


def parse_spec(source: str, keys_by_kind: Mapping[str, Collection[str]]) -> Spec:
    """Split a spec, and refuse unknown kinds and unknown or repeated keys."""
    try:
        kind, *pairs = shlex.split(source) or [""]
    except ValueError:
        raise _error(source, "Close its quotation mark, or remove the backslash at its end.") from None
    if kind not in keys_by_kind:
        raise _error(source, f"Start with one of: {', '.join(keys_by_kind)}.{suggest(kind, keys_by_kind)}")
    keys = keys_by_kind[kind]
    settings: dict[str, str] = {}
    fixes = []
    for pair in pairs:
        key, _, value = pair.partition("=")
        if not value:
            fixes.append(f"Write {pair!r} as key=value, with quotes around a value that has spaces.")
        elif key not in keys:
            fixes.append(f"{kind} has no {key!r}. It takes: {', '.join(keys)}.{suggest(key, keys)}")
        elif key in settings:
            fixes.append(f"Give {key} only once.")
        settings[key] = value
    if fixes:
        raise _error(source, *fixes)
    return Spec(source, kind, settings)


def unique_index(values: Sequence[float], wanted: float) -> int | None:
    """Where `wanted` stands, if it stands only once. A tie gives no answer."""
    return values.index(wanted) if values.count(wanted) == 1 else None


def known_facts(**facts: object) -> dict[str, str]:
    """The facts as text, without those that have no single answer."""
    return {name: str(value) for name, value in facts.items() if value is not None}


def _error(source: str, *fixes: str) -> InputError:
    return InputError(*(f"Bad spec {source!r}. {fix}" for fix in fixes))
