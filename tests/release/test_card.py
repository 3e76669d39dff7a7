from dataclasses import replace

import pytest
import yaml

from speechgrid.core.paths import data_path
from speechgrid.planning.planner import make_plan
from speechgrid.release.baselines import _choice_questions, shortcut_baselines
from speechgrid.release.card import render_card
from speechgrid.release.shards import cut_shards, shard_min_rows
from speechgrid.tasks.configs import Config, task_configs
from speechgrid.tasks.task import TaskRow
from support.recipes import write_csv, write_recipe


def test_the_card_is_written_from_the_data(built):
    _, header, body = (built.path / "README.md").read_text("utf-8").split("---\n", 2)
    metadata = yaml.safe_load(header)
    fast = built.manifest["counts"]["attributes"]["pace.fast"]["kept"]

    assert [config["config_name"] for config in metadata["configs"] if config.get("default")] == ["clips"]
    assert all(built.manifest["content_sha256"] in config["description"] for config in metadata["configs"])
    assert f"| `pace.fast` | edited | 6 | {fast} | 0 | {fast} | 0 | 0 |" in body
    assert "| `understanding` | style |" in body
    assert "    build-dataset recipe.yaml\n" in body


def test_users_text_stays_text(built):
    hostile = "<script>x</script> | [a](http://b)\n# {{ 7 * 7 }}"
    credit = {"kind": "sound", "name": hostile, "author": hostile, "license": "cc-by-nc-4.0", "url": None}
    body = render_card({**built.manifest, "title": hostile, "credits": [credit]}, "").split("---\n", 2)[2]

    assert r"| sound | &lt;script&gt;x&lt;/script&gt; \| \[a\](http://b) # {{ 7 \* 7 }} |" in body
    assert "<script>" not in body
    assert "Licence conflict" in body


def baselines_of(recipe, duration_s=lambda clip: 3.0):
    plan = make_plan(recipe)
    kept = {c.id: replace(c, duration_s=duration_s(c), loudness_lufs=-28) for c in plan.clips}
    return next(entry for entry in shortcut_baselines(kept, task_configs(plan, kept)) if entry["config"] == "q")


SCRIPTS = [{"id": f"s{n}", "text": f"Line {n} is {'lovely' if n % 2 else 'awful'}."} for n in range(40)]


def test_complete_groups_give_text_nothing_and_a_length_leak_shows(tmp_path):
    task = {"config": "q", "kind": "choice", "question": "Mood?", "options": {"Glad": "happy", "Low": "sad"}}
    recipe = write_recipe(tmp_path, SCRIPTS, styles=["happy", "sad"], tasks=[task])
    found = baselines_of(recipe, lambda clip: 3.0 + (clip.style == "emotion.sad"))

    assert [found[name] for name in ("chance", "text", "choices", "length_and_loudness")] == [0.5, 0.5, 0.5, 1]
    assert baselines_of(recipe)["length_and_loudness"] == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(("answer", "leaking"), [(lambda n: "AB"[n % 2], "text"), (lambda n: "A", "choices")])
def test_a_planted_shortcut_is_found(tmp_path, answer, leaking):
    recipe = write_recipe(tmp_path, SCRIPTS, tasks=[{"config": "q", "kind": "questions", "file": "q.csv"}])
    rows = [{"script_id": f"s{n}", "question": "Mood?", "choices": "Low; Glad", "answer": answer(n)} for n in range(40)]
    write_csv(tmp_path / "q.csv", rows)

    assert baselines_of(recipe)[leaking] == 1
    assert "cue" not in baselines_of(recipe)


def moods(crossed):
    """Ten pairs of scripts. Each pair has a question of its own, and `crossed` pairs swap their answers."""
    return [
        {
            "id": f"s{pair}{side}",
            "text": f"Team {pair} has {result}.",
            "question": f"Does the speaker support team {pair}?",
            **{"cue_1": "happy", "cue_2": "sad"},
            **dict(
                zip(("choice_1", "choice_2"), ("No", "Yes") if side and pair < crossed else ("Yes", "No"), strict=True)
            ),
        }
        for pair in range(10)
        for side, result in enumerate(("won", "lost"))
    ]


@pytest.mark.parametrize(("crossed", "cue"), [(0, 1), (4, 0.8), (10, 0.5)])
def test_the_cue_alone_answers_every_row_but_those_of_crossed_sets(tmp_path, crossed, cue):
    found = baselines_of(write_recipe(tmp_path, moods(crossed), tasks=[{"config": "q", "kind": "choice"}]))
    assert (found["chance"], found["text"], found["cue"]) == (0.5, 0.5, cue)


def test_a_crossed_set_is_held_out_whole(tmp_path):
    plan = make_plan(write_recipe(tmp_path, moods(4), tasks=[{"config": "q", "kind": "choice"}]))
    kept = {clip.id: clip for clip in plan.clips}
    rows = [row.values for config in task_configs(plan, kept) if config.name == "q" for row in config.rows]
    units = {row["script_id"]: q.unit for row, q in zip(rows, _choice_questions(rows, kept), strict=True)}

    assert [units[f"s{pair}0"] == units[f"s{pair}1"] for pair in range(10)] == [True] * 4 + [False] * 6
    assert len(set(units.values())) == 16


def test_the_cue_alone_tells_which_of_two_takes_has_it(tmp_path):
    task = {"config": "q", "kind": "comparison", "options": {"Which is faster?": "pace.fast"}}
    assert baselines_of(write_recipe(tmp_path, SCRIPTS, styles=["neutral", "pace.fast"], tasks=[task]))["cue"] == 1


def test_the_card_has_the_cue_baseline_only_where_the_manifest_does(built):
    def table(*baselines):
        card = render_card({**built.manifest, "baselines": list(baselines)}, "")
        return card.partition("## Shortcut baselines")[2].partition("\n## ")[0]

    old = {
        "config": "q",
        "task": "old",
        "rows": 8,
        "chance": 0.5,
        "text": 0.5,
        "choices": 0.5,
        "length_and_loudness": 1,
    }
    mixed = table(old, {**old, "task": "new", "cue": 0.75})

    assert "cue alone" not in table(old).casefold()
    assert "| `q` | old | 8 | 50.0% | 50.0% | 50.0% | 100.0% |\n" in table(old)
    assert "loudness alone | cue alone |\n|---|---|--:|--:|--:|--:|--:|--:|\n" in mixed
    assert "| 100.0% |  |\n| `q` | new | 8 | 50.0% | 50.0% | 50.0% | 100.0% | 75.0% |\n" in mixed


def test_a_new_script_disturbs_few_shards():
    def shards(script_ids):
        config = Config(
            "t", "transcription", [TaskRow("test", {"script_id": i}) for i in script_ids for _ in range(10)]
        )
        return {
            tuple(row["script_id"] for row in shard.rows) for shard in cut_shards(config, [], shard_min_rows([config]))
        }

    before = [f"s{n}" for n in range(600)]
    assert len(shards(before)) > 10
    assert len(shards([*before[:5], "new", *before[5:]]) - shards(before)) <= 2


@pytest.mark.parametrize("sizes", [[50_000], [50_000, 50_000, 9_000, 40], [200_000], [4_000] * 14], ids=str)
def test_a_release_that_replaces_every_shard_fits_a_commit_of_under_a_hundred_files(sizes):
    configs = [
        Config(f"c{index}", "transcription", [TaskRow("test", {"script_id": f"s{n // 10}"}) for n in range(size)])
        for index, size in enumerate(sizes)
    ]
    min_rows = shard_min_rows(configs)
    shards = [shard for config in configs for shard in cut_shards(config, [], min_rows)]
    small_files = 3 + len(list(data_path("schemas").glob("*.json"))) - 2  # No release has `recipe` or `verdict`.
    assert len(shards) >= 14 and 2 * len(shards) + small_files < 100
    assert sum(len(shard.rows) for shard in shards) == sum(sizes)
