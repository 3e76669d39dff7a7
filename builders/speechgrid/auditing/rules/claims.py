"""What the card, the manifest and the licence say, against the rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from speechgrid.auditing.context import AuditContext, ids
from speechgrid.auditing.findings import Finding
from speechgrid.core.licenses import license_terms
from speechgrid.core.messages import counted, listed
from speechgrid.core.values import as_list, grouped
from speechgrid.corpora.cards import card_metadata, read_header, split_card
from speechgrid.corpora.corpus import Corpus
from speechgrid.inputs.spellings import known_language, license_id
from speechgrid.release.licensing import license_conflicts

_STATED_SIZE = re.compile(r"(?<![\d.,])(\d{1,3}(?:,\d{3})+|\d+) (?:audio )?(?:clips|recordings|utterances|rows)\b")
_OWN_SIZE = re.compile(r"^Version \S+: ([\d,]*\d) clips", re.MULTILINE)
_SIZE_BOUNDS = re.compile(r"(?:(\d+)([KMBT]?)<)?n(?:<(\d+)([KMBT]?))?")
_SCALES = {"": 1, "K": 10**3, "M": 10**6, "B": 10**9, "T": 10**12}
_TOLERANCES = {"duration_s": 0.06, "loudness_lufs": 0.5}


def card_mismatch(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    if audit.plan:
        return
    if not corpus.card.strip():
        yield Finding("note", "There is no README.md, so there is no card to compare. Write one.")
    try:
        metadata = read_header(corpus.card) if split_card(corpus.card)[0].strip() else {}
    except ValueError as error:
        metadata = {}
        yield Finding("error", f"The claims in the card's header were not checked, as {error} Correct the header.")
    wrong = [
        *_declared_tables(audit, metadata),
        *_declared_languages(corpus, metadata),
        *_manifest_claims(audit, metadata),
    ]
    if wrong:
        message = (
            f"{counted(len(wrong), 'claim')} not borne out: {listed(wrong, '; ')}. Correct the card, or build again."
        )
        yield Finding("error", message, details=wrong)
    if loose := list(_stated_sizes(corpus, metadata)):
        yield Finding("error" if corpus.manifest else "warning", f"{'; '.join(loose)}. Correct the card.")
    for name, tolerance in _TOLERANCES.items():
        stored = {clip: value for clip in audit.audible if (value := getattr(clip, name)) is not None}
        gaps = {clip: abs(value - getattr(audit.audible[clip], name)) for clip, value in stored.items()}
        if off := [clip for clip, gap in gaps.items() if gap > tolerance]:
            figure = f"`{name}` is off by up to {max(gaps[clip] for clip in off):.2f} in {counted(len(off), 'clip')}."
            yield Finding("error", f"{figure} Measure it again from the stored audio.", ids(off))


def license_conflict(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    stated = _stated_licenses(audit)
    sources = grouped((clip for clip in corpus.clips if clip.license), lambda clip: license_id(str(clip.license)))
    if not stated:
        of_rows = f" Its rows name {listed(sources)}." if sources else ""
        message = f"No card states the dataset's licence.{of_rows} Add `license:` to the README's header."
        yield Finding("note", message, details=list(sources))
        return
    credits = corpus.manifest["credits"] if corpus.manifest else []
    for source in sorted({*sources, *(credit["license"] for credit in credits)}):
        # Only a build edits its sources, so only there can a licence conflict with itself.
        if source in stated and not (corpus.manifest or audit.plan):
            continue
        rows = ids(sources.get(source, ()))
        named = [credit for credit in credits if credit["license"] == source]
        named = named or [{"kind": "source", "name": f"of {counted(len(rows), 'row')}", "license": source}]
        conflicts = [license_conflicts(offered, named) for offered in stated]
        if all(conflicts):
            unknown = any("unknown" in license_terms(name) for name in (source, *stated))
            yield Finding("warning" if unknown else "error", f"The {' The '.join(conflicts[0])}", rows)


def _stated_licenses(audit: AuditContext) -> list[str]:
    corpus = audit.corpus
    if audit.plan:
        return [audit.plan.recipe.license]
    on_card = _card_licenses(card_metadata(corpus.card))
    return on_card or ([corpus.manifest["license"]] if corpus.manifest else [])


def _card_licenses(metadata: Mapping[str, Any]) -> list[str]:
    names = as_list(metadata.get("license") or [])
    return [license_id(str(metadata.get("license_name", name) if name == "other" else name)) for name in names]


def _entries(value: Any) -> list[dict[str, Any]]:
    return [entry for entry in as_list(value) if isinstance(entry, dict)]


def _row_counts(corpus: Corpus) -> Counter[tuple[str, str]]:
    counts = Counter((clip.config, clip.split or "train") for clip in corpus.clips)
    for table in corpus.task_files:
        counts[table.config, table.split] += table.row_count
    return counts


def _declared_tables(audit: AuditContext, metadata: Mapping[str, Any]) -> Iterator[str]:
    corpus, counts = audit.corpus, _row_counts(audit.corpus)
    infos = {str(info.get("config_name", "default")): info for info in _entries(metadata.get("dataset_info"))}
    stated = {
        (config, str(split.get("name"))): split["num_examples"]
        for config, info in infos.items()
        for split in _entries(info.get("splits"))
        if isinstance(split.get("num_examples"), int)
    }
    if corpus.manifest or stated.keys() <= counts.keys():
        for (config, split), count in stated.items():
            if count != counts[config, split]:
                yield f"the card gives {config}/{split} {count:,} rows, and it has {counts[config, split]:,}"
    elif sum(stated.values()) != counts.total():  # Its files are not named for its configs and splits.
        yield f"the card counts {sum(stated.values()):,} rows, and there are {counts.total():,}"
    for config, tables in grouped([*corpus.files, *corpus.task_files], lambda table: table.config).items():
        for feature in _entries(infos.get(config, {}).get("features")):
            name, dtype = str(feature.get("name")), feature.get("dtype")
            is_audio = dtype == "audio" or (isinstance(dtype, dict) and "audio" in dtype)
            if not is_audio and not any(name.casefold() == c.casefold() for table in tables for c in table.columns):
                yield f"the card gives {config} a column {name!r}, which it lacks"
            elif is_audio and isinstance(dtype, dict) and isinstance(dtype["audio"], dict) and name == "audio":
                yield from _other_rates(audit, config, dtype["audio"].get("sampling_rate"))


def _other_rates(audit: AuditContext, config: str, rate_hz: object) -> Iterator[str]:
    rates = Counter(figures.rate_hz for clip, figures in audit.audible.items() if clip.config == config)
    for found_hz, count in rates.items():
        if isinstance(rate_hz, int) and found_hz != rate_hz:
            yield f"the card says {rate_hz} Hz, and {config} has {counted(count, 'clip')} at {found_hz} Hz"


def _language_codes(names: list[Any]) -> set[str]:
    # YAML reads Norwegian as false.
    return {code for name in names if (code := known_language("no" if name is False else str(name)))}


def _declared_languages(corpus: Corpus, metadata: Mapping[str, Any]) -> Iterator[str]:
    stated = _language_codes(as_list(metadata.get("language") or []))
    found = _language_codes(list({clip.language for clip in corpus.clips} - {""}))
    if stated and found and stated != found:
        # In full, since a shortened list could leave out the very language that differs.
        yield f"the card's languages are {', '.join(sorted(stated))}, and the rows' are {', '.join(sorted(found))}"


def _stated_sizes(corpus: Corpus, metadata: Mapping[str, Any]) -> Iterator[str]:
    counts = _row_counts(corpus)
    # Prose may count a part of the dataset, so one true figure is enough. Ours has a line for the whole.
    wording = _OWN_SIZE if corpus.manifest else _STATED_SIZE
    stated = [int(number.replace(",", "")) for number in wording.findall(corpus.card)]
    parts = {len(corpus.clips)} if corpus.manifest else {len(corpus.clips), *counts.values()}
    parts |= set() if corpus.manifest else set(Counter(clip.label for clip in corpus.clips).values())
    if stated and not parts & set(stated[:1] if corpus.manifest else stated):
        yield f"The card speaks of {stated[0]:,} clips, and there are {len(corpus.clips):,}"
    for category in as_list(metadata.get("size_categories") or [])[:1]:
        if bounds := _SIZE_BOUNDS.fullmatch(str(category)):
            low, high = (int(n) * _SCALES[unit] if n else None for n, unit in (bounds.group(1, 2), bounds.group(3, 4)))
            if not (low or 0) <= counts.total() <= (high or counts.total()):
                yield f"The card's size is {category}, and there are {counts.total():,} rows"


def _manifest_claims(audit: AuditContext, metadata: Mapping[str, Any]) -> Iterator[str]:
    """The card's tables are printed from the manifest's counts."""
    manifest, clips = audit.corpus.manifest, audit.corpus.clips
    if manifest is None:
        return
    if (on_card := _card_licenses(metadata)) and license_terms(on_card[0]) != license_terms(manifest["license"]):
        yield f"the card's licence is {on_card[0]}, and the manifest's is {manifest['license']}"
    counts = manifest["counts"]
    stated = Counter({"clips": counts["kept"]})
    found = Counter({"clips": len(clips)})
    for by_name, role in ((counts["voices"], "voice"), (counts["languages"], "language")):
        stated.update({f"clips of {name}": count["kept"] for name, count in by_name.items()})
        found.update(f"clips of {getattr(clip, role)}" for clip in clips)
    stated.update({f"{e['id']} labels ({e['origin']}, {e['evidence']})": e["clips"] for e in counts["labels"]})
    found.update(f"{e.id} labels ({e.origin}, {e.evidence})" for clip in clips for e in clip.labels)
    for name in {**stated, **found}:
        if stated[name] != found[name]:
            yield f"the manifest counts {stated[name]:,} {name}, and there are {found[name]:,}"
