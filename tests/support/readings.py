"""Spoken replies that obey a request: real voices, with our edits laid on another rendition than the plain one."""

import functools
from dataclasses import replace

import numpy as np
import yaml

from speechgrid.checks.requests import request_ranges
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.edits import EDITS
from speechgrid.core.paths import data_path
from speechgrid.evaluate.sentences import reading_prompts, sentence_of
from speechgrid.styles.combinations import combination_problem
from speechgrid.styles.finishing import faded
from speechgrid.styles.render import Styler
from speechgrid.voices.registry import describe_voice, open_engine

RATE_HZ, LOUDNESS_LUFS = 24000, -28
VOICES = {"en": "piper/en_US-john-medium", "zh": "kokoro/zf_xiaoxiao"}
_engine = functools.cache(open_engine)


def spoken_replies(row, models, *, voice=None, text=None):
    """An obeying reply and a plain reading, as Audio, for a row of a conversation, pairwise or `clips` config.

        for row in BuiltDataset.open(folder).rows("control"):
            obeys, plain = spoken_replies(row, ModelStore.open())
            (out / f"{row['id']}.wav").write_bytes(obeys.encode("wav"))

    Give `obeys` as the prediction's `audio`. `plain` is its `plain_audio`, and also the `audio` of a system that
    ignores every request. `speechparaling` needs no `plain_audio`, as its plain requests are rows of their own.

    Both say `text`: by default the sentence that a `speechparaling` row asks for, or else the row's own words.
    `voice` is by default that of the row's language in VOICES. Only the requests that compliance measures without a
    classifier are obeyed, and a pause or a stress only if `text` has its word.
    """
    asked = row.get("text") or row.get("prompt") or row["turns"][-1]["text"]
    clip, catalogue = ClipRecord.from_row(row, id=row["id"], text=asked), bundled_catalogue()
    text = text or sentence_of(clip, _speechparaling_prompts(), catalogue) or asked
    plain, other = (rendition(voice or VOICES[clip.language], text, clip.language, n, models) for n in (0, 1))
    possible = [each for each in clip.requested if request_ranges(each, catalogue) and (each.word or "") in text]
    return obeying(other, possible), obeying(plain, ())


@functools.cache
def _speechparaling_prompts():
    return reading_prompts(yaml.safe_load(data_path("recipes", "speechparaling.yaml").read_bytes()))


@functools.lru_cache(maxsize=16)
def rendition(voice_id, text, language, attempt, models):
    voice = describe_voice(voice_id)
    engine = _engine(voice.engine, models)
    engine.prepare(voice)
    speech = engine.speak(voice, text, language, attempt=attempt)
    return Styler(Speech(speech.audio.resampled(RATE_HZ), speech.words), language)


def obeying(styler, requests, loudness_lufs=LOUDNESS_LUFS):
    """Of two edits that clash, a physical one is kept before a simulated one."""
    word = next((request.word for request in requests if request.word), None)

    def render(attributes):
        kept = []
        for attribute in sorted(attributes, key=lambda each: (each.check != "contrast", each.dimension != "volume")):
            if attribute.edit.keys() - {"event_db"} and not combination_problem([*kept, attribute]):
                kept.append(attribute)
        return styler.render(kept, seed=1, loudness_lufs=loudness_lufs, word=word)

    steady = [_attribute(request.id) for request in requests if not request.to]
    if (change := next((request for request in requests if request.to), None)) is None:
        return render(steady).audio
    # Each word is cut from a take that is edited as far as the change has come by then.
    words = render(steady).words
    lengths_s = np.array([each.end_s - each.start_s for each in words])
    shares = np.cumsum(lengths_s) - lengths_s / 2
    shares = (shares - shares[0]) / (shares[-1] - shares[0])
    shares = shares.round() if change.transition == "sudden" else shares
    pieces = []
    for share in dict.fromkeys(shares):
        take = render([*steady, _between(_attribute(change.id), _attribute(change.to), float(share))])
        cuts_s = [0, *(each.start_s for each in take.words[1:]), take.audio.duration_s]
        own = np.flatnonzero(shares == share)
        pieces.append(faded(take.audio.between(cuts_s[own[0]], cuts_s[own[-1] + 1]), 0.002).samples)
    return Audio(np.concatenate(pieces), take.audio.rate_hz)


def _attribute(attribute_id):
    return bundled_catalogue()["stress.word" if attribute_id.startswith("stress.") else attribute_id]


def _between(start, end, share):
    nearest = end if share >= 0.5 else start
    if "whisper" in {**start.edit, **end.edit}:
        return nearest
    edit = {key: value for key, value in nearest.edit.items() if key != "vary"}
    for key in {**start.edit, **end.edit}:
        if key != "vary" and EDITS[key].limits and EDITS[key].default is not None:
            first, last = (each.edit.get(key, EDITS[key].default) for each in (start, end))
            edit[key] = first + share * (last - first)
    return replace(nearest, edit=edit)
