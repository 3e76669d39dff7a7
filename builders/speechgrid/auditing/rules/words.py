"""Does a clip say its text?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from speechgrid.auditing.context import AuditContext, Loaded, grouped, ids, quoted, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.core.audio import Audio
from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.messages import counted, listed
from speechgrid.core.models import ModelStore
from speechgrid.core.records import CLEAN
from speechgrid.core.values import as_list
from speechgrid.corpora.cards import card_metadata
from speechgrid.inputs.spellings import language_code
from speechgrid.text.wording import error_counts
from speechgrid.whisper.transcriber import Transcriber, checkable

# Whisper needs larger models for other languages, which take several times as long.
_SAMPLED_IN_ENGLISH, _SAMPLED_IN_OTHERS = 40, 12
# Whisper mishears acted speech and lone words. It does not get most of a sentence wrong.
_MOST_CHARACTER_ERROR, _FEWEST_BYTES = 0.5, 12
_ENGLISH_WORDS = frozenset({"the", "and", "you", "of", "to", "is", "it", "that", "this", "with", "are", "we", "my"})


def wrong_words(audit: AuditContext) -> Iterator[Finding]:
    dry = [clip for clip in audit.audible if clip.text and clip.scene == CLEAN]
    if dry and not audit.transcribe:
        yield Finding("note", f"The words of {len(dry):,} dry clips were not checked. Run without --no-transcribe.")
        return
    usual = _usual_language(audit)
    codes = {name: _code(name) if name else usual for name in {clip.language for clip in dry}}
    if unjudged := [clip for clip in dry if not checkable(codes[clip.language])]:
        names = listed(sorted(clip.language or "no `language` given" for clip in unjudged))
        yield Finding("note", f"Whisper cannot judge the words of {counted(len(unjudged), 'clip')}: {names}.")
    judged = [clip for clip in dry if checkable(codes[clip.language])]
    chosen = [
        clip
        for english, clips in grouped(judged, lambda clip: codes[clip.language] == "en").items()
        for clip in audit.sample(
            clips,
            _SAMPLED_IN_ENGLISH if english else _SAMPLED_IN_OTHERS,
            lambda c: c.text,
            lambda c: (c.style, c.voice),
        )
    ]
    if not chosen:
        return
    transcriber = Transcriber(ModelStore.open(audit.models, audit.cache))
    try:
        for language in sorted({codes[clip.language] for clip in chosen}):
            transcriber.prepare(language)
    except ServiceError as error:
        yield Finding("warning", f"The words of {counted(len(judged), 'clip')} were not checked. {error}")
        return
    misheard: dict[ClipRecord, tuple[bool, str]] = {}
    for [take] in audit.loaded([[clip] for clip in chosen], "Words"):
        if found := _misheard(transcriber, take, codes[take.clip.language]):
            misheard[take.clip] = found
    for sure, clips in grouped(misheard, lambda clip: misheard[clip][0]).items():
        details = listed((f"{clip.id} {misheard[clip][1]}" for clip in clips), "; ")
        share = f"{len(clips):,} of {counted(len(chosen), 'clip')}"
        if sure:
            yield Finding(
                "error", f"The words are wrong in {share}: {details}. Correct the text or the audio.", ids(clips)
            )
        else:
            yield Finding("warning", f"Whisper doubts some words in {share}: {details}. Listen to them.", ids(clips))
    yield from sampled(len(chosen), len(judged), "dry clips")


def _code(name: str) -> str:
    try:
        return language_code(name)
    except InputError:
        return ""


def _usual_language(audit: AuditContext) -> str:
    """For rows that name none: the card's only language, or English or Chinese if the texts plainly are."""
    stated = as_list(card_metadata(audit.corpus.card).get("language") or [])
    if len(stated) == 1:
        return _code(str(stated[0]))
    texts = {clip.text.casefold() for clip in audit.corpus.clips if not clip.language}
    kinds = Counter(
        "zh" if re.search("[\u4e00-\u9fff]", text) and not re.search("[\u3040-\u30ff]", text)
        else "en" if _ENGLISH_WORDS & set(re.findall(r"\w+", text))
        else ""
        for text in texts
    )  # fmt: skip
    return kinds.most_common(1)[0][0] if kinds else ""


def _parts(take: Loaded) -> list[tuple[Audio, str]]:
    """A clip's segments are heard one by one, provided that they add up to its text."""
    try:
        parts = [(take.audio.between(part["start_s"], part["end_s"]), part["text"]) for part in take.row["segments"]]
        whole = "".join("".join(text for _, text in parts).split()) == "".join(take.clip.text.split())
    except (KeyError, TypeError, ValueError):
        whole = False
    return parts if whole else [(take.audio, take.clip.text)]


def _misheard(transcriber: Transcriber, take: Loaded, language: str) -> tuple[bool, str] | None:
    """Whether the fault is beyond doubt, and what was heard."""
    for audio, text in _parts(take):
        [verdict] = transcriber.confirm([audio], [text], language)
        if not verdict.confirmed:
            errors, length = error_counts(text, verdict.heard or "", language, unit="character")
            mostly_wrong = len(text.encode()) >= _FEWEST_BYTES and errors > _MOST_CHARACTER_ERROR * length
            sure = mostly_wrong or take.row.get("words_check") == "confirmed"
            return sure, f"has {quoted(text)} and Whisper heard {quoted(verdict.heard or '')}"
    return None
