"""Which edits exist and which go together. Light enough for planning: it touches no audio."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import suggest

GENERATED_EVENTS = ("breath", "cough", "laugh", "sigh")

# The range in which each numeric `edit` key still gives speech.
EDIT_RANGES: dict[str, tuple[float, float]] = {
    "pitch_st": (-12, 12),
    "pitch_hz": (70, 450),
    "pitch_range": (0, 2.5),
    "pitch_trend_st": (-18, 18),
    "pitch_change_st": (-12, 12),
    "pitch_step_st": (-12, 12),
    "pace": (0.4, 2.5),
    "pace_change": (0.3, 3),
    "pace_step": (0.3, 3),
    "gain_db": (-30, 15),
    "gain_change_db": (-30, 30),
    "gain_step_db": (-24, 24),
    "formant": (0.75, 1.4),
    "tilt_db": (-18, 18),
    "breath_db": (-30, 0),
    "roughness": (0, 1),
    "tremor_st": (0, 3),
    "tremor_hz": (4, 9),
    "pause_s": (0.2, 3),
    "halt_s": (0.2, 1),
    "drag": (1, 2.5),
    "stress_st": (0, 8),
    "stress_db": (0, 12),
    "stress_stretch": (1, 2),
    "event_db": (-20, 10),
    "vary": (0, 0.3),
}

# What the delivery check measures, and so what `expect` may name.
MEASURES = (
    *("pitch_st", "pitch_hz", "pitch_range", "pitch_trend_st", "pitch_change_st", "pitch_step_st", "tremor_st"),
    *("pace", "pace_change", "pace_step", "drag", "level_db", "level_change_db", "level_step_db"),
    *("voicing", "tilt_db", "clarity_db", "shimmer_db", "formant", "match"),
    *("stress_st", "stress_db", "stress_stretch", "pause_s", "added_pauses", "added_sounds"),
    *("event_s", "event_peak_db", "event_bursts", "event_rise_s", "event_voicing"),
)

# The edit keys that act on each quality. Two attributes that act on one quality would blur each other's label.
_QUALITIES = {
    "the pitch": {"pitch_st", "pitch_hz"},
    "the pitch range": {"pitch_range"},
    "the course of the pitch": {"pitch_trend_st", "pitch_change_st", "pitch_step_st"},
    "the pace": {"pace", "drag"},
    "the course of the pace": {"pace_change", "pace_step"},
    "the level": {"gain_db"},
    "the course of the level": {"gain_change_db", "gain_step_db"},
    "the timbre": {"formant", "tilt_db", "breath_db", "roughness"},
    "the tremor": {"tremor_st"},
    "the pauses": {"pause_s", "halt_s"},
}
_NEEDS_VOICE = {"pitch_st", "pitch_hz", "pitch_range", "tremor_st", "roughness", *_QUALITIES["the course of the pitch"]}
_EXCLUSIVE = [
    {"pitch_st", "pitch_hz"},
    {"pitch_trend_st", "pitch_change_st"},
    {"pause_s", "halt_s"},
    *({"whisper", key} for key in sorted(_NEEDS_VOICE)),
]
# Ratios change nothing at 1, and most other keys at 0. A target acts at any value: a trend of 0 flattens the pitch.
RATIO_EDITS = {"pitch_range", "pace", "pace_change", "pace_step", "formant", "drag", "stress_stretch"}
_TARGETS = {"breath_db", "pitch_trend_st"}
_ONLY_QUALIFY = {"vary", "tremor_hz", "event_db"}
_STEPS = {"pitch_step_st", "pace_step", "gain_step_db"}
_AT_WORDS = {"pause_s", "halt_s", "stress_st", "stress_db", "stress_stretch"}


def _acting_keys(attribute: Attribute) -> set[str]:
    """The keys of the attribute's `edit` that change the audio."""
    idle = {key for key, value in attribute.edit.items() if key not in _TARGETS and value == int(key in RATIO_EDITS)}
    return attribute.edit.keys() - idle - _ONLY_QUALIFY


def changes_nothing(attribute: Attribute) -> bool:
    """True of such as `pace.medium`, whose edited take is the neutral one."""
    return bool(attribute.edit) and not _acting_keys(attribute)


def needs_word_times(attribute: Attribute) -> bool:
    return bool(_acting_keys(attribute) & _AT_WORDS)


def fewest_words(attribute: Attribute) -> int:
    """A step or a pause falls between words, a stress stands out among them, and halting takes two breaks."""
    keys = _acting_keys(attribute)
    return 3 if "halt_s" in keys else 2 if keys & (_STEPS | _AT_WORDS) else 1


def is_editable(attribute: Attribute) -> bool:
    """Whether the style stage can make this attribute from a neutral take alone."""
    return bool({"edited", "simulated", "generated"} & set(attribute.origins))


def edit_problem(attribute: Attribute) -> str | None:
    """What is wrong with a delivery attribute's `edit` or `expect`, and how to fix it."""
    if is_editable(attribute) and not attribute.edit:
        return f"{attribute.id} has no `edit`. Give it one, such as {{pitch_st: 2}}, or change its origins."
    problems = [problem for key, value in attribute.edit.items() if (problem := _key_problem(key, value))]
    problems += [problem for name, span in attribute.expect.items() if (problem := _expect_problem(name, span))]
    for keys in _EXCLUSIVE:
        if keys <= attribute.edit.keys():
            problems.append(
                f"edits {' and '.join(f'`{key}`' for key in sorted(keys))} contradict each other. Keep one."
            )
    return f"{attribute.id}: {' '.join(problems)}" if problems else None


def _key_problem(key: str, value: object) -> str | None:
    if key == "whisper":
        return None if isinstance(value, bool) else "edit `whisper` must be true or false."
    if key == "event":
        return None if value in GENERATED_EVENTS else f"edit `event` must be one of {', '.join(GENERATED_EVENTS)}."
    if key not in EDIT_RANGES:
        hint = suggest(str(key), [*EDIT_RANGES, "whisper", "event"])
        return f"unknown edit {key!r}.{hint} docs/checks.md lists the edits."
    low, high = EDIT_RANGES[key]
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        return f"edit `{key}` must be a number from {low:g} to {high:g}, not {value!r}."
    return None


def _expect_problem(name: str, span: object) -> str | None:
    if name not in MEASURES:
        return f"unknown measure {name!r} in `expect`.{suggest(str(name), MEASURES)} docs/checks.md lists the measures."
    ends = [end for end in span if end is not None] if isinstance(span, list | tuple) and len(span) == 2 else []
    if not ends or any(type(end) not in (int, float) for end in ends) or not ends[0] <= ends[-1]:
        return f"expect `{name}` must be [low, high], such as [2, 4] or [2, null], not {span!r}."
    return None


def combination_problem(attributes: Sequence[Attribute]) -> str | None:
    """Why these attributes cannot all be edited into one take."""
    for one, other in itertools.permutations(attributes, 2):
        pair = f"{one.id} and {other.id}"
        if one.dimension == other.dimension:
            return f"{pair} are both values of {one.dimension}. Keep one."
        if one.edit.get("whisper") and other.edit.keys() & (_NEEDS_VOICE | {"breath_db"}):
            return f"{pair} do not combine, because a whisper has no pitch or voice to edit. Keep one."
        for quality, keys in _QUALITIES.items():
            if keys & one.edit.keys() and keys & other.edit.keys():
                return f"{pair} both set {quality}. Keep one."
    return None
