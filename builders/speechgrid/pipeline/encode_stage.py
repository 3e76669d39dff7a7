"""Classify: the workers run a classifier's model, and leave its vectors in the cache for the main process."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from speechgrid.classifiers.encoder import Encoder
from speechgrid.classifiers.opening import open_encoder
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio
from speechgrid.core.errors import SetupError
from speechgrid.core.models import ModelStore
from speechgrid.pipeline.executors import Workers

_STAGE = "speechgrid.pipeline.encode_stage:store_vector"
_JOBS_PER_BATCH = 4
_FEWEST_BATCHES = 8  # For less, starting the workers would take longer than the work.
_Job = tuple[str, Audio]


@dataclass(frozen=True)
class _Context:
    spec: Spec
    fingerprint: str
    models: ModelStore


def encode_ahead(workers: Workers, models: ModelStore, encoder: Encoder, audio: Iterable[Audio]) -> None:
    if not workers.are_elsewhere:
        return
    jobs = _lacking(encoder, audio)
    batches = iter(lambda: list(itertools.islice(jobs, _JOBS_PER_BATCH)), [])
    if len(first := list(itertools.islice(batches, _FEWEST_BATCHES))) < _FEWEST_BATCHES:
        return
    with workers.started():
        for _ in workers.run(
            _STAGE, _Context(encoder.spec, encoder.fingerprint, models), itertools.chain(first, batches)
        ):
            pass


def _lacking(encoder: Encoder, audio: Iterable[Audio]) -> Iterator[_Job]:
    seen = set()
    for key, heard in map(encoder.input_of, audio):
        if key not in seen and encoder.cache.get("classifiers", key) is None:
            seen.add(key)
            yield key, heard


def store_vector(context: _Context, job: _Job) -> None:
    _encoder(context).store(*job)


@functools.lru_cache(maxsize=1)
def _encoder(context: _Context) -> Encoder:
    encoder = open_encoder(context.spec, context.models)
    if encoder.fingerprint != context.fingerprint:
        raise SetupError(f"a worker has another model for {context.spec}. Give it the same files and libraries.")
    return encoder
