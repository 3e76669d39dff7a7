import json

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.models import ModelStore
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import ReplyAudio
from speechgrid.evaluate.scorers.scorer import ScoringContext

REPLY_AUDIO = ReplyAudio(ModelStore.open())


def reply_to(prediction, *, question="What is it?", metadata=None, scorers=None, kind="conversation", **columns):
    """A reply to a made-up row. `prediction` is text, a Prediction or None."""
    row = {
        **{name: name for name in ("id", "task", "clip_id", "group_id", "script_id")},
        **{"language": "en", "system_prompt": None, "requested": [], "references": [], "rubric": None},
        "turns": [{"role": "user", "text": question, "clip_id": "clip_id"}],
        "metadata": json.dumps(metadata or {}),
        **columns,
    }
    clip = ClipRecord(id=row["clip_id"], text=question, language=row["language"], script_id=row["script_id"])
    prediction = Prediction(prediction) if isinstance(prediction, str) else prediction
    return Reply("config", kind, row, clip, prediction, REPLY_AUDIO, scorers and frozenset(scorers))


def context_of(*replies, **options):
    return ScoringContext(replies, REPLY_AUDIO, bundled_catalogue(), **options)


def marked(scorer, reply, **options):
    return scorer(context_of(reply, **options)).mark(reply)
