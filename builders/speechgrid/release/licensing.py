"""Do the licences of a dataset's sources allow it to be shared under the licence it declares?"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from speechgrid.core.licenses import license_terms
from speechgrid.core.messages import listed

_NAMES_SHOWN = 5


def license_conflicts(license: str, credits: Sequence[Mapping[str, Any]]) -> list[str]:
    """One message for each kind of source and licence that conflicts, with the sources' names and the way out."""
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for credit in credits:
        groups[credit["kind"], credit["license"]].add(credit["name"])
    return [
        f"{kind}{'s' * (len(names) > 1)} {listed(sorted(names), shown=_NAMES_SHOWN)} ({source_license}): {conflict}"
        for (kind, source_license), names in sorted(groups.items())
        if (conflict := _conflict(license, source_license))
    ]


def license_warnings(license: str, credits: Sequence[Mapping[str, Any]]) -> list[str]:
    return [f"A licence conflict bars a public push: {conflict}" for conflict in license_conflicts(license, credits)]


def _conflict(declared: str, source: str) -> str | None:
    granted, demanded = license_terms(declared), license_terms(source)
    if "unknown" in demanded:
        return "the terms are unknown. Give the source's licence, with its version, or leave the source out."
    if "no-derivatives" in demanded:
        return "no derivatives may be shared, and a build edits its sources. Leave the source out."
    if "non-commercial" in demanded and "non-commercial" not in granted:
        return f"non-commercial, but the dataset is {declared}. Set `license: {source}`, or leave the source out."
    if "share-alike" in demanded and not _is_alike(declared, source):
        return f"share-alike, but the dataset is {declared}. Set `license: {source}`, or leave the source out."
    if "attribution" in demanded and not granted:
        return f"needs attribution, which {declared} waives. Set `license: {source}`, or leave the source out."
    return None


def _is_alike(declared: str, source: str) -> bool:
    """From 2.0 on, Creative Commons also accepts a later version of the same licence."""
    ours, theirs = (re.fullmatch(r"(cc-by-[a-z-]+)-([2-9]\.\d)", name) for name in (declared, source))
    return ours[1] == theirs[1] and ours[2] >= theirs[2] if ours and theirs else declared == source
