"""The rows whose replies the comparison page holds, and what it shows of each."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.records import CLEAN
from speechgrid.core.values import grouped
from speechgrid.evaluate.comparing import Comparison
from speechgrid.evaluate.marks import MarkedReply, first_samples
from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import read_reply
from speechgrid.evaluate.sampling import in_turns
from speechgrid.evaluate.summaries import has_metric
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.pages.data_urls import audio_url, picture_url
from speechgrid.pages.prompts import PromptPart, Prompts
from speechgrid.text.reply_text import without_thinking

MAX_ROWS = 48
MAX_MEDIA_BYTES = 12_000_000
MAX_PLAYED_S = 30
MIN_GAP = 0.1
_DISAGREEING_IN_FOUR = 3

# Each system's first reply to one row.
RowReplies = Sequence[MarkedReply]


@dataclass(frozen=True)
class Shown:
    """A part of a prompt, or a reply. `marks` has each metric's text with `good`, `error` or no class."""

    caption: str
    text: str = ""
    audio_url: str = ""
    duration_s: float = 0.0
    picture_url: str = ""
    plain: Shown | None = None
    fault: str = ""
    marks: Sequence[tuple[str, str]] = ()
    reasons: Sequence[str] = ()

    @property
    def media_bytes(self) -> int:
        return len(self.audio_url) + len(self.picture_url) + (self.plain.media_bytes if self.plain else 0)


@dataclass(frozen=True)
class ShownRow:
    reply: Reply
    tags: Sequence[str]
    disagree: bool
    prompt: Sequence[Shown]
    replies: Sequence[Shown]


@dataclass(frozen=True)
class Sample:
    """`total` and `disagreeing` count all the rows that were compared."""

    rows: Sequence[ShownRow]
    total: int
    disagreeing: int


def sample_rows(comparison: Comparison) -> Sample:
    """The same for the same replies. It stops at a number of rows, or of bytes."""
    firsts = [first_samples(marked) for marked in comparison.marked.values()]
    rows = [[own[row_id] for own in firsts] for row_id in sorted(firsts[0], key=digest)]
    kinds = grouped(rows, disagree)
    disagreeing, others = _spread(kinds.get(True, ())), _spread(kinds.get(False, ()))
    prompts, shown, media_bytes = Prompts(comparison.built), [], 0
    for row in itertools.islice(in_turns([*[disagreeing] * _DISAGREEING_IN_FOUR, others]), MAX_ROWS):
        shown.append(_shown_row(row, prompts))
        media_bytes += sum(each.media_bytes for each in (*shown[-1].prompt, *shown[-1].replies))
        if media_bytes >= MAX_MEDIA_BYTES:
            break
    return Sample(shown, len(rows), len(kinds.get(True, ())))


def disagree(row: RowReplies) -> bool:
    """Whether two systems are far apart on a metric of what they said, or of doing what was asked."""
    metrics = [m for m in METRICS if METRICS[m].is_headline or m in ("pass@1", "chrf")]
    found = {m: [_value(each, m) for each in row if has_metric(each, m)] for m in metrics}
    # Overlap differs between any two wordings, so it decides only where nothing else can.
    if any(values for metric, values in found.items() if metric != "chrf"):
        del found["chrf"]
    return any(round(max(values) - min(values), 9) >= MIN_GAP for values in found.values() if values)


def _value(marked: MarkedReply, metric: str) -> float:
    return float(METRICS[metric].pool(np.array(marked.counts[metric])))


def _spread(rows: Iterable[RowReplies]) -> Iterator[RowReplies]:
    """The configs take turns, and so do the scripts of each."""
    configs = grouped(rows, lambda row: row[0].reply.config).values()
    return in_turns(in_turns(grouped(own, lambda row: row[0].reply.row["script_id"]).values()) for own in configs)


def _shown_row(row: RowReplies, prompts: Prompts) -> ShownRow:
    reply, clip = row[0].reply, row[0].reply.clip
    tags = [reply.row["task"], *sorted(clip.cue_ids), *[clip.scene] * (clip.scene != CLEAN)]
    prompt = [*map(_shown_part, prompts.parts(reply)), *_expected(reply)]
    return ShownRow(reply, list(dict.fromkeys(tags)), disagree(row), prompt, [_shown_reply(each) for each in row])


def _shown_part(part: PromptPart) -> Shown:
    shown = Shown(part.caption, part.text, picture_url=picture_url(part.picture) if part.picture else "")
    return _with_audio(shown, decode_audio(part.audio).audio) if part.audio else shown


def _expected(reply: Reply) -> list[Shown]:
    if reply.kind == "multiple_choice":
        choices: Mapping[str, str] = dict(zip(ascii_uppercase, reply.row["choices"], strict=False))
        return [Shown("Answer", f"{reply.row['answer']}. {choices[reply.row['answer']]}")]
    return [Shown("Reference", text) for text in reply.references[:1]]


def _shown_reply(marked: MarkedReply) -> Shown:
    reply, prediction = marked.reply, marked.reply.prediction
    metrics = [metric for metric in METRICS if METRICS[metric].by_slice and has_metric(marked, metric)]
    # A reply that came all at once has one time.
    repeats = marked.counts.get("total_s") == marked.counts.get("latency_s")
    marks = [_mark(marked, metric) for metric in metrics if not (repeats and metric == "total_s")]
    reasons = [f"{scorer.replace('_', ' ')}: {reason}" for scorer, reason in marked.reasons.items()]
    shown = Shown("", marks=[("unreadable", "warning")] * marked.unreadable + marks, reasons=reasons)
    if prediction is None:
        return replace(shown, fault="No reply.")
    try:
        # The page cuts a long text short, and thinking comes first.
        text = without_thinking(reply.text or "")
        caption = "Transcript" if reply.is_transcribed else "Without its thinking" if text != reply.text else ""
        shown = replace(shown, caption=caption, text=text.strip())
        if prediction.plain_audio:
            shown = replace(shown, plain=_with_audio(Shown("Plain reading"), read_reply(prediction.plain_audio)))
        return _with_audio(shown, read_reply(prediction.audio)) if prediction.audio else shown
    except InputError:  # Its message has a path of this machine, and the page may be passed on.
        return replace(shown, fault="Its audio could not be read.")


def _mark(marked: MarkedReply, metric: str) -> tuple[str, str]:
    value = _value(marked, metric)
    outcome = {1.0: "good", 0.0: "error"}.get(value, "") if metric in ("accuracy", "compliance", "pass@1") else ""
    if metric == "accuracy" and outcome:
        return "right" if value else "wrong", outcome
    label, unit = METRICS[metric].label.removesuffix(" (s)"), " s" * metric.endswith("_s")
    return f"{label} {value:{METRICS[metric].form}}{unit}", outcome


def _with_audio(shown: Shown, audio: Audio) -> Shown:
    return replace(shown, audio_url=audio_url(audio.between(0, MAX_PLAYED_S)), duration_s=audio.duration_s)
