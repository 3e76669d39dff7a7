"""The listening grid: rows of sibling clips, drawn on shared axes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import InputError
from speechgrid.core.records import CLEAN, NEUTRAL, TWO_SPEAKERS
from speechgrid.corpora.corpus import Corpus
from speechgrid.pages.report_findings import ShownFinding
from speechgrid.pages.report_media import Preview, pitch_path, preview
from speechgrid.pages.report_sample import Sample

_LOSSLESS_CLIPS = 60
# A finding that blames no clip needs only a few examples in the sample.
_RELATED_CLIPS = 6
_MIN_PITCH_SPAN_ST = 14
_PITCH_TICKS_HZ = (50, 100, 200, 400, 800)


@dataclass(frozen=True)
class Tile:
    """`fault` says why there is no preview. `share` is the clip's length as a part of its row's time axis.

    `findings` are those that are about the clip, and `flags` those of them that blame it.
    """

    anchor: str
    reference_anchor: str
    clip: ClipRecord
    title: str
    findings: Sequence[ShownFinding]
    flags: Sequence[ShownFinding]
    is_reference: bool
    preview: Preview | None
    fault: str
    share: float
    pitch_path: str
    reference_path: str


@dataclass(frozen=True)
class GridRow:
    """`text` is "" unless all the clips say the same. `ticks` has each pitch line's frequency and height."""

    text: str
    facts: Sequence[str]
    span_s: float
    ticks: Sequence[tuple[int, float]]
    tiles: Sequence[Tile]


class ListeningGrid:
    def __init__(self, corpus: Corpus, findings: Sequence[ShownFinding], size: int) -> None:
        flagged = [shown.blamed or shown.related[:_RELATED_CLIPS] for shown in findings]
        self._corpus, self._sample = corpus, Sample(corpus, flagged, size)
        self.anchors = {clip_id: f"clip-{number}" for number, clip_id in enumerate(self._sample.ids)}
        self.lossless = len(self.anchors) <= _LOSSLESS_CLIPS
        self._blamed = {shown: self.anchors.keys() & shown.blamed for shown in findings}
        self.clips_of = {shown: self._blamed[shown] | (self.anchors.keys() & shown.related) for shown in findings}
        self._previews: dict[str, Preview] = {}
        self._faults: dict[str, str] = {}
        for clip, file, record in corpus.rows(self.anchors) if corpus.has_audio else ():
            try:
                self._previews[clip.id] = preview(file.audio(record), lossless=self.lossless)
            except InputError as error:
                self._faults[clip.id] = str(error)
        self.rows = [self._row(clips) for clips in self._sample.rows()]

    def _row(self, clips: Sequence[ClipRecord]) -> GridRow:
        references = {clip.id: found.id for clip in clips if (found := self._sample.reference(clip))}
        drawn = [self._previews[i] for i in {*(c.id for c in clips), *references.values()} if i in self._previews]
        span_s = max((each.shown_s for each in drawn), default=1.0)
        low_st, high_st = range_st = _pitch_range_st(drawn)
        heights = {hz: 100 * (high_st - 12 * np.log2(hz)) / (high_st - low_st) for hz in _PITCH_TICKS_HZ}
        shared = (_shared(clips, name) for name in ("script_id", "voice", "language", "split", "requested"))
        text = _shared(clips, "text")
        return GridRow(
            text=text,
            facts=[fact for fact in shared if fact and fact != text],
            span_s=span_s,
            ticks=[(hz, round(height, 1)) for hz, height in heights.items() if 10 < height < 90],
            tiles=[self._tile(clip, references, span_s, range_st) for clip in clips],
        )

    def _tile(
        self, clip: ClipRecord, references: Mapping[str, str], span_s: float, range_st: tuple[float, float]
    ) -> Tile:
        own, reference = self._previews.get(clip.id), self._previews.get(references.get(clip.id, ""))
        return Tile(
            anchor=self.anchors[clip.id],
            reference_anchor=self.anchors.get(references.get(clip.id, ""), ""),
            clip=clip,
            title=self._title(clip),
            findings=[shown for shown, ids in self.clips_of.items() if clip.id in ids],
            flags=[shown for shown, ids in self._blamed.items() if clip.id in ids],
            is_reference=clip.id not in references and clip.id in references.values(),
            preview=own,
            fault=self._faults.get(clip.id, ""),
            share=own.shown_s / span_s if own else 0,
            pitch_path=pitch_path(own.pitch_st, span_s, range_st) if own else "",
            reference_path=pitch_path(reference.pitch_st, span_s, range_st) if reference else "",
        )

    def _title(self, clip: ClipRecord) -> str:
        if not self._corpus.own_labels:
            return clip.label or "no label"
        parts = [clip.style] * (clip.style != NEUTRAL) + [clip.scene] * (clip.scene != CLEAN)
        parts += ["two speakers"] * (TWO_SPEAKERS in clip.label_ids)
        return " in ".join(filter(None, parts)) or NEUTRAL


def _shared(clips: Sequence[ClipRecord], name: str) -> str:
    first, *others = {getattr(clip, name) for clip in clips}
    if others or not first:
        return ""
    return f"asks for {', '.join(map(str, first))}" if name == "requested" else first


def _pitch_range_st(previews: Sequence[Preview]) -> tuple[float, float]:
    """Wide enough for every clip's melody, but not for the tracker's stray frames."""
    voiced = [track for each in previews if len(track := each.pitch_st[~np.isnan(each.pitch_st)]) >= 10]
    low_st = min((np.percentile(track, 8) for track in voiced), default=80.0) - 4
    high_st = max((np.percentile(track, 92) for track in voiced), default=100.0) + 4
    margin_st = max(0, _MIN_PITCH_SPAN_ST - (high_st - low_st)) / 2
    return float(low_st - margin_st), float(high_st + margin_st)
