"""The manifest's figures, arranged as the card's sentences and tables need them."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any, Literal

from speechgrid.core.licenses import license_terms
from speechgrid.core.manifest import ConfigEntry, Manifest
from speechgrid.core.paths import bundled_yaml
from speechgrid.core.records import EVIDENCE_WEAKEST_FIRST, strength
from speechgrid.core.schema import load_schema
from speechgrid.core.values import grouped
from speechgrid.corpora.built import split_shards
from speechgrid.inputs.recordings import RECORDED_PREFIX
from speechgrid.release.card_text import language_name
from speechgrid.release.licensing import license_conflicts

_MEDIA_NOTES = {
    "audio": "Further audio, as WAV.",
    "context": "What the question is about, as WAV.",
    "image": "A picture.",
}


def card_values(manifest: Manifest) -> dict[str, Any]:
    """What the template is given beside the manifest. A key that an older manifest lacks leaves its part empty."""
    languages = _languages(manifest)
    voices = {voice for language in languages for voice in language["voices"]}
    return {
        "evidence_levels": EVIDENCE_WEAKEST_FIRST[::-1],
        "backing": _backing(manifest),
        "by_attribute": _evidence_by_attribute(manifest),
        "simulated_emotions": _simulated_emotions(manifest),
        "language_rows": languages,
        "language_names": sorted(language_name(code) for code in kept_languages(manifest)),
        "words_checks": grouped((row for row in languages if row["models"]), lambda row: row["models"]),
        "voice_count": len(voices),
        "recorded_voice_count": sum(voice.startswith(RECORDED_PREFIX) for voice in voices),
        "snrs_by_sound": grouped(manifest.get("snrs", ()), lambda entry: entry["sound"]),
        "wordings_by_kind": _wordings(manifest),
        "column_tables": _column_tables(manifest),
        "conflicts": license_conflicts(manifest["license"], manifest["credits"]),
        "terms": sorted({term for credit in manifest["credits"] for term in license_terms(credit["license"])}),
        "split_rows": {config["name"]: split_total(config, "rows") for config in manifest["configs"]},
    }


def kept_languages(manifest: Manifest) -> list[str]:
    return [code for code, count in manifest["counts"]["languages"].items() if count["kept"]]


def split_total(config: ConfigEntry, figure: Literal["rows", "bytes"]) -> dict[str, int]:
    return {split: sum(shard[figure] for shard in shards) for split, shards in split_shards(config, None).items()}


def _backing(manifest: Manifest) -> list[dict[str, Any]]:
    """The labels by evidence and origin, strongest first."""
    kinds = grouped(manifest["counts"]["labels"], lambda label: (label["evidence"], label["origin"]))
    return [
        {
            "evidence": evidence,
            "origin": origin,
            "labels": sum(label["clips"] for label in labels),
            "dimensions": sorted({label["id"].partition(".")[0] for label in labels}),
        }
        for (evidence, origin), labels in sorted(kinds.items(), key=lambda kind: (-strength(kind[0][0]), kind[0][1]))
    ]


def _evidence_by_attribute(manifest: Manifest) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label in manifest["counts"]["labels"]:
        counts[label["id"]][label["evidence"]] += label["clips"]
    return counts


def _simulated_emotions(manifest: Manifest) -> list[dict[str, Any]]:
    """The figures hold only for the edits that were measured, and a recipe may have given an emotion another."""
    edits = {attribute["id"]: attribute.get("edit") for attribute in manifest.get("attributes", ())}
    simulated = {label["id"] for label in manifest["counts"]["labels"] if label["origin"] == "simulated"}
    rows = bundled_yaml("simulated_emotions.yaml")["emotions"]
    return [row for row in rows if row["id"] in simulated and edits.get(row["id"]) == row["edit"]]


def _languages(manifest: Manifest) -> list[dict[str, Any]]:
    last_resort = set(manifest["counts"].get("last_resort_voices", ()))
    rows = [
        {
            **entry,
            "code": code,
            "name": language_name(code),
            "words_check": Counter(entry["words_check"]),
            "models": tuple(model["name"] for model in entry["words_models"]),
            "synthetic": not all(voice.startswith(RECORDED_PREFIX) for voice in entry["voices"]),
            "one_voice": len(entry["voices"]) == 1,
            "only_last_resort": last_resort.issuperset(entry["voices"]),
        }
        for code, entry in manifest.get("languages", {}).items()
    ]
    return sorted(rows, key=lambda row: row["name"])


def _wordings(manifest: Manifest) -> dict[str, list[dict[str, Any]]]:
    """In the order of the configs."""
    place = {config["name"]: index for index, config in enumerate(manifest["configs"])}
    entries = sorted(manifest.get("wordings", ()), key=lambda entry: place[entry["config"]])
    marked = ({**e, "is_sample": sum(wording["rows"] for wording in e["sample"]) < e["rows"]} for e in entries)
    return grouped(marked, lambda entry: entry["kind"])


def _column_tables(manifest: Manifest) -> list[dict[str, Any]]:
    """One table for all the configs of a kind."""
    tables: dict[str, dict[str, Any]] = {}
    for config in manifest["configs"]:
        kind, schema = config["kind"], load_schema(config["kind"])
        table = tables.setdefault(kind, {"kind": kind, "configs": [], "about": schema["description"], "columns": {}})
        table["configs"].append(config["name"])
        for name in (column["name"] for column in config["columns"]):
            other = "From the source table." if kind == "clip" else _MEDIA_NOTES.get(name.partition("_")[0])
            table["columns"][name] = schema["properties"].get(name, {}).get("description", other)
    return list(tables.values())
