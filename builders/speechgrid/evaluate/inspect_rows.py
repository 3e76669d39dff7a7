"""A config's rows as Inspect's samples, given to its model as `run` gives them and marked as `score` marks them."""

from __future__ import annotations

import asyncio
import base64
import io
from collections.abc import Sequence
from dataclasses import replace

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    Content,
    ContentAudio,
    ContentImage,
    ContentText,
    get_model,
)
from inspect_ai.scorer import SampleScore, Score, Scorer, Target
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo
from PIL import Image

from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.choices import choice_prompt
from speechgrid.evaluate.intervals import pooled
from speechgrid.evaluate.loading import open_split
from speechgrid.evaluate.marks import mark_replies
from speechgrid.evaluate.matching import unanswered_replies
from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.queries import query_of
from speechgrid.evaluate.scoring import ScoreOptions, scoring_context
from speechgrid.evaluate.summaries import has_metric
from speechgrid.evaluate.systems.system import Attachment, Message

_METADATA = ("task", "question", "attribute", "evidence", "language", "script_id", "group_id", "clip_id")
_PREDICTION = "speechgrid:prediction"


class InspectRows:
    def __init__(self, dataset: str, config: str | None, split: str, revision: str | None, kind: str) -> None:
        self._location, self._kind, self._built = dataset, kind, BuiltDataset.open(dataset, revision)
        self._entry = self._built.config_of_kind(config, kind)
        self._rows = list(self._built.rows(self._entry["name"], split))
        # The table is memory-mapped, so only the samples under way have their audio in memory.
        shards = split_shards(self._entry, split)[split]
        self._table = open_split(self._built, self._entry, split, shards, stream=False).data
        self._positions = {row_id: at for at, row_id in enumerate(self._table["id"].to_pylist())}

    def task(self, scorer: Scorer) -> Task:
        manifest = self._built.manifest
        samples = [
            Sample(
                choice_prompt(row) if "choices" in row else "(spoken)",
                choices=row.get("choices"),
                target=row.get("answer") or row.get("reference") or row.get("references") or "",
                id=row["id"],
                metadata={name: row[name] for name in _METADATA if name in row},
            )
            for row in self._rows
        ]
        return Task(
            MemoryDataset(samples, name=f"{manifest['name']}/{self._entry['name']}", location=self._location),
            solver=self._solver(),
            scorer=scorer,
            version=manifest["version"],
            metadata={"content_sha256": manifest["content_sha256"]},
        )

    def _solver(self) -> Solver:
        @solver
        def listen() -> Solver:
            async def solve(state: TaskState, generate: Generate) -> TaskState:
                (row,) = self._table.slice(self._positions[state.sample_id], 1).to_pylist()
                query = query_of(row, self._kind)
                state.messages = [_message(message) for message in query.messages]
                if not query.tools:
                    return await generate(state)
                # Inspect's own `generate` would try to run the calls.
                state.output = await get_model().generate(state.messages, [ToolInfo(**tool) for tool in query.tools])
                state.messages.append(state.output.message)
                if calls := state.output.message.tool_calls:
                    state.store.set(_PREDICTION, query.calls_text((call.function, call.arguments) for call in calls))
                return state

            return solve

        return listen()

    def scorer(self, judge: str | None, run_code: bool) -> Scorer:
        options = ScoreOptions(judge=judge, run_code=run_code)
        blank = unanswered_replies(self._built, self._entry, self._rows, options.reply_audio())
        by_id = {reply.row["id"]: reply for reply in blank}
        context = scoring_context(self._built, blank, options, options.open_judge())

        async def score(state: TaskState, target: Target) -> Score:
            text = state.store.get(_PREDICTION, state.output.completion)
            reply = replace(by_id[str(state.sample_id)], prediction=Prediction(text))
            (marked,), notes = await asyncio.to_thread(mark_replies, [reply], replace(context, replies=[reply]))
            counts = {
                metric: list(map(float, own)) for metric, own in marked.counts.items() if has_metric(marked, metric)
            }
            explanation = " ".join([*marked.reasons.values(), *notes])
            return Score(value=_figures([counts]), answer=text, explanation=explanation, metadata={"counts": counts})

        return score


def pooled_figures(scores: Sequence[SampleScore]) -> dict[str, float]:
    """With `unscored`, the number of samples that no metric reached."""
    counts = [(each.score.metadata or {})["counts"] for each in scores]
    return {**_figures(counts), "unscored": sum(not own for own in counts)}


def _figures(counts: Sequence[dict[str, list[float]]]) -> dict[str, float]:
    found = {
        name: pooled((("", tuple(own[name])) for own in counts if name in own), METRICS[name].pool) for name in METRICS
    }
    return {name: estimate["value"] for name, estimate in found.items() if estimate}


def _message(message: Message) -> ChatMessage:
    if message.role == "user":
        return ChatMessageUser(content=[_content(part) for part in message.parts])
    kind = ChatMessageSystem if message.role == "system" else ChatMessageAssistant
    return kind(content="\n".join(map(str, message.parts)))


def _content(part: str | Attachment) -> Content:
    if isinstance(part, str):
        return ContentText(text=part)
    data = base64.b64encode(part.content).decode()
    if part.kind == "image":
        with Image.open(io.BytesIO(part.content)) as image:
            return ContentImage(image=f"data:{image.get_format_mimetype()};base64,{data}")
    return ContentAudio(audio=f"data:audio/wav;base64,{data}", format="wav")
