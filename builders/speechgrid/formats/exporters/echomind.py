"""EchoMind's `dataset/` folder: a row for each script and voice, and two files of questions."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.clips import ClipRecord
from speechgrid.core.values import Row, grouped
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.benchmarks.echomind import DATA_TYPES, MAX_CHOICES, SPOKEN_INFO, VARIANTS
from speechgrid.formats.benchmarks.labels import catalogue_id
from speechgrid.formats.exporters.common import Written, write_json, write_wavs
from speechgrid.formats.folders import safe_name, write_file
from speechgrid.inputs.recordings import RECORDED_PREFIX
from speechgrid.tasks.conversation import reference_replies

_QUESTION_FILES = ("understanding", "reasoning")
_GAP_S = 1.0
_TWO_RECORDINGS = "The audio has two recordings, with a pause between them."


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    written = Written()
    homes = {data_type: folder / "dataset" / f"data_{data_type}" for data_type in DATA_TYPES}
    cases: dict[str, list[Row]] = defaultdict(list)
    used: set[str] = set()
    for takes in _cases(dataset, written):
        cases[_data_type(takes["target"])].append(_case(takes))
        used |= {clip.id for clip in takes.values()}
        written.counts["scripts"] += 1
    questions: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for config in dataset.configs("multiple_choice"):
        for row in dataset.rows(config, media=True):
            if len(row["choices"]) > MAX_CHOICES:
                written.left_out[f"questions with over {MAX_CHOICES} choices"] += 1
                continue
            clip = dataset.clips[row["clip_id"]]
            question = _question(row, clip, homes[_data_type(clip)] / "audio")
            questions[_data_type(clip), config if config in _QUESTION_FILES else _QUESTION_FILES[0]].append(question)
            used |= {clip.id} if question["audio_dir"] == "clips" else set()
            written.counts["questions"] += 1
    clips = [dataset.clips[clip_id] for clip_id in used]
    write_wavs(dataset, {clip.id: [homes[_data_type(clip)] / "audio" / _file(clip)] for clip in clips})
    written.counts["clips"] = len(clips)
    for data_type in {*cases, *(data_type for data_type, _ in questions)}:
        write_json(homes[data_type] / f"script_info_{data_type}.json", cases[data_type])
        for name in _QUESTION_FILES:
            write_json(homes[data_type] / "MCQ" / f"{name}.json", questions[data_type, name])
    return written


def _data_type(clip: ClipRecord) -> str:
    if clip.columns.get("data_type") in DATA_TYPES:
        return clip.columns["data_type"]
    return "human" if clip.voice.startswith(RECORDED_PREFIX) else "synthesis"


def _file(clip: ClipRecord) -> str:
    return f"clips/{safe_name(clip.id)}.wav"


def _label(clip: ClipRecord) -> str | None:
    ids = sorted(clip.cue_ids)
    # EchoMind has one degree of each pace.
    return SPOKEN_INFO.get(catalogue_id(ids[0]).replace("pace.very_", "pace.")) if len(ids) == 1 else None


def _cases(dataset: BuiltDataset, written: Written) -> list[dict[str, ClipRecord]]:
    """The `role` column names each delivery's part. Without it, every cue is a target, and the next its alternative."""
    has_roles = any(clip.columns.get("role") in VARIANTS for clip in dataset.clips.values())
    playing = (clip for clip in dataset.clips.values() if not has_roles or clip.columns.get("role") in VARIANTS)
    siblings = grouped(playing, lambda clip: (clip.script_id, clip.voice))
    cases = []
    for clips in siblings.values():
        cued = sorted(filter(_label, clips), key=lambda clip: clip.columns.get("role") != "target")
        neutral = next((clip for clip in clips if not clip.cue_ids), None)
        unnamed = [clip for clip in clips if clip.cue_ids and not _label(clip)]
        written.left_out["deliveries that EchoMind has no label for"] += len(unnamed)
        written.left_out["scripts with no cue in this build"] += not cued and not unnamed
        for index, target in enumerate(cued[:1] if has_roles else cued):
            others = (clip for clip in cued[index:] + cued[:index] if _label(clip) != _label(target))
            takes = {"target": target, "neutral": neutral, "alternative": next(others, None)}
            cases.append({variant: clip for variant, clip in takes.items() if clip})
    if partial := sum(len(case) < len(VARIANTS) for case in cases):
        written.notes.append(f"{partial:,} scripts lack a delivery. Its file name is empty, and EchoMind skips it.")
    return cases


def _case(takes: dict[str, ClipRecord]) -> Row:
    target = takes["target"]
    case: dict[str, object] = {
        "case_id": safe_name(target.id),
        "script_id": target.script_id,
        "script": target.text,
        "topic": target.columns.get("topic") or "no_specific_topics",
        "spoken_info": _label(target),
        "alternative_spoken_info": _label(takes["alternative"]) if "alternative" in takes else None,
    }
    for variant in VARIANTS:
        clip = takes.get(variant, ClipRecord(id=""))
        case[f"{variant}_audio_info"] = {
            f"{variant}_input_audio_file": _file(clip) if clip.id else "",
            f"{variant}_responses": reference_replies(clip),
            "rubric": clip.columns.get("rubric"),
            **clip.row(["labels"]),
        }
    return case


def _question(row: Row, clip: ClipRecord, audio_folder: Path) -> Row:
    """Their script plays one file, so the two takes of a comparison are joined."""
    name, question, text = _file(clip), row["question"], clip.text
    if row.get("audio_1"):
        name, question, text = f"pairs/{safe_name(row['id'])}.wav", f"{_TWO_RECORDINGS} {question}", f"{text} {text}"
        first, second = (Audio.decode(row[column]["bytes"]) for column in ("audio", "audio_1"))
        gap = np.zeros(round(_GAP_S * first.rate_hz), np.float32)
        write_file(
            audio_folder / name,
            Audio(np.concatenate([first.samples, gap, second.samples]), first.rate_hz).encode("wav"),
        )
    return {
        "question_id": safe_name(row["id"]),
        "audio_dir": name.partition("/")[0],
        "audio_name": name.partition("/")[2],
        "question": question,
        "options_text": "\n".join(f"{a}. {choice}" for a, choice in zip(ascii_uppercase, row["choices"], strict=False)),
        "answer": row["answer"],
        "question_type": row["task"],
        "script": text,
        "evidence": row["evidence"],
    }
