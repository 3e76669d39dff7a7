"""Speak: an utterance's audio, from an engine, a recording or the folder of paid takes."""

from __future__ import annotations

from dataclasses import astuple

import numpy as np

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.cache import Entry
from speechgrid.core.digests import digest
from speechgrid.core.records import Word
from speechgrid.inputs.audio_files import read_audio, trim_silence
from speechgrid.pipeline.jobs import BuildContext, TakeJob
from speechgrid.pipeline.paid_takes import is_paid, take_request
from speechgrid.voices.registry import open_engine
from speechgrid.voices.takes import TakeStore


def spoken(context: BuildContext, job: TakeJob, attempt: int) -> Speech:
    """At the utterance's own rate. Only a local engine gives another rendition for another attempt."""
    utterance = job.utterance
    if utterance.file:
        return Speech(trim_silence(read_audio(utterance.file)))
    if is_paid(utterance):
        return TakeStore(context.paid_takes).load(take_request(utterance, job.rendition))
    key = digest(job.speech_key, attempt)
    if entry := context.cache.get("speech", key):
        audio = Audio(np.frombuffer(entry.payload, dtype="<f4"), entry.facts["rate_hz"])
        return Speech(audio, tuple(Word(*word) for word in entry.facts["words"]))
    engine = open_engine(utterance.voice.engine, context.models)
    directions = take_request(utterance).worded_directions()
    said = (utterance.voice, utterance.marked_text, utterance.language)
    speech = engine.speak(*said, attempt=attempt, directions=directions)
    facts = {"rate_hz": speech.audio.rate_hz, "words": [astuple(word) for word in speech.words]}
    context.cache.put("speech", key, Entry(facts, speech.audio.samples.astype("<f4").tobytes()))
    return speech
