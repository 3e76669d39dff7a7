"""What the commands that take a DATASET make of their argument, and of a damaged build."""

import json

import pytest

from speechgrid.core.manifest import find_config, read_manifest
from support.cli import run
from support.imports import Import, json_lines, write_files
from support.releases import write_release


@pytest.mark.parametrize("damage", [lambda content: content[:100], lambda content: bytes(len(content))])
@pytest.mark.parametrize("format_name", ["audiofolder", "lhotse"])
def test_a_damaged_shard_is_bad_input(tmp_path, damage, format_name):
    shard = min(write_release(tmp_path / "demo").glob("clips/*"))
    shard.write_bytes(damage(shard.read_bytes()))
    result = run("export", tmp_path / "demo", "--format", format_name, "--out", tmp_path / "out")

    assert (result.exit_code, shard.name in result.stderr) == (2, True), result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


def test_without_a_default_config_it_is_clips(tmp_path):
    manifest = read_manifest(write_release(tmp_path / "demo"))
    manifest["configs"][0]["default"] = False
    assert find_config(manifest, None)["name"] == "clips"


def test_an_import_is_not_taken_for_the_bundled_recipe_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "jsonl_prompt_en/para_con/short_sin.jsonl"
    rows = [{"prompt": "Please read this sentence with a happy emotion: 'The bus is here.'", "dimensions": ["Emotion"]}]
    Import("speechparaling", write_files(tmp_path / "source", {name: rows}), tmp_path / "speechparaling")

    assert run("export", "speechparaling", "--format", "speechparaling", "--out", "again").exit_code == 0
    assert json_lines(tmp_path / "again" / name) == rows
    assert "Auditing 1 clip." in run("audit", "speechparaling").stderr


def test_a_manifest_nested_too_deep_is_bad_input(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"a": 0}).replace("0", "[" * 100_000))
    assert run("validate", tmp_path).exit_code == 2
