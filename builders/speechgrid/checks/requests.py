"""What a spoken reply must show to fulfil a request. The limits are in data_raw/compliance.yaml."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from speechgrid.checks.acoustics.readings import RATIOS, UNCHANGED, WORD_MEASURES
from speechgrid.checks.check import out_of_range
from speechgrid.core.catalogue import Attribute, Catalogue, bundled_catalogue
from speechgrid.core.paths import bundled_yaml
from speechgrid.core.records import Request

Ranges = Mapping[str, Sequence[float | None]]

_MEASURES = {*UNCHANGED, "pause_s", "added_pauses"}
_PLAIN_READING = {**UNCHANGED, **dict.fromkeys((*WORD_MEASURES, "added_pauses"), 0.0)}


def request_ranges(request: Request, catalogue: Catalogue) -> Ranges | None:
    """None if nothing measures it. Empty if a plain reading fulfils it, as it does `pace.medium`."""
    ends = [_ranges(catalogue[i]) if i in catalogue else None for i in (request.id, request.to or request.id)]
    start, end = ends
    if start is None or end is None:
        return None
    return _change_ranges(start, end, request.transition or "gradual") if request.to else start


def unmet(measurements: Mapping[str, float], ranges: Ranges) -> str | None:
    """The first measure that is out of its range or absent, as a whisper's pitch is."""
    return out_of_range(dict.fromkeys(ranges, math.nan) | dict(measurements), ranges)


def _ranges(attribute: Attribute) -> Ranges | None:
    listed = bundled_yaml("compliance.yaml")["requests"].get(attribute.id)
    # A recipe that gives the attribute another meaning is taken at its word.
    if listed and attribute.expect == bundled_catalogue()[attribute.id].expect:
        return listed
    if attribute.check != "contrast" or not attribute.expect or not attribute.expect.keys() <= _MEASURES:
        return None
    return attribute.expect if unmet(_PLAIN_READING, attribute.expect) else {}


def _change_ranges(start: Ranges, end: Ranges, transition: str) -> Ranges | None:
    rules, measures = bundled_yaml("compliance.yaml")["changes"], list({**start, **end})
    if start == end or not set(measures) <= UNCHANGED.keys():
        return None
    ranges: dict[str, Sequence[float | None]] = {}
    for part, own in {"start": start, "end": end}.items():
        if "voicing" in measures:
            ranges[f"{part}_voicing"] = own.get("voicing", rules["voiced"])
        for name in own:
            if name != "voicing" and (offset := _offset(name, own)):
                ranges[f"{part}_{name}"] = _beyond(name, offset * rules["end_share"])
    # A whisper has no pitch, and no level that another voice's could be compared with.
    changing = [] if "voicing" in measures else [n for n in measures if _offset(n, end) != _offset(n, start)]
    for name in changing:
        ranges[f"change_{name}"] = _beyond(name, (_offset(name, end) - _offset(name, start)) * rules["change_share"])
    return {**ranges, f"suddenness_{next(iter(changing), 'voicing')}": rules["suddenness"][transition]}


def _offset(name: str, ranges: Ranges) -> float:
    """From the plain reading to the nearest value in the range. For a ratio it is the logarithm."""
    low, high = ranges.get(name, (None, None))
    nearest = min(max(UNCHANGED[name], -math.inf if low is None else low), math.inf if high is None else high)
    return math.log(max(nearest, 0.01)) if name in RATIOS else nearest


def _beyond(name: str, offset: float) -> Sequence[float | None]:
    limit = round(math.exp(offset) if name in RATIOS else offset, 2)
    return (limit, None) if offset > 0 else (None, limit)
