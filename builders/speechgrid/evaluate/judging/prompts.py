"""Fills in the prompts of data_raw/judge/, and reads the judge's verdict from its answer.

A prompt's tags and its verdict line carry a code, which is a hash of all that the judge is shown. A reply cannot
hold its own hash, so it can neither close its block nor write a verdict for the judge to quote.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from speechgrid.core.digests import digest
from speechgrid.core.paths import bundled_yaml
from speechgrid.evaluate.judging.shown_replies import Recording, ShownReply
from speechgrid.text.reply_text import without_thinking

if TYPE_CHECKING:
    import jinja2

MAX_TEXT_CHARS = 8_000
ONE_TO_FIVE = ("1", "2", "3", "4", "5")
_CODE_CHARS = 12

Verdict = Mapping[str, str]


@dataclass(frozen=True)
class Question:
    """A prompt filled in for one row. `grades` has the values that each part of the verdict may take, in lower case."""

    prompt: str
    version: int
    row_id: str
    code: str
    instructions: str
    case: str
    recordings: Sequence[Recording]
    grades: Mapping[str, Sequence[str]]

    @property
    def passages(self) -> list[str]:
        """The case's text before, between and after its recordings."""
        return self.case.split(f"<recording-{self.code}/>")

    def verdict_in(self, answer: str) -> Verdict | None:
        """None unless the answer has a whole verdict with this question's code, and no other that differs from it."""
        found = self._verdicts(without_thinking(answer))
        return found[0] if found and all(verdict == found[0] for verdict in found) else None

    def _verdicts(self, text: str) -> list[Verdict]:
        verdicts: list[Verdict] = []
        for line in re.findall(rf"verdict-{self.code}:?(.*)", re.sub("[*`]", "", text.lower())):
            cells = re.sub(r"\s*=\s*", "=", re.sub("[,;]", " ", line)).rstrip(". \r").split()
            verdict = {name: value for name, _, value in (cell.partition("=") for cell in cells)}
            is_whole = len(cells) == len(self.grades) and verdict.keys() == self.grades.keys()
            if is_whole and all(value in self.grades[name] for name, value in verdict.items()):
                verdicts.append(verdict)
        return verdicts


def question(
    prompt: str, row_id: str, replies: Sequence[ShownReply], grades: Mapping[str, Sequence[str]], /, **values: Any
) -> Question:
    """`prompt` names a file of data_raw/judge/, and `values` are what else its templates use."""
    recordings = [reply.recording for reply in replies if reply.recording]

    def filled(part: str, code: str) -> str:
        return _template(prompt, part).render(values, replies=replies, grades=grades, code=code).strip()

    instructions = filled("instructions", "")
    code = digest(instructions, filled("case", ""), recordings)[:_CODE_CHARS]
    version = bundled_yaml("judge", f"{prompt}.yaml")["version"]
    return Question(prompt, version, row_id, code, instructions, filled("case", code), recordings, grades)


def share(grade: str) -> float:
    """A grade from 1 to 5, as 0 to 1."""
    return ONE_TO_FIVE.index(grade) / (len(ONE_TO_FIVE) - 1)


@functools.cache
def _template(prompt: str, part: str) -> jinja2.Template:
    return _environment().from_string(bundled_yaml("judge", f"{prompt}.yaml")[part])


@functools.cache
def _environment() -> jinja2.Environment:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.DictLoader(bundled_yaml("judge", "shared.yaml")),
        undefined=jinja2.StrictUndefined,
        finalize=_as_material,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def _as_material(value: object) -> str:
    """Without `<`, a text holds no tag of ours, nor a token such as `<|im_end|>` that ends the turn in a server."""
    text = str(value).encode(errors="replace").decode()
    if len(text) > MAX_TEXT_CHARS:  # An answer is often at the end, so both ends stay.
        text = f"{text[: MAX_TEXT_CHARS // 2]}\n[...]\n{text[-MAX_TEXT_CHARS // 2 :]}"
    return text.replace("<", "&lt;")
