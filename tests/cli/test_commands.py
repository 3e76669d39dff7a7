import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from speechgrid.pipeline.executors import default_jobs
from support.cli import COMMAND, run
from support.recipes import write_recipe

HEAVY = {"numpy", "scipy", "pandas", "pyarrow", "datasets", "librosa", "onnxruntime", "jsonschema", "huggingface_hub"}


def imported_by(code):
    probe = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split())


def command(*args):
    return f"from speechgrid.cli.main import main; main({list(map(str, args))}, standalone_mode=False)"


@pytest.mark.parametrize("code", ["import speechgrid", command("--help"), command("list")])
def test_nothing_heavy_is_imported(code):
    assert not imported_by(code) & HEAVY


def test_planning_loads_no_model_library(tmp_path):
    assert not imported_by(command("plan", write_recipe(tmp_path))) & {"onnxruntime", "ctranslate2", "huggingface_hub"}


def test_list_names_the_bundled_recipes():
    names = [line.split()[0] for line in run("list").stdout.splitlines()]
    assert names == ["echomind", "echomind-plus", "s2s-arena", "speechparaling", "sts-bench", "voiceassistant"]


def test_init_writes_a_valid_recipe_and_never_over_one(tmp_path):
    folder = tmp_path / "my set"
    assert run("init", folder).exit_code == 0
    assert "my-set 1.0.0 is a valid recipe of 72 clips" in run("validate", folder / "recipe.yaml").stdout

    (folder / "scripts.csv").write_text("text\nMine.\n")
    assert (run("init", folder).exit_code, (folder / "scripts.csv").read_text()) == (2, "text\nMine.\n")


def test_a_folder_with_a_recipe_comes_before_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_recipe(tmp_path / "echomind")
    assert run("plan", "echomind").stdout.startswith("sample 1.0.0: 2 clips")


def test_attributes_as_json():
    attributes = {entry["id"]: entry for entry in map(json.loads, run("attributes", "--json").stdout.splitlines())}

    assert len(attributes) >= 150
    assert all(entry["names"].keys() >= {"en", "zh"} and entry["origins"] for entry in attributes.values())
    assert "edited" in attributes["pitch.high"]["origins"]
    assert attributes["attitude.sarcastic"]["origins"] == ["prompted", "recorded"]


def test_voices_by_language():
    listed = run("voices", "--language", "Mandarin").stdout
    assert "kokoro/zf_xiaoxiao" in listed
    assert "piper/en_US" not in listed


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["ecomind"], "Did you mean 'echomind'?"),
        (["valdate", "echomind"], "Did you mean 'validate'?"),
        (["echomind", "--engine", "kokro"], "Did you mean 'kokoro'?"),
        (["echomind", "--public"], "apply to --push"),
        (["echomind", "--limit", "0"], "--limit"),
        (["echomind", "--sounds", "absent"], "absent"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(args, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*args)

    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert expected in result.stderr


def test_output_is_utf_8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [COMMAND, "plan", "speechparaling", "--limit", "1", "--json"]
    lines = subprocess.run(command, env=environment, check=True, capture_output=True).stdout.splitlines()
    assert any("请用" in json.loads(line.decode())["text"] for line in lines)


@pytest.mark.parametrize(("cores", "memory_gib", "jobs"), [(16, 16, 5), (4, 64, 4), (8, 2, 1)])
def test_workers_default_to_what_cores_and_memory_allow(monkeypatch, cores, memory_gib, jobs):
    monkeypatch.setattr("loky.cpu_count", lambda: cores)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=memory_gib * 2**30))
    assert default_jobs() == jobs
