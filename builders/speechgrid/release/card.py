"""The dataset card, written whole from the manifest."""

from __future__ import annotations

import functools
from typing import Any

import jinja2
import yaml

from speechgrid.core.errors import BuildError
from speechgrid.core.manifest import Manifest, shard_pattern
from speechgrid.core.paths import data_path
from speechgrid.release.card_rules import card_faults, hub_license_fields
from speechgrid.release.card_summary import card_values, kept_languages, split_total
from speechgrid.release.card_text import FILTERS, escaped

_SIZE_CATEGORIES = ((1e3, "n<1K"), (1e4, "1K<n<10K"), (1e5, "10K<n<100K"), (1e6, "100K<n<1M"), (1e7, "1M<n<10M"))
_TASK_CATEGORIES = {
    "clip": "audio-classification",
    "transcription": "automatic-speech-recognition",
    "multiple_choice": "audio-text-to-text",
    "conversation": "audio-to-audio",
    "pairwise": "audio-to-audio",
}


@functools.cache
def card_template() -> jinja2.Template:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=escaped,
    )
    environment.filters |= FILTERS
    return environment.from_string(data_path("cards", "template.md.j2").read_text("utf-8"))


def render_card(manifest: Manifest, prose: str) -> str:
    """`prose` is the recipe's own Markdown."""
    body = card_template().render(**manifest, **card_values(manifest), prose=prose.strip())
    header = yaml.safe_dump(_metadata(manifest), sort_keys=False, allow_unicode=True, width=1000)
    card = f"---\n{header}---\n\n{body}"
    if faults := card_faults(card):
        raise BuildError(f"The Hub would refuse the card: {'; '.join(faults)}")
    return card


def _metadata(manifest: Manifest) -> dict[str, Any]:
    configs = manifest["configs"]
    rows = sum(shard["rows"] for config in configs for shard in config["shards"])
    return {
        "pretty_name": " ".join(manifest["title"].split()),
        **hub_license_fields(manifest["license"]),
        "language": kept_languages(manifest),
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
                    {"split": s, "path": shard_pattern(config["name"], s)} for s in split_total(config, "rows")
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
                    {"name": split, "num_bytes": split_total(config, "bytes")[split], "num_examples": count}
                    for split, count in split_total(config, "rows").items()
                ],
            }
            for config in configs
        ],
    }
