"""`examples:DATASET` and `hf:ORG/NAME`, as a recipe or `--classifier` writes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.values import as_list
from speechgrid.corpora.locate import parse_reference
from speechgrid.inputs.recipe import Recipe
from speechgrid.scenes.library import OPEN_PACK


@dataclass(frozen=True)
class Spec:
    """`source` is a path if it is on disk, and text for a repository or the open pack."""

    kind: str
    source: str | Path

    @property
    def name(self) -> str:
        """With no local path, since it is published."""
        return self.source.name if isinstance(self.source, Path) else self.source

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}"


def parse_specs(given: Sequence[str] | str, recipe: Recipe | None = None) -> list[Spec]:
    """The recipe's classifiers, then those given. Raises InputError with all that are miswritten or missing."""
    specs: list[Spec] = []
    problems = Problems()
    if recipe and (own := recipe.values.get("classifiers")):
        for text in as_list(own):
            try:
                specs.append(_spec(text, recipe.folder_of("classifiers")))
            except InputError as error:
                problems.append(recipe.problem(str(error), "classifiers"))
    for text in [given] if isinstance(given, str) else given:
        with problems.collecting():
            specs.append(_spec(text, Path()))
    problems.raise_if_any()
    return list(dict.fromkeys(specs))


def _spec(text: str, folder: Path) -> Spec:
    kind, _, source = (part.strip() for part in text.partition(":"))
    if kind not in ("examples", "hf") or not source:
        raise InputError(Problem(f"a classifier is written examples:DATASET or hf:ORG/NAME, not {text!r}."))
    if (kind, source) == ("examples", OPEN_PACK):
        return Spec(kind, source)
    if (path := folder / Path(source.replace("\\", "/")).expanduser()).exists():
        return Spec(kind, path.resolve())
    if parse_reference(source):
        return Spec(kind, source)
    raise InputError(Problem(f"{text!r} names no folder. Check the path, or write ORG/NAME for the Hub."))
