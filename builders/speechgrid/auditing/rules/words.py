"""Does a clip say its text?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from speechgrid.auditing.context import AuditContext, Loaded, ids, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import ServiceError
from speechgrid.core.messages import counted, listed, quoted
from speechgrid.core.records import CLEAN
from speechgrid.core.values import as_list, grouped
from speechgrid.corpora.cards import card_metadata
from speechgrid.inputs.spellings import known_language
from speechgrid.whisper.transcriber import checkable

# Whisper needs larger models for other languages, which take several times as long.
_SAMPLED_IN_ENGLISH, _SAMPLED_IN_OTHERS = 40, 12
_REASON_CHARS = 160
_ENGLISH_WORDS = frozenset({"the", "and", "you", "of", "to", "is", "it", "that", "this", "with", "are", "we", "my"})


def wrong_words(audit: AuditContext) -> Iterator[Finding]:
    dry = [clip for clip in audit.audible if clip.text and clip.scene == CLEAN]
    if dry and not audit.transcribe:
        message = f"The words of {len(dry):,} dry clips were not checked. Run without --no-transcribe."
        yield Finding("note", message, clips=ids(dry))
        return
    usual = _usual_language(audit)
    codes = {name: (known_language(name) or "") if name else usual for name in {clip.language for clip in dry}}
    if unjudged := [clip for clip in dry if not checkable(codes[clip.language])]:
        names = sorted({clip.language or "no `language` given" for clip in unjudged})
        message = f"Whisper cannot judge the words of {counted(len(unjudged), 'clip')}: {listed(names)}."
        yield Finding("note", message, details=names, clips=ids(unjudged))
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
    try:
        for language in sorted({codes[clip.language] for clip in chosen}):
            audit.prepare("words", language)
    except ServiceError as error:
        message = f"The words of {counted(len(judged), 'clip')} were not checked. {error}"
        yield Finding("warning", message, clips=ids(judged))
        return
    misheard: dict[ClipRecord, tuple[bool, str]] = {}
    for [take] in audit.loaded([[clip] for clip in chosen], "Words"):
        if found := _misheard(audit, take, codes[take.clip.language]):
            misheard[take.clip] = found
    for sure, clips in grouped(misheard, lambda clip: misheard[clip][0]).items():
        details = [f"{clip.id} {misheard[clip][1]}" for clip in clips]
        share = f"{len(clips):,} of {counted(len(chosen), 'clip')}: {listed(details, '; ')}"
        if sure:
            message = f"The words are wrong in {share}. Correct the text or the audio."
        else:
            message = f"Whisper doubts some words in {share}. Listen to them."
        yield Finding("error" if sure else "warning", message, ids(clips), details=details)
    yield from sampled(len(chosen), len(judged), "dry clips", chosen)


def _usual_language(audit: AuditContext) -> str:
    """For rows that name none: the card's only language, or English or Chinese if the texts plainly are."""
    stated = as_list(card_metadata(audit.corpus.card).get("language") or [])
    if len(stated) == 1:
        return known_language(str(stated[0])) or ""
    texts = {clip.text.casefold() for clip in audit.corpus.clips if not clip.language}
    kinds = Counter(
        "zh" if re.search("[\u4e00-\u9fff]", text) and not re.search("[\u3040-\u30ff]", text)
        else "en" if _ENGLISH_WORDS & set(re.findall(r"\w+", text))
        else ""
        for text in texts
    )  # fmt: skip
    return kinds.most_common(1)[0][0] if kinds else ""


def _misheard(audit: AuditContext, loaded: Loaded, language: str) -> tuple[bool, str] | None:
    """Whether the fault is beyond doubt, and what was heard. Words that the row calls confirmed get no leniency."""
    for part in loaded.parts():
        take = replace(part, language=language, recorded=loaded.clip.words_check != "confirmed")
        found = audit.judge(take, None, "words")
        if reason := found.failure or found.doubt:
            # A row that calls its words doubted has not claimed that they are right.
            is_sure = bool(found.failure) and loaded.clip.words_check != "doubted"
            return is_sure, f"has {quoted(take.text)} and {reason[:_REASON_CHARS]}"
    return None
