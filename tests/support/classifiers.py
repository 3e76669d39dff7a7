"""Labelled examples that need no download: local voices, edited, stand for people."""

from speechgrid.core.audio import Audio
from support.audits import audio_folder
from support.recipes import FEMALE, MALE, rows_of

VOICES = [FEMALE, MALE, "espeak/en", "espeak/en+f3"]
STYLES = ["neutral", "timbre.hoarse", "age.child", "volume.whisper"]


def example_rows(built):
    """The dry clips of a build, as anyone's labelled dataset would have them."""
    return [
        {"id": row["id"], "text": row["text"], "speaker": row["voice"], "label": row["style"], "audio": wav_of(row)}
        for row in rows_of(built.path)
        if row["scene"] == "clean"
    ]


def wav_of(row):
    return Audio.decode(row["audio"]["bytes"]).encode("wav")


def write_examples(folder, built, relabel=lambda label: label):
    return audio_folder(folder, [{**row, "label": relabel(row["label"])} for row in example_rows(built)])


def evidence(built):
    """By style and scene, then by label: every kind of evidence that a clip has for it."""
    found = {}
    for row in rows_of(built.path, media=False):
        for label in row["labels"]:
            found.setdefault((row["style"], row["scene"], label["id"]), set()).add(label["evidence"])
    return found
