"""Each bundled recipe, built small with every check on, and then scored."""

import pytest

import speechgrid
from support import judges, oracles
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
def test_a_small_build_is_valid_and_tells_models_apart(name, limit, configs, models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = speechgrid.build(name, limit=limit, models=models.folder, jobs=1, progress=False)
    written = {config["name"] for config in result.manifest["configs"]} - {"clips"}

    assert written == configs
    assert run("validate", tmp_path / "output" / name).exit_code == 0
    assert "not comparable" in (result.path / "README.md").read_text("utf-8")
    assert [f for f in speechgrid.audit(result.path, transcribe=False).findings if f.severity == "error"] == []

    rows = oracles.stored_rows(result.path, result.manifest)
    systems = {"oracle": lambda row: oracles.best_words(rows[row["id"]]), "useless": oracles.useless}
    runs = [speechgrid.run(result, model=model, out=each, config=sorted(configs)) for each, model in systems.items()]
    oracle, useless = (speechgrid.score(result, ran, judge=judges.MODEL, run_code=True) for ran in runs)
    assert (oracle.unscored, oracle.unreadable, useless.unscored) == ([], [], [])
    for config in configs:
        best, worst = (oracles.headline(scores.by["config"][config])[1] for scores in (oracle, useless))
        assert (config, best) == (config, 1)
        assert worst <= useless.by["config"][config].get("chance", 0.1) + 1e-9, config
