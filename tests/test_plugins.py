"""The plug-ins of docs/architecture.md, installed as another package would install them."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support.audits import pick, tone, wav
from support.imports import write_files
from support.recipes import rows_of, write_recipe

PAGE = (Path(__file__).resolve().parent.parent / "docs" / "architecture.md").read_text("utf-8")
CODE = "\n".join(re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S))
ENTRY_POINTS = tomllib.loads(re.search(r"^```toml\n(.*?)^```", PAGE, re.M | re.S)[1])["project"]["entry-points"]


def installed(folder, code=CODE, entry_points=ENTRY_POINTS):
    """Returns a way to run the command beside that package."""
    lines = [line for group, own in entry_points.items() for line in (f"[{group}]", *map(" = ".join, own.items()))]
    files = {"my_package.py": code, "my_package-1.0.dist-info/entry_points.txt": "\n".join(lines)}
    site = write_files(folder / "site", files | {"my_package-1.0.dist-info/METADATA": "Name: my-package\nVersion: 1.0"})
    paths = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        command = [sys.executable, "-c", "from speechgrid.cli.main import main; main()", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    return run


def brisk_recipe(folder):
    entry = {"definition": "Shorter.", "origins": ["edited"], "check": "brevity"}
    paces = {"brisk": 1.3, "nearly_brisk": 1.05}
    own = [
        {"id": f"manner.{name}", "names": {"en": name}, "edit": {"pace": pace}, **entry} for name, pace in paces.items()
    ]
    return write_recipe(folder, attributes=own, styles=["neutral", *(a["id"] for a in own)], max_reject_rate=0.5)


def test_a_check_judges_the_build_and_the_audit(tmp_path):
    run, out = installed(tmp_path), tmp_path / "out"
    build = (brisk_recipe(tmp_path), "--out", out, "--cache", tmp_path / "cache", "--no-transcribe")
    assert run(*build, "--jobs", 2).returncode == 0

    brisk = pick(rows_of(out), style="manner.brisk")
    rejects = [json.loads(line) for line in (out / "rejects.jsonl").read_text().splitlines()]
    assert brisk["labels"][0] == {"id": "manner.brisk", "origin": "edited", "evidence": "measured"}
    assert 0.75 < pick(brisk["measurements"], name="length_ratio")["value"] < 0.85
    assert {(r["style"], r["reason"].partition(":")[0]) for r in rejects} == {("manner.nearly_brisk", "brevity")}
    assert run("audit", out, "--no-transcribe").returncode == 0

    stricter = installed(tmp_path, CODE.replace("> 0.9", "> 0.5").replace('"brevity"', '"brevity"; version = 2'))
    assert "hardly shorter" in stricter("audit", out, "--no-transcribe").stdout
    assert "4 of 6 clips were rejected" in stricter(*build).stderr


def test_a_check_that_is_not_installed_is_warned_of(tmp_path):
    assert "names the check 'brevity'" in installed(tmp_path, "", {})("plan", brisk_recipe(tmp_path)).stdout
    assert "names the check" not in installed(tmp_path)("plan", brisk_recipe(tmp_path)).stdout


def test_no_check_can_claim_that_people_listened(tmp_path):
    run = installed(tmp_path, CODE.replace('"measured"', '"listened"'))
    result = run(brisk_recipe(tmp_path), "--out", tmp_path / "out", "--cache", tmp_path / "cache", "--no-transcribe")
    assert (result.returncode, "gave the evidence 'listened'" in result.stderr) == (2, True)


def test_a_layout_serves_audit_and_import_and_a_rule_reports(tmp_path):
    takes = {"ann/a.wav": wav(tone(0)), "ann/a.lab": "Hello there.\n", "bo/b.wav": wav(tone(1, 31)), "bo/b.lab": "Bye."}
    run, corpus = installed(tmp_path), write_files(tmp_path / "corpus", takes)

    findings = json.loads(run("audit", corpus, "--no-transcribe", "--json").stdout)["findings"]
    assert pick(findings, rule="very-long")["rows"] == ["bo/b.wav"]
    assert run("import", "hf", corpus, "--out", tmp_path / "recipe").returncode == 0
    planned = [json.loads(line) for line in run("plan", tmp_path / "recipe", "--json").stdout.splitlines()]
    assert [(row["voice"], row["text"]) for row in planned] == [
        ("recordings/ann", "Hello there."),
        ("recordings/bo", "Bye."),
    ]


@pytest.mark.parametrize(
    ("group", "name", "target", "words"),
    [
        ("rules", "absent", "my_package:absent", "does not load"),
        ("rules", "clipping", "my_package:very_long", "has the name of another"),
        ("checks", "brevity", "my_package:very_long", "must be a subclass"),
    ],
)
def test_a_faulty_plugin_is_named(built, tmp_path, group, name, target, words):
    result = installed(tmp_path, CODE, {f"speechgrid.{group}": {name: target}})("audit", built.path, "--no-transcribe")
    assert (result.returncode, f"'{name}'" in result.stderr, words in result.stderr) == (2, True, True)
