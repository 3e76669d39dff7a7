"""Tasks for Inspect, which finds this module through the package's `inspect_ai` entry point."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ContentAudio, ContentImage, ContentText
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, grouped, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from PIL import Image

from speechgrid.evaluate.choices import choice_prompt, media_in_order, read_choice

_METADATA = ("task", "attribute", "evidence", "language", "script_id", "group_id", "clip_id")


@task
def multiple_choice(dataset: str, config: str | None = None, split: str = "test", revision: str | None = None) -> Task:
    """A multiple-choice config of a built folder or of `org/name@revision`."""
    # Inspect imports every entry point when it starts, so the slow imports wait until the task is asked for.
    from speechgrid.corpora.built import BuiltDataset, split_shards
    from speechgrid.evaluate.loading import open_split

    built = BuiltDataset.open(dataset, revision)
    entry = built.config_of_kind(config, "multiple_choice")
    table = open_split(built, entry, split, split_shards(entry, split)[split], stream=False).data
    media = media_in_order(table.column_names)
    samples = [
        Sample(
            choice_prompt(row),
            choices=row["choices"],
            target=row["answer"],
            id=row["id"],
            metadata={name: row[name] for name in _METADATA},
        )
        for row in table.drop(media).to_pylist()
    ]
    positions = {sample.id: position for position, sample in enumerate(samples)}

    # The table is memory-mapped, so only the samples under way have their audio in memory.
    @solver
    def listen() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            (row,) = table.slice(positions[state.sample_id], 1).to_pylist()
            heard = [_content(name, row[name]) for name in media if row[name]]
            state.user_prompt.content = [*heard, ContentText(text=state.user_prompt.text)]
            return await generate(state)

        return solve

    return Task(
        MemoryDataset(samples, name=f"{built.manifest['name']}/{entry['name']}", location=dataset),
        solver=listen(),
        scorer=named_choice(),
        version=built.manifest["version"],
        metadata={"content_sha256": built.manifest["content_sha256"]},
    )


@scorer(
    metrics=[
        accuracy(),
        stderr(cluster="script_id"),
        grouped(accuracy(), "task", all=False, name_template="task_{group_name}"),
    ]
)
def named_choice() -> Scorer:
    """Reads a reply as `build-dataset score` does."""

    async def score(state: TaskState, target: Target) -> Score:
        letter = read_choice(state.output.completion, [choice.value for choice in state.choices])
        value = NOANSWER if letter is None else CORRECT if letter == target.text else INCORRECT
        return Score(value=value, answer=letter, explanation=state.output.completion)

    return score


def _content(column: str, cell: Mapping[str, Any]) -> ContentAudio | ContentImage:
    data = base64.b64encode(cell["bytes"]).decode()
    if column.startswith("image"):
        with Image.open(io.BytesIO(cell["bytes"])) as image:
            return ContentImage(image=f"data:{image.get_format_mimetype()};base64,{data}")
    return ContentAudio(audio=f"data:audio/wav;base64,{data}", format="wav")
