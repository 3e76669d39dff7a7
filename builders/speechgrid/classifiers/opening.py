"""Makes classifiers ready: each is fitted or loaded, and tested on real recordings."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from tqdm import tqdm

from speechgrid.classifiers.classifier import Classifier
from speechgrid.classifiers.examples import Example, Examples, open_examples
from speechgrid.classifiers.hub_model import HubModel
from speechgrid.classifiers.probe import Probe
from speechgrid.classifiers.specs import Spec
from speechgrid.core.catalogue import Catalogue
from speechgrid.core.models import ModelStore


def open_classifiers(
    specs: Sequence[Spec],
    catalogue: Catalogue,
    models: ModelStore,
    own: Callable[[], Iterator[Example]],
    *,
    progress: bool,
) -> list[Classifier]:
    """An `hf` model is tested on the examples that are given beside it, or else on a dataset's `own`."""

    def tracked(spec: Spec, *sets: Examples) -> Iterator[Example]:
        every = itertools.chain.from_iterable(examples.read() for examples in sets)
        yield from tqdm(every, str(spec), unit=" examples", leave=False, disable=None if progress else True)

    examples = {spec: open_examples(spec, catalogue, models.cache) for spec in specs if spec.kind == "examples"}
    hub_models = {spec: HubModel(spec, catalogue, models) for spec in specs if spec.kind == "hf"}
    tests = list(examples.values()) or [Examples("this dataset's own recordings", own)]
    for spec, model in hub_models.items():
        model.test(tracked(spec, *tests), " and ".join(each.name for each in tests))
    return [hub_models.get(spec) or Probe(spec, tracked(spec, examples[spec]), models) for spec in specs]
