"""The dataset card, written whole from the manifest."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from typing import Any, Literal

import jinja2
import yaml

from speechgrid.core.errors import BuildError
from speechgrid.core.licenses import license_terms
from speechgrid.core.manifest import ConfigEntry, Manifest, shard_pattern
from speechgrid.core.paths import bundled_yaml, data_path
from speechgrid.core.records import EVIDENCE_WEAKEST_FIRST
from speechgrid.core.schema import load_schema
from speechgrid.corpora.built import split_shards
from speechgrid.release.card_rules import card_faults, hub_license_fields
from speechgrid.release.licensing import license_conflicts

_SIZE_CATEGORIES = ((1e3, "n<1K"), (1e4, "1K<n<10K"), (1e5, "10K<n<100K"), (1e6, "100K<n<1M"), (1e7, "1M<n<10M"))
_TASK_CATEGORIES = {
    "clip": "audio-classification",
    "transcription": "automatic-speech-recognition",
    "multiple_choice": "audio-text-to-text",
    "conversation": "audio-to-audio",
    "pairwise": "audio-to-audio",
}
_MEDIA_NOTES = {
    "audio": "Further audio, as WAV.",
    "context": "What the question is about, as WAV.",
    "image": "A picture.",
}


class _Markdown(str):
    """Text that is Markdown already. Any other text is escaped on its way into the card."""


def render_card(manifest: Manifest, prose: str) -> str:
    """`prose` is the recipe's own Markdown."""
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_escaped,
    )
    environment.filters |= {"code": _code, "percent": lambda share: f"{share:.1%}", "markdown": _Markdown}
    body = environment.from_string(data_path("cards", "template.md.j2").read_text("utf-8")).render(
        **manifest,
        prose=prose.strip(),
        evidence_levels=EVIDENCE_WEAKEST_FIRST[::-1],
        by_origin=_by_evidence(manifest, "origin"),
        by_attribute=_by_evidence(manifest, "id"),
        simulated_emotions=_simulated_emotions(manifest),
        column_tables=_column_tables(manifest),
        conflicts=license_conflicts(manifest["license"], manifest["credits"]),
        terms=sorted({term for credit in manifest["credits"] for term in license_terms(credit["license"])}),
        split_rows={config["name"]: _split_total(config, "rows") for config in manifest["configs"]},
    )
    header = yaml.safe_dump(_metadata(manifest), sort_keys=False, allow_unicode=True, width=1000)
    card = f"---\n{header}---\n\n{body}"
    if faults := card_faults(card):
        raise BuildError(f"The Hub would refuse the card: {'; '.join(faults)}")
    return card


def _escaped(value: Any) -> str:
    if isinstance(value, _Markdown):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    text = re.sub(r"([\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", re.sub(r"\s+", " ", str(value)))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _code(text: str) -> _Markdown:
    plain = re.fullmatch(r"[\w./@+ -]+", text)
    return _Markdown(f"`{text}`" if plain else _escaped(text))


def _split_total(config: ConfigEntry, figure: Literal["rows", "bytes"]) -> dict[str, int]:
    return {split: sum(shard[figure] for shard in shards) for split, shards in split_shards(config, None).items()}


def _metadata(manifest: Manifest) -> dict[str, Any]:
    configs = manifest["configs"]
    rows = sum(shard["rows"] for config in configs for shard in config["shards"])
    return {
        "pretty_name": " ".join(manifest["title"].split()),
        **hub_license_fields(manifest["license"]),
        "language": [code for code, count in manifest["counts"]["languages"].items() if count["kept"]],
        "task_categories": sorted({_TASK_CATEGORIES[config["kind"]] for config in configs}),
        "size_categories": [next((name for top, name in _SIZE_CATEGORIES if rows < top), "10M<n<100M")],
        "tags": ["audio", "speech", "paralinguistics", "speechgrid"],
        "configs": [
            {
                "config_name": config["name"],
                **({"default": True} if config["default"] else {}),
                # `load_dataset` keys its cache on this block, so without the digest it would serve an earlier build.
                "description": f"Content {manifest['content_sha256']}",
                "data_files": [
                    {"split": s, "path": shard_pattern(config["name"], s)} for s in _split_total(config, "rows")
                ],
            }
            for config in configs
        ],
        "dataset_info": [
            {
                "config_name": config["name"],
                "features": config["columns"],
                "splits": [
                    # Without `num_bytes`, `load_dataset` warns and ignores the counts.
                    {"name": split, "num_bytes": _split_total(config, "bytes")[split], "num_examples": count}
                    for split, count in _split_total(config, "rows").items()
                ],
            }
            for config in configs
        ],
    }


def _by_evidence(manifest: Manifest, key: str) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label in manifest["counts"]["labels"]:
        counts[label[key]][label["evidence"]] += label["clips"]
    return counts


def _simulated_emotions(manifest: Manifest) -> list[dict[str, Any]]:
    """The figures hold only for the edits that were measured, and a recipe may have given an emotion another."""
    edits = {attribute["id"]: attribute.get("edit") for attribute in manifest.get("attributes", ())}
    simulated = {label["id"] for label in manifest["counts"]["labels"] if label["origin"] == "simulated"}
    rows = bundled_yaml("simulated_emotions.yaml")["emotions"]
    return [row for row in rows if row["id"] in simulated and edits.get(row["id"]) == row["edit"]]


def _column_tables(manifest: Manifest) -> list[dict[str, Any]]:
    """One table for all the configs of a kind."""
    tables: dict[str, dict[str, Any]] = {}
    for config in manifest["configs"]:
        schema = load_schema(config["kind"])
        table = tables.setdefault(config["kind"], {"configs": [], "about": schema["description"], "columns": {}})
        table["configs"].append(config["name"])
        for name in (column["name"] for column in config["columns"]):
            other = "From the source table." if config["kind"] == "clip" else _MEDIA_NOTES.get(name.partition("_")[0])
            table["columns"][name] = schema["properties"].get(name, {}).get("description", other)
    return list(tables.values())
