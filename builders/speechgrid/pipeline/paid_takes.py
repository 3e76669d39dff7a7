"""The audio that a plan must buy from remote engines. It is kept beside the recipe, never in the cache."""

from __future__ import annotations

from speechgrid.planning.records import Plan, Utterance
from speechgrid.voices.registry import engine_class
from speechgrid.voices.takes import TakeRequest, TakeStore


def is_paid(utterance: Utterance) -> bool:
    return utterance.file is None and engine_class(utterance.voice.engine).remote


def take_request(utterance: Utterance, rendition: int = 0) -> TakeRequest:
    said = (utterance.voice, utterance.marked_text, utterance.language)
    return TakeRequest(*said, utterance.performed, utterance.word, rendition)


def unpaid_requests(plan: Plan) -> list[TakeRequest]:
    """The requests that a build would make now."""
    requests = [take_request(utterance) for utterance in plan.utterances() if is_paid(utterance)]
    return TakeStore(plan.recipe.takes_folder).missing(requests) if requests else []
