"""Each bundled recipe, built small with every check on."""

import pytest

import speechgrid
from support.cli import run

VOICEASSISTANT_CONFIGS = {
    *(f"listening_{name}" for name in ("general", "music", "sound", "speech")),
    *(f"speaking_{name}" for name in ("assistant", "emotion", "instruction_following", "multi_round")),
    *(f"speaking_{name}" for name in ("reasoning", "robustness", "roleplay", "safety")),
    "viewing_multi_discipline",
}


@pytest.mark.parametrize(
    ("name", "limit", "configs"),
    [
        ("echomind", 2, {"transcription", "understanding", "reasoning", "conversation"}),
        ("speechparaling", 1, {"control", "pairwise"}),
        ("s2s-arena", 1, {"queries", "noisy_queries"}),
        ("voiceassistant", 13, VOICEASSISTANT_CONFIGS),
        ("sts-bench", 5, {"emotions", "expressiveness", "naturalness", "code", "hard_questions"}),
    ],
)
def test_a_small_build_is_valid_and_passes_the_audit(name, limit, configs, models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = speechgrid.build(name, limit=limit, models=models.folder, jobs=1, progress=False)
    written = {config["name"] for config in result.manifest["configs"]} - {"clips"}

    assert written == configs
    assert run("validate", tmp_path / "output" / name).exit_code == 0
    assert "not comparable" in (result.path / "README.md").read_text("utf-8")
    assert [f for f in speechgrid.audit(result.path, transcribe=False).findings if f.severity == "error"] == []
