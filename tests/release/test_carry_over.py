"""A rebuild loses nothing that the user has put in the output folder."""

import json
import os
import shutil
import stat
import subprocess

import datasets
import pytest

import speechgrid
from support.cli import run
from support.recipes import SENTENCES, write_recipe

TASKS = [{"config": "words", "kind": "transcription"}]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def build(tmp_path, out):
    def build(scripts=SENTENCES[:1], **keys):
        recipe = write_recipe(tmp_path, scripts, voices="espeak/en", **keys)
        return speechgrid.build(recipe, out=out, cache=tmp_path / "cache", jobs=1, transcribe=False, progress=False)

    build()
    return build


def mode(path):
    return stat.S_IMODE(path.lstat().st_mode)


def test_an_untouched_folder_is_replaced_without_a_word(build, out):
    assert build(tasks=TASKS).warnings == []
    assert build(SENTENCES[1:3]).warnings == []
    assert not (out / "words").exists() and not list(out.rglob("*.saved-*"))


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_git_repository_in_the_output_survives(build, out):
    def git(*args):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.run(["git", *identity, *args], cwd=out, check=True, capture_output=True, text=True).stdout

    git("init")
    build()
    git("add", "--all")
    git("commit", "--no-gpg-sign", "--message", "First build")
    git("gc")
    build(SENTENCES[:2])
    git("fsck", "--strict")
    assert "First build" in git("log")
    assert " M manifest.json" in git("status", "--short")


def test_folders_modes_times_and_links_survive(build, out, tmp_path):
    for folder in ("empty/deeper", "private", "frozen", "clips/notes"):
        (out / folder).mkdir(parents=True)
    (out / "frozen/run.sh").write_text("true")
    (out / "to-folder").symlink_to(tmp_path, target_is_directory=True)
    (out / "dangling").symlink_to("nowhere")
    modes = {".": 0o750, "private": 0o700, "frozen/run.sh": 0o555, "frozen": 0o555, "clips": 0o700}
    for name, bits in modes.items():
        (out / name).chmod(bits)
    os.utime(out / "frozen", (1e9, 1e9))
    for scripts in (SENTENCES[:2], SENTENCES[:1]):
        assert build(scripts).warnings == []
    assert {name: mode(out / name) for name in modes} == modes
    assert (out / "empty/deeper").is_dir() and (out / "clips/notes").is_dir()
    assert (out / "frozen").stat().st_mtime == 1e9
    assert ((out / "to-folder").readlink(), str((out / "dangling").readlink())) == (tmp_path, "nowhere")
    assert not (tmp_path / ".out.staging").exists()


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "rejects.jsonl",
        "schemas/clip.schema.json",
        "clips/test-00000-of-00001.parquet",
        "clips/test-mine.parquet",  # `datasets` would load it as rows.
        "words",
        "words/test-00000-of-00001.parquet",
    ],
)
def test_a_file_in_the_way_or_edited_is_moved_aside_and_named(build, out, name):
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_text("mine")
    assert build(tasks=TASKS).warnings == [f"{name} was moved aside, to {name}.saved-1."]
    assert (out / f"{name}.saved-1").read_text() == "mine"
    assert [len(datasets.load_dataset(str(out), config, split="test")) for config in ("clips", "words")] == [1, 1]


def test_a_folder_in_the_way_is_moved_aside_whole(build, out):
    (out / "README.md").unlink()
    (out / "README.md/part").mkdir(parents=True)
    (out / "README.md/part/one.txt").write_text("mine")
    build()
    assert (out / "README.md.saved-1/part/one.txt").read_text() == "mine"


def test_each_edit_of_the_card_is_kept_and_is_in_the_summary(build, out, tmp_path):
    for number in (1, 2):
        (out / "README.md").write_text(f"edit {number}")
        done = run(tmp_path / "recipe.yaml", "--out", out, "--cache", tmp_path / "cache", "--no-transcribe")
        assert f"README.md was moved aside, to README.md.saved-{number}." in done.stdout
    assert [(out / f"README.md.saved-{number}").read_text() for number in (1, 2)] == ["edit 1", "edit 2"]


def test_a_card_with_no_noted_checksum_may_hold_edits(build, out):
    note = json.loads((out / ".build.json").read_text())
    (out / ".build.json").write_text(json.dumps({"recipe": note["recipe"], "bundled": False}))
    card = (out / "README.md").read_text() + "My correction."
    (out / "README.md").write_text(card, "utf-8")
    assert len(build().warnings) == 1
    assert (out / "README.md.saved-1").read_text("utf-8") == card


def test_a_dataset_of_another_name_is_replaced_and_named(build):
    result = build(name="other")
    assert result.manifest["name"] == "other"
    assert result.warnings == ["This build replaced another dataset, sample 1.0.0."]


@pytest.mark.parametrize("name", ["scripts.csv", "recipe.yaml", "link.html"])
@pytest.mark.parametrize("command", ["audit", "build"])
def test_a_report_replaces_nothing_but_html(tmp_path, out, command, name):
    recipe = write_recipe(tmp_path)
    (tmp_path / "link.html").symlink_to("scripts.csv")
    before = (tmp_path / name).read_bytes()
    done = run(command, recipe, "--html", tmp_path / name, *["--out", out] * (command == "build"))
    assert done.exit_code == 2 and f"{name}: this file is not HTML" in done.stderr
    assert (tmp_path / name).read_bytes() == before and not out.exists()


@pytest.mark.parametrize(("name", "content"), [("a.txt", ""), ("a", "\n<!DOCTYPE html>"), ("a.html", "<p>Old</p>")])
def test_a_report_replaces_an_empty_file_or_a_page(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    for _ in range(2):
        assert run("audit", write_recipe(tmp_path), "--html", tmp_path / name).exit_code == 0
    assert "The audit found no faults" in (tmp_path / name).read_text("utf-8")
