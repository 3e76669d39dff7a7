"""`hf:ORG/NAME`: an audio classifier that transformers runs."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from speechgrid.classifiers.accuracy import NOTHING, Trial, class_accuracies
from speechgrid.classifiers.classifier import Classifier, class_id
from speechgrid.classifiers.encoder import Encoder
from speechgrid.classifiers.examples import Example
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio, Samples
from speechgrid.core.cache import Cache
from speechgrid.core.catalogue import Catalogue
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, ServiceError, SetupError
from speechgrid.core.hub_errors import reason
from speechgrid.core.models import ModelStore

# AudioSet's models hear several things at once, though their configuration seldom says so.
_TAGGER_CLASSES = 100
_TAGS = 5
_SHORTEST_S = 0.5


class HubModel(Classifier):
    held_out = False

    def __init__(self, spec: Spec, catalogue: Catalogue, models: ModelStore) -> None:
        self.encoder, config = hub_encoder(spec, models)
        self.name, self.fingerprint = str(spec), self.encoder.fingerprint
        self._ids = [class_id(config.id2label[index], catalogue) for index in range(config.num_labels)]
        self._is_tagger = config.problem_type == "multi_label_classification" or len(self._ids) >= _TAGGER_CLASSES
        self.classes = set(self._ids)
        if not any(found in catalogue for found in self.classes):
            raise InputError(
                f"the catalogue knows none of the classes of {spec}: {', '.join(self._ids[:8])}. "
                "Name them in the model's `id2label`, or list them under an attribute's `classes`."
            )

    def test(self, examples: Iterable[Example], name: str) -> None:
        trials = (
            Trial(example.label, example.source, self.names(example.audio, example.label.partition(".")[0]))
            for example in examples
            if example.label in self.classes
        )
        self.accuracy, self.tested_on = class_accuracies(trials), name

    def names(self, audio: Audio, dimension: str) -> str:
        scores = self.encoder.vector(audio)
        ranked = [self._ids[index] for index in np.argsort(-scores, kind="stable")]
        if not self._is_tagger:
            return ranked[0]
        # Among a few classes, the top five would hold nearly all of them.
        tags = ranked[: min(_TAGS, max(1, len(ranked) // _TAGS))]
        return next((tag for tag in tags if tag.startswith(f"{dimension}.")), NOTHING)


def hub_encoder(spec: Spec, models: ModelStore) -> tuple[Encoder, Any]:
    """It gives each class's score. The model's configuration, which comes with it, names the classes."""
    extractor, model = _load(spec)
    fingerprint = _fingerprint(extractor, model)
    try:
        model.to(models.device)
    except (AssertionError, RuntimeError) as error:
        raise SetupError(f"torch cannot run {spec} on the GPU: {reason(error)} Use --device cpu.") from error

    def scores(audio: Audio) -> Samples:
        import torch

        rate_hz = extractor.sampling_rate
        samples = audio.resampled(rate_hz).samples
        samples = np.pad(samples, (0, max(0, round(_SHORTEST_S * rate_hz) - len(samples))))
        inputs = extractor(samples, sampling_rate=rate_hz, return_tensors="pt").to(model.device)
        with torch.inference_mode():
            return model(**inputs).logits[0].cpu().numpy()

    return Encoder(spec, fingerprint, Cache(models.cache), scores), model.config


def _load(spec: Spec) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401
        from transformers import AutoFeatureExtractor, AutoModelForAudioClassification
    except ImportError as error:
        fix = 'Use examples:DATASET, or in the checkout run: pip install ".[classifiers]"'
        raise SetupError(f"{spec} needs transformers and torch. {fix}") from error
    repo, _, revision = (spec.source, "", "") if isinstance(spec.source, Path) else spec.source.partition("@")
    # A recipe can name any repository, so none of a repository's own code is run.
    options = {"revision": revision or "main", "trust_remote_code": False}
    try:
        extractor = AutoFeatureExtractor.from_pretrained(repo, **options)
        model, loading = AutoModelForAudioClassification.from_pretrained(repo, output_loading_info=True, **options)
    except Exception as error:  # transformers raises its own, the Hub client's and torch's errors.
        is_local = isinstance(spec.source, Path) or not isinstance(error, OSError)
        raise (InputError if is_local else ServiceError)(
            f"{spec} does not load as an audio classifier: {reason(error)}"
        ) from error
    if missing := sorted(key for key in loading["missing_keys"] if not key.endswith("masked_spec_embed")):
        raise InputError(f"{spec} has no weights for {missing[0]}, so it would answer at random. Choose another model.")
    return extractor, model.float().eval()


def _fingerprint(extractor: Any, model: Any) -> str:
    weights = hashlib.sha256()
    for name, tensor in sorted(model.state_dict().items()):
        if not name.endswith("masked_spec_embed"):  # Only training uses it, and it is drawn anew if it was not saved.
            weights.update(tensor.numpy().tobytes())
    return digest(weights.hexdigest(), extractor.to_json_string(), sorted(model.config.id2label.items()))
