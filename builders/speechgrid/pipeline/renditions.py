"""Asks a paid engine for a directed take again, until a classifier recognises one."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from speechgrid.classifiers.classifier import Classifier
from speechgrid.core.clips import Label
from speechgrid.core.messages import counted
from speechgrid.core.records import Scene
from speechgrid.pipeline.jobs import Keys
from speechgrid.pipeline.paid_takes import is_paid, take_request
from speechgrid.pipeline.recognising import Recogniser
from speechgrid.planning.records import Clip, Part, Plan, Utterance
from speechgrid.voices.takes import TakeStore


@dataclass
class Choice:
    """`keys` are those of the renditions to keep. `retaken` has the labels for which one is not the first."""

    keys: Keys
    retaken: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    def took_part(self, classifier: Classifier) -> bool:
        return any(map(classifier.counts_for, self.retaken))


def choose_renditions(plan: Plan, keys: Keys, recogniser: Recogniser, requests_left: int | None) -> Choice:
    """The first rendition that is recognised, or else the very first. Every take is asked once before any twice."""
    if plan.recipe.values.get("renditions", 1) == 1:
        return Choice(keys)
    trials = dict(_trials(plan, recogniser))
    if not trials:
        return Choice(keys, warnings=["`renditions` does nothing, as no classifier can vouch for a directed take."])
    store = TakeStore(plan.recipe.takes_folder)
    chosen: dict[Utterance, tuple[int, str]] = {}
    wanted, unaffordable, repeated = _unrecognised(trials, trials, keys, recogniser), 0, 0
    for rendition in range(1, plan.recipe.values["renditions"]):
        requests = {utterance: take_request(utterance, rendition) for utterance in wanted}
        missing = store.missing(requests.values())
        bought = missing[:requests_left]
        store.fetch(bought, keys.context.models)
        requests_left = None if requests_left is None else requests_left - len(bought)
        unaffordable += len(missing) - len(bought)
        lacking = {request.key for request in missing[len(bought) :]}
        sums = {u: store.checksum(request) for u, request in requests.items() if request.key not in lacking}
        # An engine that repeats itself will do so again, at the same price.
        new = {u: (rendition, found) for u, found in sums.items() if found != store.checksum(take_request(u))}
        repeated += len(sums) - len(new)
        wanted = _unrecognised(new, trials, keys.with_renditions(new), recogniser)
        chosen |= {utterance: new[utterance] for utterance in new.keys() - set(wanted)}
    warnings = [
        f"{counted(count, 'unrecognised take')} could not be asked for again: {reason}."
        for count, reason in ((unaffordable, "--max-requests was reached"), (repeated, "the engine repeats itself"))
        if count
    ]
    retaken = {label_id for utterance in chosen for label_id in trials[utterance].label_ids}
    return Choice(keys.with_renditions(chosen), retaken, warnings)


def _trials(plan: Plan, recogniser: Recogniser) -> Iterator[tuple[Utterance, Clip]]:
    """Each directed paid utterance as a clip by itself, with the labels that a classifier can vouch for."""
    for clip in plan.clips:
        for utterance in (part.utterance for part in clip.parts if is_paid(part.utterance)):
            vouched = [a.id for a in utterance.performed if any(c.counts_for(a.id) for c in recogniser.classifiers)]
            labels = tuple(Label(attribute_id, "prompted") for attribute_id in vouched)
            if labels:
                alone = replace(clip, parts=(Part(utterance),), text=utterance.text, scene_spec=Scene(), sound=None)
                yield utterance, replace(alone, id=take_request(utterance).key, labels=labels)


def _unrecognised(
    utterances: Collection[Utterance], trials: dict[Utterance, Clip], keys: Keys, recogniser: Recogniser
) -> list[Utterance]:
    """A rendition that fails its checks is not recognised either."""
    namings = recogniser.namings([trials[utterance] for utterance in utterances], keys)
    recognised = {
        (i, n.label) for by_clip in namings.values() for i, own in by_clip.items() for n in own if n.recognised
    }
    return [u for u in utterances if not all((trials[u].id, label) in recognised for label in trials[u].labels)]
