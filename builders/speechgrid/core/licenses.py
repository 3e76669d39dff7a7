"""The Hub's licence ids, and what each licence demands."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Literal

Term = Literal["unknown", "no-derivatives", "non-commercial", "share-alike", "attribution"]
_STRICTEST_FIRST: tuple[Term, ...] = ("unknown", "no-derivatives", "non-commercial", "share-alike", "attribution")

_HUB_IDS = """
apache-2.0 mit openrail bigscience-openrail-m creativeml-openrail-m bigscience-bloom-rail-1.0 bigcode-openrail-m afl-3.0
artistic-2.0 bsl-1.0 bsd bsd-2-clause bsd-3-clause bsd-3-clause-clear c-uda cc cc0-1.0 cc-by-2.0 cc-by-2.5 cc-by-3.0
cc-by-4.0 cc-by-sa-3.0 cc-by-sa-4.0 cc-by-nc-2.0 cc-by-nc-3.0 cc-by-nc-4.0 cc-by-nd-4.0 cc-by-nc-nd-3.0 cc-by-nc-nd-4.0
cc-by-nc-sa-2.0 cc-by-nc-sa-3.0 cc-by-nc-sa-4.0 cdla-sharing-1.0 cdla-permissive-1.0 cdla-permissive-2.0 wtfpl ecl-2.0
epl-1.0 epl-2.0 etalab-2.0 eupl-1.1 eupl-1.2 agpl-3.0 gfdl gpl gpl-2.0 gpl-3.0 lgpl lgpl-2.1 lgpl-3.0 isc h-research
intel-research lppl-1.3c ms-pl apple-ascl apple-amlr mpl-2.0 odc-by odbl openmdw-1.0 openmdw-1.1 openrail++ osl-3.0
postgresql ofl-1.1 ncsa unlicense zlib pddl lgpl-lr deepfloyd-if-license fair-noncommercial-research-license llama2
llama3 llama3.1 llama3.2 llama3.3 llama4 grok2-community gemma unknown other
"""
HUB_LICENSES = _HUB_IDS.split()

_PUBLIC_DOMAIN = frozenset({"cc0-1.0", "public-domain", "pddl", "unlicense", "wtfpl"})
_PERMISSIVE = ("apache", "mit", "bsd", "isc", "odc-by", "cdla-permissive", "zlib")
_COPYLEFT = ("gpl", "agpl", "lgpl", "gfdl", "odbl", "cdla-sharing", "mpl")
_CREATIVE_COMMONS: dict[str, Term] = {
    "by": "attribution",
    "nc": "non-commercial",
    "sa": "share-alike",
    "nd": "no-derivatives",
}


def license_terms(license_id: str) -> frozenset[Term]:
    if license_id in _PUBLIC_DOMAIN:
        return frozenset()
    if license_id.startswith("cc-by"):
        return frozenset(_CREATIVE_COMMONS[part] for part in license_id.split("-") if part in _CREATIVE_COMMONS)
    if license_id.startswith(_COPYLEFT):
        return frozenset({"attribution", "share-alike"})
    return frozenset({"attribution" if license_id.startswith(_PERMISSIVE) else "unknown"})


def strictest_license(license_ids: Iterable[str]) -> str:
    """The licence that demands most; among equals, the first."""
    return max(license_ids, key=_strictness)


@functools.lru_cache(maxsize=256)
def _strictness(license_id: str) -> tuple[bool, ...]:
    return tuple(term in license_terms(license_id) for term in _STRICTEST_FIRST)
