"""SpeechParaling-Bench's prompt files and audio folders. Line N is the same item in both languages."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.benchmarks.speechparaling import DIMENSIONS, LANGUAGE_FOLDERS, SUBSETS
from speechgrid.formats.exporters.common import Written, json_line, write_wavs
from speechgrid.formats.folders import write_file
from speechgrid.formats.speakable import speakable
from speechgrid.inputs.tables import write_table
from speechgrid.planning.planner import make_plan

# One item's clip in each language.
_Pair = dict[str, ClipRecord]
# Between the usual lengths of their short and long English prompts.
_LONG_WORDS = 28


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    # A recipe's tasks say which clips are credible enough to be asked about.
    asked = {row["clip_id"] for name in dataset.configs("conversation") for row in dataset.rows(name)}
    written = Written()
    written.left_out["clips that no conversation task uses"] = len(dataset.clips.keys() - asked) if asked else 0
    paths = _write_lines([clip for clip in dataset.clips.values() if not asked or clip.id in asked], folder, written)
    write_wavs(dataset, paths)
    written.counts["audio files"] = len(paths)
    return written


def write_prompts(recipe: Path, folder: Path) -> Written:
    """From a recipe. An imported row is written even if no voice at hand can perform it."""
    plan = make_plan(recipe)
    written = Written(notes=["This is a recipe, so there is no audio. For that, build it and export the build."])
    scripts = [
        ClipRecord(id="", script_id=s.id, text=s.text, language=s.language, columns=s.columns)
        for s in plan.scripts.values()
    ]
    imported, own = list(filter(_is_imported, scripts)), [clip for clip in plan.clips if not _is_imported(clip)]
    if len(imported) < len(scripts):
        written.left_out["clips that the recipe's voices cannot make"] = sum(item.count for item in plan.left_out)
    _write_lines([*imported, *own], folder, written)
    return written


def _is_imported(clip: ClipRecord) -> bool:
    cells = clip.columns
    return cells.get("task") in SUBSETS and bool(cells.get("dimensions")) and cells.get("line", "").isdecimal()


def _write_lines(clips: list[ClipRecord], folder: Path, written: Written) -> dict[str, list[Path]]:
    """Returns where each clip's audio belongs."""
    files: dict[str, list[_Pair]] = defaultdict(list)
    for pair in _pairs(clips, written):
        if subset := _subset(pair.get("en") or pair["zh"]):
            files[subset].append(pair)
        else:
            written.left_out["clips that neither request nor carry one of the benchmark's dimensions"] += len(pair)
    paths, index = {}, []
    for name, pairs in files.items():
        for language in pairs[0]:
            lines = (
                json_line({"prompt": _prompt(p[language]), "dimensions": _dimensions(p[language], name)}) for p in pairs
            )
            write_file(folder / SUBSETS[name].prompts_file(language), "".join(lines))
            written.counts[f"{language} prompts"] += len(pairs)
            for line, pair in enumerate(pairs, start=1):
                clip = pair[language]
                paths[clip.id] = [folder / SUBSETS[name].audio_file(language, line)]
                place = {"file": SUBSETS[name].prompts_file(language), "line": line}
                index.append({**place, "script_id": clip.script_id, "clip_id": clip.id})
    write_table(folder / "index.csv", index)
    return paths


def _pairs(clips: list[ClipRecord], written: Written) -> list[_Pair]:
    languages = {clip.language for clip in clips} & LANGUAGE_FOLDERS.keys()
    written.left_out["clips in neither English nor Chinese"] = sum(clip.language not in languages for clip in clips)
    found: dict[Any, _Pair] = defaultdict(dict)
    repeats: Counter[Any] = Counter()
    for clip in sorted(clips, key=lambda clip: int(clip.columns["line"]) if _is_imported(clip) else 0):
        if clip.language not in languages:
            continue
        # The two sides of an imported pair may ask for different things, and then share no `translation_id`.
        key: object = (
            (clip.columns["task"], clip.columns["line"], clip.style, clip.scene) if _is_imported(clip) else None
        )
        key = key or clip.translation_id or clip.id
        repeats[key, clip.language] += 1
        found[key, repeats[key, clip.language]][clip.language] = clip
    whole = [pair for pair in found.values() if len(pair) == len(languages)]
    written.left_out["clips whose translation is missing"] = len(found) - len(whole)
    return whole


def _subset(clip: ClipRecord) -> str | None:
    if _is_imported(clip):
        return clip.columns["task"]
    ids = [request.id for request in clip.requested] or sorted(clip.cue_ids)
    dimensions = {attribute_id.partition(".")[0] for attribute_id in ids}
    size = "sin" if len(ids) == 1 else "multi"
    if not ids or not all(attribute_id in bundled_catalogue() for attribute_id in ids):
        return None
    if clip.requested and dimensions == {"manner"}:
        return "abs"
    if not dimensions <= DIMENSIONS.keys():
        return None
    if not clip.requested:
        return f"sit_{size}"
    if any(request.to for request in clip.requested):
        return "dyn_var"
    length = (clip.columns.get("task") or "").partition("_")[0]
    if length not in ("short", "long"):
        words = len(clip.text.split()) if clip.language == "en" else len(clip.text) / 1.5
        length = "long" if words > _LONG_WORDS else "short"
    return f"{length}_{size}"


def _prompt(clip: ClipRecord) -> str:
    """The source's own spelling, unless the text has been edited since."""
    original = clip.columns.get("original_text")
    return original if original and speakable(original, clip.language) == clip.text else clip.text


def _dimensions(clip: ClipRecord, subset: str) -> list[str]:
    if _is_imported(clip):
        return json.loads(clip.columns["dimensions"])
    language = clip.language
    attributes = [bundled_catalogue()[i] for i in [request.id for request in clip.requested] or sorted(clip.cue_ids)]
    if subset == "abs":
        return [attribute.names[language] for attribute in attributes]
    names = [DIMENSIONS[attribute.dimension][language] for attribute in attributes]
    if clip.requested:
        return names
    return [_situation(name, a.aliases, a.names[language]) for name, a in zip(names, attributes, strict=True)]


def _situation(dimension: str, aliases: Iterable[str], name: str) -> str:
    return next((alias for alias in aliases if alias.startswith(f"{dimension}: ")), f"{dimension}: {name.title()}")
