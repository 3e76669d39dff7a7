"""The keys of an attribute's `edit`, each declared once. `styles` applies them, and `checks` measures them."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field

from speechgrid.core.catalogue import Attribute


@dataclass(frozen=True, kw_only=True)
class EditKind:
    """`limits` is the range that still gives speech, and `default` the value that changes nothing: 1 for a ratio.

    A key whose default is None sets a target, and acts at any value: a trend of 0 flattens the pitch.
    """

    limits: tuple[float, float] | None = None
    choices: tuple[object, ...] = ()  # For a key that is not a number.
    default: float | None = 0
    quality: str = ""  # Two attributes that act on one quality would blur each other's label.
    excludes: tuple[str, ...] = ()
    resynthesised: bool = False
    needs_voice: bool = False
    needs_word_times: bool = False
    fewest_words: int = 1
    only_qualifies: bool = False  # It adjusts another key, and changes nothing alone.
    vary_scale: float | None = None  # For a place on a scale, what `vary` takes its share of.
    measure: str = ""
    # How far the measure may miss, asked for or not. For a ratio it is the natural logarithm, so 0.02 is 2%.
    tolerance: float | None = None
    blurs: Mapping[str, float] = field(default_factory=dict)  # Pitch that climbs has no single height.

    @property
    def is_ratio(self) -> bool:
        return self.default == 1


_PITCH = functools.partial(EditKind, resynthesised=True, needs_voice=True)
_PITCH_COURSE = functools.partial(_PITCH, quality="the course of the pitch")
_RATIO = functools.partial(EditKind, resynthesised=True, default=1)
_PACE_COURSE = functools.partial(_RATIO, limits=(0.3, 3), quality="the course of the pace", tolerance=0.15)
_LEVEL_COURSE = functools.partial(EditKind, quality="the course of the level")
_TIMBRE = functools.partial(EditKind, quality="the timbre")
_AT_WORDS = functools.partial(EditKind, needs_word_times=True, fewest_words=2)
_PITCH_BLUR = {"pitch_st": 0.3, "pitch_change_st": 0.5}
_PACE_BLUR = {"pace": 0.02, "pace_change": 0.1}

EDITS: dict[str, EditKind] = {
    "pitch_st": _PITCH(limits=(-12, 12), quality="the pitch", measure="pitch_st", tolerance=0.2),
    "pitch_hz": _PITCH(
        limits=(70, 450), default=None, quality="the pitch", excludes=("pitch_st",), vary_scale=300, measure="pitch_hz"
    ),
    "pitch_range": _PITCH(
        limits=(0, 2.5),
        default=1,
        quality="the pitch range",
        measure="pitch_range",
        tolerance=0.15,
        blurs={"pitch_st": 0.3},
    ),
    "pitch_change_st": _PITCH_COURSE(limits=(-12, 12), measure="pitch_change_st", tolerance=1, blurs=_PITCH_BLUR),
    "pitch_trend_st": _PITCH_COURSE(
        limits=(-18, 18),
        default=None,
        excludes=("pitch_change_st",),
        measure="pitch_trend_st",
        tolerance=3,
        blurs={"pitch_st": 0.4},
    ),
    "pitch_step_st": _PITCH_COURSE(
        limits=(-12, 12), fewest_words=2, measure="pitch_step_st", tolerance=1, blurs=_PITCH_BLUR
    ),
    "pace": _RATIO(limits=(0.4, 2.5), quality="the pace", measure="pace", tolerance=0.02),
    "drag": _RATIO(limits=(1, 2.5), quality="the pace", measure="drag", blurs={"pace_change": 0.1}),
    "pace_change": _PACE_COURSE(measure="pace_change", blurs=_PACE_BLUR),
    "pace_step": _PACE_COURSE(fewest_words=2, measure="pace_step", blurs=_PACE_BLUR),
    "gain_db": EditKind(limits=(-30, 15), quality="the level", measure="level_db", tolerance=0.3),
    "gain_change_db": _LEVEL_COURSE(limits=(-30, 30), measure="level_change_db", tolerance=4),
    "gain_step_db": _LEVEL_COURSE(limits=(-24, 24), fewest_words=2, measure="level_step_db", tolerance=3),
    "formant": _RATIO(limits=(0.75, 1.4), quality="the timbre", measure="formant"),
    "tilt_db": _TIMBRE(limits=(-18, 18), blurs={"level_change_db": 4.0}),
    "breath_db": _TIMBRE(limits=(-30, 0), default=None, vary_scale=10),
    "roughness": _TIMBRE(limits=(0, 1), needs_voice=True),
    "whisper": EditKind(choices=(True, False), default=False, measure="voicing"),
    "tremor_st": _PITCH(
        limits=(0, 3),
        quality="the tremor",
        measure="tremor_st",
        blurs={"pitch_st": 0.2, "pitch_range": 0.15, "pitch_change_st": 0.7},
    ),
    "tremor_hz": EditKind(limits=(4, 9), default=6, resynthesised=True, only_qualifies=True, vary_scale=6),
    "pause_s": _AT_WORDS(limits=(0.2, 3), quality="the pauses", measure="pause_s"),
    "halt_s": _AT_WORDS(
        limits=(0.2, 1),
        quality="the pauses",
        excludes=("pause_s",),
        fewest_words=3,
        measure="added_pauses",
        blurs={"pace": 0.03, "pace_change": 0.1},
    ),
    "stress_st": _AT_WORDS(limits=(0, 8), resynthesised=True, measure="stress_st"),
    "stress_db": _AT_WORDS(limits=(0, 12), measure="stress_db"),
    "stress_stretch": _AT_WORDS(limits=(1, 2), default=1, resynthesised=True, measure="stress_stretch"),
    "event": EditKind(choices=("breath", "cough", "laugh", "sigh"), default=None, measure="added_sounds"),
    "event_db": EditKind(limits=(-20, 10), default=-3, only_qualifies=True),
    "vary": EditKind(limits=(0, 0.3), only_qualifies=True),
}

# What `expect` may name: the edits' own measures, and those that are only signs of something.
MEASURES = (
    *(kind.measure for kind in EDITS.values() if kind.measure),
    *("match", "tilt_db", "clarity_db", "shimmer_db"),
    *("event_s", "event_peak_db", "event_bursts", "event_rise_s", "event_voicing"),
)


@functools.lru_cache(maxsize=1024)
def acting_edits(attribute: Attribute) -> tuple[EditKind, ...]:
    """Those of the attribute's edits that change the audio."""
    known = ((EDITS[key], value) for key, value in attribute.edit.items() if key in EDITS)
    return tuple(kind for kind, value in known if value != kind.default and not kind.only_qualifies)


@functools.lru_cache(maxsize=1024)
def changes_nothing(attribute: Attribute) -> bool:
    """True of such as `pace.medium`, whose edited take is the neutral one."""
    return (
        bool(attribute.edit.keys() - {"event_db"})
        and attribute.edit.keys() <= EDITS.keys()
        and not acting_edits(attribute)
    )
