"""The clips as files, with a metadata.jsonl for each split."""

from __future__ import annotations

import json
from pathlib import Path

import yaml

from speechgrid.core.manifest import CARD, find_config
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.exporters.common import Written, json_line
from speechgrid.formats.folders import safe_name, write_file
from speechgrid.release.card_rules import hub_license_fields


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    written = Written()
    suffix = safe_name(dataset.manifest["audio"]["format"])
    # JSON has no schema: a column that is null all through one split would get another type there.
    texts = {
        column["name"]
        for column in find_config(dataset.manifest, "clips")["columns"]
        if column.get("dtype") == "string"
    }
    splits: dict[str, None] = {}
    for row in dataset.rows("clips", media=True):
        split, name = safe_name(row.pop("split")), f"{safe_name(row['id'])}.{suffix}"
        splits[split] = None
        write_file(folder / split / name, row.pop("audio")["bytes"])
        cells = {"file_name": name}
        for column, value in row.items():
            cell = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
            # `datasets` opens whatever a column with such a name points to.
            own = f"{column}_text" if column.endswith(("file_name", "file_names")) else column
            cells[own] = "" if cell is None and column in texts else cell
        with (folder / split / "metadata.jsonl").open("a", encoding="utf-8") as metadata:
            metadata.write(json_line(cells))
        written.counts["clips"] += 1
    config = {"config_name": "default", "data_files": [{"split": split, "path": f"{split}/*"} for split in splits]}
    card = yaml.safe_dump({**hub_license_fields(dataset.manifest["license"]), "configs": [config]})
    write_file(folder / CARD, f"---\n{card}---\n")
    return written
