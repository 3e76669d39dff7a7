"""The tagger's table, and what builds make of it."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import speechgrid
from speechgrid.checks import generators
from speechgrid.checks.generators import GeneratorScore, generator_scores, is_unconfirmed
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.paths import data_path
from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from support.recipes import SENTENCES, rows_of, write_recipe

REPLIES = {"config": "replies", "kind": "conversation", "min_evidence": "cues"}


def set_table(monkeypatch, **recognised_of_10):
    scores = {f"sound.{v}": GeneratorScore(f"sound.{v}", 10, n, "", 0, 0, 0) for v, n in recognised_of_10.items()}
    monkeypatch.setattr(generators, "generator_scores", lambda: scores)


def config_of(folder, scripts, task=REPLIES, **keys):
    plan = make_plan(write_recipe(folder, scripts, tasks=[task], **keys))
    return planned_configs(plan)[0], plan


def test_the_table_covers_every_generator_and_stands_in_the_docs():
    scores = generator_scores()
    measured = {i for i, score in scores.items() if score.clips >= 24}
    assert measured == {a.id for a in bundled_catalogue() if "generated" in a.origins}
    page = data_path("docs", "scenes.md").read_text("utf-8")
    lines = re.findall(r"^\| `(?:sound|event)\..*\|$", page, re.M)
    assert [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines] == [
        [
            f"`{s.attribute}`",
            f"{s.recognised} of {s.clips}" if s.clips else "",
            s.heard_as,
            ("`none`" if s.recognised < 0.7 * s.clips else "`cues`") if s.clips else "",
            f"{s.real_recognised} of {s.real_clips} ({s.recordings})" if s.real_clips else "",
        ]
        for s in scores.values()
    ]


def test_seven_in_ten_confirm_a_generator_and_a_recording_needs_none(monkeypatch):
    set_table(monkeypatch, rain=7, wind=6)
    rain, wind, sea = (bundled_catalogue()[f"sound.{name}"] for name in ("rain", "wind", "sea"))
    assert [is_unconfirmed(sound, "generated") for sound in (rain, wind, sea)] == [False, True, True]
    assert not is_unconfirmed(wind, "spliced")


def test_an_unrecognised_imitation_is_built_without_evidence_and_never_asked(tmp_path, models):
    hack = {"id": "event.hack", "names": {"en": "hack"}, "definition": "A cough.", "origins": ["generated"]}
    hack |= {"edit": {"event": "cough"}, "expect": {"event_s": [0.1, None]}}
    options = {"Rain": "sound.rain", "Music": "sound.music", "Applause": "sound.applause", "A cough": "event.*"}
    task = {"config": "q", "kind": "choice", "question": "What?", "options": options, "min_evidence": "cues"}
    cues = ["neutral", "event.cough", "event.hack", "rain@5", "music@5", "applause@5"]
    script = {"text": SENTENCES[0], **{f"cue_{n}": cue for n, cue in enumerate(cues, start=1)}}
    recipe = write_recipe(tmp_path, [script], attributes=[hack], tasks=[task])
    plan = speechgrid.plan(recipe)
    result = speechgrid.build(recipe, out=tmp_path / "out", models=models.folder, transcribe=False, jobs=1)

    labels = result.manifest["counts"]["labels"]
    assert {e["id"]: e["evidence"] for e in labels if e["origin"] == "generated"} == {
        **dict.fromkeys(["event.cough", "event.hack", "sound.applause"], "none"),
        **dict.fromkeys(["sound.rain", "sound.music"], "cues"),
    }
    assert [sorted(row["choices"]) for row in rows_of(result.path, "q", media=False)] == [["Music", "Rain"]] * 2
    assert plan.task_rows == {"q": 2}
    assert [(item["count"], item["reason"]) for item in result.manifest["left_out"]] == [(2, plan.left_out[0].reason)]
    for summary in (str(plan), str(result)):
        assert "event.cough, sound.applause, pass --sounds open" in summary
        assert "event.hack, pass --sounds DIR" in summary


def test_a_question_keeps_its_answers_balanced_or_goes(tmp_path, monkeypatch):
    set_table(monkeypatch, rain=9, sea=9, music=9, wind=1)
    asked = {
        "Is it wet?": {"rain": "Yes", "sea": "Yes", "music": "No", "wind": "No"},
        "Is it windy?": {"wind": "Yes", "rain": "No", "music": "No"},
        "Is it music?": {"music": "Yes", "rain": "No", "sea": "No"},
    }
    scripts = [
        {"id": f"{text}{sound}", "text": text, "context_sound": sound, "reply": reply}
        for text, replies in asked.items()
        for sound, reply in replies.items()
    ]
    config, _ = config_of(tmp_path, scripts)
    assert Counter((row.values["turns"][0]["text"], *row.values["references"]) for row in config.rows) == {
        ("Is it wet?", "Yes"): 1,
        ("Is it wet?", "No"): 1,
        ("Is it music?", "Yes"): 1,
        ("Is it music?", "No"): 2,
    }
    assert config.left_out.total() == 5
    assert len(config_of(tmp_path, scripts, {**REPLIES, "min_evidence": "none"})[0].rows) == 10


@pytest.mark.parametrize(
    ("settings", "noisy"), [({}, 1), ({"rubric": "It notices the wind."}, 0), ({"min_evidence": "measured"}, 0)]
)
def test_a_disturbance_needs_no_recognition_unless_the_task_may_be_about_it(tmp_path, monkeypatch, settings, noisy):
    set_table(monkeypatch, wind=1)
    config, _ = config_of(tmp_path, SENTENCES[:1], REPLIES | settings, scenes=["clean", "wind@5"])
    assert len(config.rows) == 1 + noisy


def test_listeners_bring_the_rows_of_an_imitation_back(tmp_path, monkeypatch):
    set_table(monkeypatch, wind=1)
    script = {"text": SENTENCES[0], "cue_1": "neutral", "reply_1": "Fine.", "cue_2": "wind@5", "reply_2": "Wrap up."}
    config, plan = config_of(tmp_path, [script])
    assert (len(config.rows), config.left_out.total()) == (0, 2)
    heard = {c.id: replace(c, labels=tuple(replace(e, evidence="listened") for e in c.labels)) for c in plan.clips}
    [config] = planned_configs(plan, heard)
    assert (len(config.rows), config.left_out.total()) == (2, 0)


def test_the_summary_points_to_the_bundled_recipes_that_extend_this_one():
    assert "build-dataset echomind-plus" in str(speechgrid.plan("echomind", limit=1))
    assert "see also" not in str(speechgrid.plan("s2s-arena", limit=1))
