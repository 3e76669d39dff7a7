"""A recipe that extends another, and the sounds that a recipe names."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.inputs.recipe import read_recipe
from speechgrid.planning.planner import make_plan
from support.cli import run
from support.recipes import SENTENCES, write_csv, write_recipe

SOURCE = {"name": "Old tales", "author": "Ann", "license": "cc-by-4.0"}
HUSH = {"id": "volume.hush", "names": {"en": "hush"}, "definition": "Low.", "origins": ["recorded"]}


def write(path, **keys):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(keys, sort_keys=False))
    return path


@pytest.fixture
def parent(tmp_path):
    folder = tmp_path / "base"
    (folder / "noise" / "dog").mkdir(parents=True)
    noise = Audio(np.random.default_rng(0).normal(0, 0.1, 48_000), 16_000)
    (folder / "noise" / "dog" / "bark.wav").write_bytes(noise.encode("wav"))
    (folder / "card.md").write_text("The parent's prose.")
    write_csv(
        folder / "q.csv", [{"script_id": "s1", "question": "What?", "choices": '["A train", "A bus"]', "answer": "A"}]
    )
    keys = {"title": "Base", "card": "card.md", "sounds": "noise", "scenes": ["clean", "dog"], "sources": [SOURCE]}
    tasks = [{"config": "asked", "kind": "questions", "file": "q.csv"}]
    return write_recipe(folder, SENTENCES[:1], **keys, tasks=tasks, audio={"format": "wav"})


def test_a_child_builds_from_its_parents_files_and_publishes_no_path(parent, tmp_path, monkeypatch):
    write(tmp_path / "middle.yaml", extends=str(parent), sounds=str(parent.parent / "noise"), seed=3)
    keys = {"voices": "espeak/en", "audio": {"rate_hz": 16000}, "sources": [SOURCE | {"name": "New tales"}]}
    child = write(tmp_path / "mine" / "child.yaml", extends="..\\middle.yaml", name="child", **keys)
    monkeypatch.chdir(child.parent)
    result = speechgrid.build("child.yaml", cache=tmp_path / "cache", jobs=1, transcribe=False, progress=False)

    manifest = result.manifest
    assert result.path == child.parent / "output" / "child"
    assert (manifest["title"], manifest["version"], manifest["recipe"]["seed"]) == ("child", "1.0.0", 3)
    assert (manifest["audio"]["rate_hz"], manifest["audio"]["format"]) == (16000, "wav")
    assert {credit["name"] for credit in manifest["credits"]} >= {"eSpeak NG", "Old tales", "New tales"}
    assert (manifest["command"], manifest["options"]["sounds"]) == (
        "build-dataset child.yaml --no-transcribe",
        "folder",
    )
    assert ([config["name"] for config in manifest["configs"]], manifest["counts"]["kept"]) == (["clips", "asked"], 2)
    assert "The parent's prose." in (result.path / "README.md").read_text("utf-8")
    assert str(tmp_path) not in json.dumps(manifest)
    assert run("validate", result.path).exit_code == 0


def test_paths_belong_to_the_recipe_that_wrote_them(parent, tmp_path):
    child = write(tmp_path / "child.yaml", extends="base", name="child", classifiers="examples:actors")
    recipe = read_recipe(child)
    assert (recipe.folder_of("sounds"), recipe.folder_of("classifiers")) == (parent.parent, tmp_path)
    assert (recipe.sounds, recipe.takes_folder) == (parent.parent / "noise", tmp_path / "child.takes")
    assert len(speechgrid.plan({"extends": parent, "name": "child"}, cache=tmp_path).clips) == 2
    assert [item.what for item in make_plan(child, sounds="generated").left_out] == ["sound.dog"]
    assert read_recipe(write(child, extends="base", name="child", sounds="org/name@v1")).sounds == "org/name@v1"


def test_a_bundled_parent_keeps_its_attributes_beside_the_childs(tmp_path):
    recipe = read_recipe(write(tmp_path / "child.yaml", extends="echomind", name="child", attributes=[HUSH]))
    inherited = read_recipe("echomind").values["attributes"]

    assert (recipe.values["attributes"], recipe.home, recipe.bundled) == ([*inherited, HUSH], tmp_path, False)
    assert recipe.place("attributes", len(inherited)) == (tmp_path / "child.yaml", 4)
    assert recipe.place("attributes", 0)[0].name == "echomind.yaml"


@pytest.mark.parametrize(
    ("in_parent", "in_child", "place", "message"),
    [
        ({"styles": "pitch.hihg"}, {}, ("recipe.yaml", 7), "pitch.high"),
        ({"seed": "many"}, {}, ("recipe.yaml", 7), "not of type"),
        ({"sounds": "nowhere"}, {}, ("recipe.yaml", 7), "does not exist"),
        ({"extends": "../child.yaml"}, {}, ("recipe.yaml", 7), "circle"),
        ({}, {"styles": "pitch.hihg"}, ("child.yaml", 3), "pitch.high"),
        ({}, {"extends": "echomid"}, ("child.yaml", 1), "Did you mean 'echomind'"),
        ({}, {"extends": "child.yaml"}, ("child.yaml", 1), "circle"),
        ({}, {"name": None}, ("child.yaml", 1), "'name' is missing"),
        ({"license": None}, {}, ("child.yaml", 1), "'license' is missing"),
        ({}, {"sample": {"voices": 1, "voices_per_gender": 1}}, ("child.yaml", 3), "not both"),
    ],
)
def test_an_error_names_the_file_and_line_that_caused_it(in_parent, in_child, place, message, tmp_path):
    write_recipe(tmp_path / "base", **in_parent)
    keys = {"extends": "base/recipe.yaml", "name": "child"} | in_child
    with pytest.raises(InputError, match=message) as caught:
        make_plan(write(tmp_path / "child.yaml", **{key: value for key, value in keys.items() if value}))
    assert [(Path(problem.file).name, problem.row) for problem in caught.value.problems] == [place]
