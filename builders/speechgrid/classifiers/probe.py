"""`examples:DATASET`: a linear classifier on Whisper's encoder, fitted to labelled recordings."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from speechgrid.classifiers.accuracy import Trial, class_accuracies
from speechgrid.classifiers.classifier import Classifier
from speechgrid.classifiers.encoder import Encoder
from speechgrid.classifiers.examples import Example
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio, Samples
from speechgrid.core.cache import Cache
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.whisper.conversion import whisper_file
from speechgrid.whisper.layers import EncoderLayers
from speechgrid.whisper.log_mel import RATE_HZ, on_one_thread

VERSION = 1
_DEPTH = 4  # Of six. The later layers attend to the words.
_FOLDS = 12
_SHRINKAGE = 1.0  # Beside the features' variance of 1.


@dataclass(frozen=True)
class _Discriminant:
    classes: Sequence[str]
    weights: Samples
    offsets: Samples

    def names(self, features: Samples) -> str:
        return self.classes[int(np.argmax(features @ self.weights + self.offsets))]


class Probe(Classifier):
    """One discriminant for each fold of the examples' speakers or sources, fitted to the other folds.

    A take goes to the one that lacks the most similar example. So a take that is itself among the examples is not
    known by heart, and the stated accuracy is that of the very models that judge.
    """

    held_out = True

    def __init__(self, encoder: Encoder, examples: Iterable[Example]) -> None:
        spec = encoder.spec
        self.name, self.tested_on, self.encoder = str(spec), spec.name, encoder
        # In an order of their own, so that neither file names nor the order of rows sway the fit.
        rows = sorted({(e.label, e.source, encoder.vector(e.audio).tobytes()) for e in examples})
        labels, sources = [row[0] for row in rows], [row[1] for row in rows]
        self.classes = set(labels)
        if len(self.classes) < 2 or len(set(sources)) < 2:
            raise InputError(f"{spec} needs at least two labels, and two speakers or sources. Add recordings.")
        self.fingerprint = digest(
            encoder.fingerprint, labels, sources, [hashlib.sha256(r[2]).hexdigest() for r in rows]
        )
        features = np.stack([np.frombuffer(row[2], "<f4") for row in rows])
        self._mean, self._spread = features.mean(axis=0), features.std(axis=0) + 1e-9
        features = (features - self._mean) / self._spread
        self._directions = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9)
        fold_of = {source: place % _FOLDS for place, source in enumerate(dict.fromkeys(sources))}
        self._folds = np.array([fold_of[source] for source in sources])
        with on_one_thread():
            others = (self._folds != fold for fold in range(self._folds.max() + 1))
            self._models = [_fitted(features[chosen], np.array(labels)[chosen]) for chosen in others]
            named = [self._models[fold].names(row) for fold, row in zip(self._folds, features, strict=True)]
        self.accuracy = class_accuracies(map(Trial, labels, sources, named))

    def names(self, audio: Audio, dimension: str) -> str:
        features = (self.encoder.vector(audio) - self._mean) / self._spread
        with on_one_thread():
            return self._models[self._folds[np.argmax(self._directions @ features)]].names(features)


def whisper_encoder(spec: Spec, models: ModelStore) -> Encoder:
    weights = whisper_file("base", "model.safetensors", models)
    layers = EncoderLayers(weights, _DEPTH)

    def pooled(audio: Audio) -> Samples:
        """The mean and the spread over time of each layer's unit-length frames."""
        states = layers.states(audio.resampled(RATE_HZ))
        states /= np.linalg.norm(states, axis=2, keepdims=True)
        return np.concatenate([states.mean(axis=1), states.std(axis=1)], axis=None)

    return Encoder(spec, digest(VERSION, models.checksum(weights)), Cache(models.cache), pooled)


def _fitted(features: Samples, labels: np.ndarray) -> _Discriminant:
    """Linear discriminant analysis with shrinkage and equal priors.

    It is solved among the examples (Woodbury's identity). scikit-learn solves it among the 5,120 features, which
    takes many seconds for each fold.
    """
    classes, places = np.unique(labels, return_inverse=True)
    means = np.stack([features[places == place].mean(axis=0) for place in range(len(classes))])
    within = features - means[places]
    gram = within @ within.T + len(within) * _SHRINKAGE * np.eye(len(within), dtype=np.float32)
    weights = means.T - within.T @ np.linalg.solve(gram, within @ means.T)
    return _Discriminant(classes.tolist(), weights, -(means * weights.T).sum(axis=1) / 2)
