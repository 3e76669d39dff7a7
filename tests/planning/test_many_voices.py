"""Voice patterns, --voices, and the bundled recipe that has many voices."""

from collections import Counter

import pytest

import speechgrid
from speechgrid.core.errors import InputError
from speechgrid.core.values import grouped
from speechgrid.inputs.recipe import read_recipe
from speechgrid.pipeline.options import BuildOptions
from speechgrid.pipeline.runner import Build
from speechgrid.planning.planner import make_plan
from support.cli import run
from support.recipes import FEMALE, MALE, SENTENCES, write_recipe

BRITISH_MEN = [f"kokoro/bm_{name}" for name in ("george", "daniel", "fable", "lewis")]


def voices_by_script(plan):
    return {key: [clip.voice for clip in clips] for key, clips in grouped(plan.clips, lambda c: c.script_id).items()}


def test_patterns_keep_the_engines_order_and_name_no_voice_twice(tmp_path):
    scripts = [{"id": "a", "text": SENTENCES[0]}, {"id": "b", "text": SENTENCES[1], "voice": "kokoro/bm_[df]*"}]
    plan = make_plan(write_recipe(tmp_path, scripts, voices=[FEMALE, "kokoro/?m_george", "kokoro/[bz]m_*"]))
    assert voices_by_script(plan) == {"a": [FEMALE, *BRITISH_MEN], "b": BRITISH_MEN[1:3]}


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("kokoro/bm_gorge*", "matches no voice. Did you mean 'kokoro/bm_george'"),
        ("bm_*", r"as in 'kokoro/bm_\*'"),
        ("*/*", "starts with its engine's name"),
        ("kokora/*", "Did you mean 'kokoro'"),
    ],
)
def test_a_pattern_that_matches_nothing_is_an_error(pattern, message, tmp_path):
    with pytest.raises(InputError, match=rf"recipe.yaml, line \d+: .*{message}"):
        make_plan(write_recipe(tmp_path, voices=[pattern]))
    with pytest.raises(InputError, match=f"^--voices: .*{message}"):
        speechgrid.plan(write_recipe(tmp_path), voices=pattern)


def test_an_unquoted_pattern_in_a_list_gets_a_hint(tmp_path):
    (tmp_path / "recipe.yaml").write_text("name: a\nvoices: [kokoro/a[fm]_*]\n")
    assert "line 2" in (output := run("validate", tmp_path).output) and "in quotes" in output


def test_the_option_spares_a_rows_own_voice_and_other_languages(tmp_path):
    scripts = [
        {"id": "a", "text": SENTENCES[0]},
        {"id": "own", "text": SENTENCES[1], "voice": FEMALE},
        {"id": "zh", "text": "把门关上。", "language": "zh"},
    ]
    write_recipe(tmp_path, scripts)
    recipe = write_recipe(tmp_path, None, voices=FEMALE)
    recipe.write_text(recipe.read_text() + f"scripts: {{file: scripts.csv, voices: [{FEMALE}, kokoro/zf_xiaoyi]}}\n")
    plan = speechgrid.plan(recipe, voices=["kokoro/bm_*", MALE])

    assert voices_by_script(plan) == {"a": [*BRITISH_MEN, MALE], "own": [FEMALE], "zh": ["kokoro/zf_xiaoyi"]}
    assert "no voice for zh" in plan.warnings[0] and "1 script" in plan.warnings[1]
    for command in ("plan", "validate"):
        assert "7 clips" in run(command, recipe, "--voices", "kokoro/bm_*", "--voices", MALE).output


def test_the_rebuild_command_has_every_option_and_no_local_path(tmp_path):
    recipe = write_recipe(tmp_path)
    build = Build.of(recipe, BuildOptions(voices=["kokoro/bm_*"], out=tmp_path / "out"))
    assert [voice.id for voice in build.plan.voices] == BRITISH_MEN
    assert build.options.shaping_content()["voices"] == ["kokoro/bm_*"]
    assert build.options.command(build.plan.recipe) == "build-dataset recipe.yaml --voices 'kokoro/bm_*'"

    specs = ["examples:open", "hf:org/name", f"examples:{tmp_path}", f"hf:{tmp_path}"]
    options = BuildOptions(sounds="org/sounds@v1", classifiers=specs)
    assert options.shaping_content()["sounds"] == "hub"
    assert options.command(build.plan.recipe).split()[3::2] == [
        *("org/sounds@v1", *specs[:2], "examples:EXAMPLES_FOLDER", "hf:CLASSIFIER_FOLDER")
    ]


def test_echomind_plus_gives_each_script_a_woman_and_a_man_and_uses_every_voice():
    plan = make_plan("echomind-plus")
    genders = {voice.id: voice.gender for voice in plan.voices}
    alone = [clip for clip in plan.clips if clip.voice in genders]

    assert len(genders) >= 20 and len(set(Counter(genders.values()).values())) == 1
    for clips in grouped(alone, lambda clip: clip.script_id).values():
        assert sorted(genders[voice] for voice in {clip.voice for clip in clips}) == ["female", "male"]
    scripts = Counter(voice for voice, _ in {(clip.voice, clip.script_id) for clip in alone})
    assert scripts.keys() == genders.keys() and max(scripts.values()) < 2 * min(scripts.values())
    assert len({clip.voice.partition("+")[2] for clip in plan.clips}) > 10
    assert any(clip.sound and clip.sound.origin == "spliced" for clip in plan.clips)
    assert plan.recipe.card == read_recipe("echomind").card
