import json
import re
from pathlib import Path

import speechgrid
from speechgrid.auditing.runner import AUDIO_RULES, TEXT_RULES
from support.audits import audio_folder, crossed
from support.cli import run


def test_a_real_build_raises_no_alarm(built):
    assert [
        finding for finding in speechgrid.audit(built.path, transcribe=False).findings if finding.severity != "note"
    ] == []


def test_the_manual_lists_every_rule():
    manual = (Path(__file__).parents[2] / "docs" / "audit-rules.md").read_text("utf-8")
    rule_ids = {rule.__name__.replace("_", "-") for rule in (*AUDIO_RULES, *TEXT_RULES)}
    assert set(re.findall(r"^\| `([a-z][a-z-]+)` \|", manual, re.MULTILINE)) == rule_ids


def test_exit_codes_follow_fail_on(tmp_path):
    rows = crossed(6)[1:]
    command = ("audit", audio_folder(tmp_path, rows), "--no-transcribe")
    assert [run(*command, *flags).exit_code for flags in ((), ("--fail-on", "warning"), ("--label", "nope"))] == [
        0,
        1,
        2,
    ]
    (tmp_path / "red1.wav").write_bytes(b"")
    result = run(*command, "--json")
    first = json.loads(result.stdout)["findings"][0]
    assert result.exit_code == 1 and list(first) == ["rule", "severity", "message", "rows"]
    assert (first["rule"], first["severity"], first["rows"]) == ("undecodable-audio", "error", ["red1"])
    assert run(*command, "--fail-on", "never").exit_code == 0


def test_a_datasets_text_does_not_reach_the_terminal_as_control_codes(tmp_path):
    rows = [{**row, "label": row["label"] + "\x1b[2J"} for row in crossed(6)[1:]]
    printed = run("audit", audio_folder(tmp_path, rows), "--no-transcribe").stdout
    assert "red [2J" in printed and "\x1b" not in printed


def test_the_known_faults_of_speechparaling(shared_dir, tmp_path):
    assert (
        run("import", "speechparaling", shared_dir / "data" / "speechparaling", "--out", tmp_path / "sp").exit_code == 0
    )
    found = {(f.rule, f.severity): set(f.rows) for f in speechgrid.audit(tmp_path / "sp").findings}
    pairs = ("short_multi_009", "short_multi_052", "short_multi_080", "long_multi_009", "long_multi_080")
    assert found["translation-mismatch", "error"] == {f"{pair}-{code}" for pair in pairs for code in ("en", "zh")}
    assert found["conflicting-labels", "warning"] == {f"sit_sin_0{n}-{code}" for n in (28, 38) for code in ("en", "zh")}


def test_emodb(shared_dir):
    found = speechgrid.audit(shared_dir / "data" / "emodb", transcribe=False).findings
    warned = {finding.rule: finding.message for finding in found if finding.severity == "warning"}
    assert "sadness" in warned["length-or-level-reveals-label"] and "23 of 48 groups" in warned["incomplete-set"]
    assert not [finding for finding in found if finding.severity == "error"]
