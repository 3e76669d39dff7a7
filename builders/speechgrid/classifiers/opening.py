"""Makes classifiers ready: each is fitted or loaded, and tested on real recordings."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from tqdm import tqdm

from speechgrid.classifiers.classifier import Classifier
from speechgrid.classifiers.encoder import EncodeAhead, Encoder
from speechgrid.classifiers.examples import Example, Examples, open_examples
from speechgrid.classifiers.hub_model import HubModel, hub_encoder
from speechgrid.classifiers.probe import Probe, whisper_encoder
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
    encode_ahead: EncodeAhead = lambda encoder, audio: None,
) -> list[Classifier]:
    """An `hf` model is tested on the examples that are given beside it, or else on a dataset's `own`."""

    def tracked(spec: Spec, *sets: Examples) -> Iterator[Example]:
        every = itertools.chain.from_iterable(examples.read() for examples in sets)
        yield from tqdm(every, str(spec), unit=" examples", leave=False, disable=None if progress else True)

    examples = {spec: open_examples(spec, catalogue, models.cache) for spec in specs if spec.kind == "examples"}
    hub_models = {spec: HubModel(spec, catalogue, models) for spec in specs if spec.kind == "hf"}
    tests = list(examples.values()) or [Examples("this dataset's own recordings", own)]
    for spec, model in hub_models.items():
        encode_ahead(model.encoder, (each.audio for each in tracked(spec, *tests) if each.label in model.classes))
        model.test(tracked(spec, *tests), " and ".join(each.name for each in tests))

    def fitted(spec: Spec) -> Probe:
        encoder = whisper_encoder(spec, models)
        encode_ahead(encoder, (each.audio for each in tracked(spec, examples[spec])))
        return Probe(encoder, tracked(spec, examples[spec]))

    return [hub_models.get(spec) or fitted(spec) for spec in specs]


def open_encoder(spec: Spec, models: ModelStore) -> Encoder:
    return hub_encoder(spec, models)[0] if spec.kind == "hf" else whisper_encoder(spec, models)
