"""VoiceAssistant-Eval: one Parquet file a config, with up to seven spoken turns a row."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.core.records import NEUTRAL
from speechgrid.corpora.records import Record
from speechgrid.formats.benchmarks.voiceassistant import IMAGES, USER_AUDIO
from speechgrid.formats.draft import Attribution, Cells, Draft, as_json, config_name
from speechgrid.inputs.scripts import clean_text

ATTRIBUTION = Attribution(
    "VoiceAssistant-Eval", "MathLLMs", "mit", "https://huggingface.co/datasets/MathLLMs/VoiceAssistant-Eval"
)
KEYS: dict[str, str] = {}


def read(draft: Draft) -> None:
    for record in draft.records(draft.source.tables([".parquet"])):
        config = config_name(PurePosixPath(record.place.file).stem.removeprefix("test_"))
        with draft.leaving_out(record.place):
            _read_row(draft, record, config)
            draft.add_task(config, "conversation", where={"group": config})


def _read_row(draft: Draft, record: Record, config: str) -> None:
    turns = [draft.store_audio(content) for name in USER_AUDIO if (content := _media(draft, record, name))]
    texts = [str(text or "").strip() for text in record.items("extra.user_audio_transcripts")]
    if not turns:
        raise InputError(f"it has no user audio. {record.keys_hint()}")
    if texts and len(texts) != len(turns):
        raise InputError(f"it has {len(turns)} turns of audio and {len(texts)} transcripts.")
    words = [draft.words_of(record, text, audio) for text, audio in zip(texts or [""] * len(turns), turns, strict=True)]
    # Every turn is checked before the first is added, so that no half of a dialogue is kept.
    words = [(clean_text(text), heard) for text, heard in words]
    cells = _cells(draft, record)
    emotion = record.text("extra.user_audio_emotion")
    row_id, earlier = record.text("id") or f"{config}-{record.place.row}", ""
    for number, ((text, heard), audio) in enumerate(zip(words, turns, strict=True), start=1):
        last = number == len(turns)
        own = {"group": config, "follows": earlier, **heard, **(cells if last else {})}
        earlier = draft.add_transcript(
            record.place, row_id if last else f"{row_id}-turn{number}", text, draft.language_of(text), **own
        )
        draft.add_recording(
            earlier, audio, "unknown", draft.recorded_style(f"emotion.{emotion}") if emotion else NEUTRAL
        )


def _cells(draft: Draft, record: Record) -> Cells:
    cells: Cells = {name: record.text(name) for name in ("category1", "category2", "system_prompt")}
    cells |= {name: record.text(f"extra.{name}") for name in ("raw_question", "role_name")}
    for name, key in (("references", "ref_answers"), ("raw_options", "extra.raw_options")):
        cells[name] = record.items(key) and as_json(record.items(key))
    cells |= {name: draft.store_image(content) for name in IMAGES if (content := _media(draft, record, name))}
    heard = {name: content for name in ("sound_audio", "role_audio") if (content := _media(draft, record, name))}
    if len(heard) > 1:
        raise InputError("it has both `sound_audio` and `role_audio`, and a row can hold only one context.")
    for name, content in heard.items():
        cells |= {"context_file": draft.store_audio(content).name, "context_column": name}
    return {"task": cells["category2"] or cells["category1"], **cells}


def _media(draft: Draft, record: Record, name: str) -> bytes | None:
    cell: Any = record.get(name)
    if not cell or (isinstance(cell, dict) and not any(cell.values())):
        return None
    return draft.source.media(cell, record.folder)
