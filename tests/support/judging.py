"""Judges and replies for the tests of judging."""

import json
from dataclasses import replace

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.clips import Label
from speechgrid.evaluate.judging.judge import Judge
from speechgrid.evaluate.judging.verdict_files import FILE_NAME
from speechgrid.evaluate.predictions import Prediction
from support.replies import REPLY_AUDIO, context_of, reply_to

REFERENCE = "Add unsalted stock, then more rice."
SAD = [{"id": "emotion.sad", "to": None, "transition": None, "word": None}]


def judge_in(*folders, model="openai/judge", hears=False, jobs=1):
    return Judge(model, folders, REPLY_AUDIO.models, hears=hears, jobs=jobs, progress=False)


def open_reply(prediction, *, labels=(), snr_db=None, **columns):
    reply = reply_to(prediction, **{"references": [REFERENCE], **columns})
    return replace(reply, clip=replace(reply.clip, labels=tuple(Label(i, "edited") for i in labels), snr_db=snr_db))


def spoken(path, text, *, hertz=220, level=0.1, duration_s=0.25, rate_hz=16_000):
    """The stand-in judges cannot hear, so a tone will do."""
    times_s = np.arange(round(duration_s * rate_hz)) / rate_hz
    path.write_bytes(Audio(level * np.sin(2 * np.pi * hertz * times_s), rate_hz).encode("wav"))
    return Prediction(text, path)


def graded(scorer, judge, *replies):
    """Each reply's figures, or None, and the scorer's notes."""
    scorer = scorer(context_of(*replies, judge=judge))
    marks = scorer.mark_all(replies)
    return [mark and {name: count / of for name, (count, of) in mark.counts.items()} for mark in marks], scorer.notes


def saved_in(folder):
    return [json.loads(line) for line in (folder / FILE_NAME).read_bytes().splitlines()]
