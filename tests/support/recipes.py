import csv
from pathlib import Path

import yaml

from speechgrid.corpora.built import BuiltDataset

FEMALE, MALE = "piper/en_US-ljspeech-medium", "piper/en_US-john-medium"
SENTENCES = [
    "The morning train leaves from the second platform.",
    "We are moving the long table into the dining room.",
    "My neighbor will bring the ladder over on Monday.",
    "There is a new bakery around the corner from the library.",
]


def write_csv(path, rows):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_recipe(folder, scripts=SENTENCES[:2], **keys):
    """`scripts` holds sentences or rows. A key given as None is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    recipe = {"name": "sample", "version": "1.0.0", "license": "cc-by-4.0"}
    if scripts:
        rows = [{"id": f"s{n}", "text": s} if isinstance(s, str) else s for n, s in enumerate(scripts, start=1)]
        write_csv(folder / "scripts.csv", rows)
        recipe |= {"scripts": "scripts.csv", "voices": [FEMALE]}
    recipe = {key: value for key, value in (recipe | keys).items() if value is not None}
    (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False, allow_unicode=True), "utf-8")
    return folder / "recipe.yaml"


def rows_of(folder, config="clips", media=True):
    return [
        {k: v for k, v in row.items() if k != "split"}
        for row in BuiltDataset.open(Path(folder)).rows(config, media=media)
    ]


def checksums(folder):
    return {row["id"]: row["pcm_sha256"] for row in rows_of(folder, media=False)}
