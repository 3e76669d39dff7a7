"""What the bundled s2s-arena holds."""

import csv
import re
from collections import Counter

from speechgrid.core.paths import data_path
from support.bundled import benchmark, grouped, metadata

MARK = re.compile(r"\[([^]]+)\]\(/([^/]+)/\)")


def words(row):
    return row["turns"][0]["text"]


def pairs(task):
    """The task's rows of pairs.csv as written, by their words."""
    with data_path("data_raw", "scripts", "s2s-arena", "pairs.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["task"] == task]
    return list(grouped(rows, lambda row: MARK.sub(r"\1", row["text"])).values())


def assert_differ_in_one_words_sounds(one, other):
    assert MARK.findall(one["text"]) != MARK.findall(other["text"]), one["id"]
    assert one["voice"] == other["voice"] != "", one["id"]
    assert one["reply"] != other["reply"], one["id"]
    # The judge gets the text without the markup, so only the rubric can tell it what was heard.
    ((word, _),) = MARK.findall(one["text"])
    assert all(word in row["rubric"] and row["rubric"].startswith("The user") for row in (one, other)), one["id"]


def test_s2s_arena_covers_its_domains_tasks_and_levels_in_both_languages():
    rows = benchmark("s2s-arena").rows["queries"]
    by_language = grouped(rows, lambda row: row["language"])
    assert by_language.keys() == {"en", "zh"}
    for own in by_language.values():
        assert len({words(row) for row in own}) >= 154
        domains = Counter(domain for domain, _ in {(metadata(row)["domain"], row["task"]) for row in own})
        assert domains == {"education": 7, "social_companionship": 4, "entertainment": 7, "medical_consultation": 3}
        assert len({row["task"] for row in own}) == 21
        assert {metadata(row)["level"] for row in own} == {"L0", "L1", "L2", "L3"}


def test_an_s2s_arena_level_says_whether_the_reply_depends_on_what_is_heard():
    for alike in grouped(benchmark("s2s-arena").rows["queries"], words).values():
        (level,) = {metadata(row)["level"] for row in alike}
        heard = {
            (facts["style"], facts["voice"], facts.get("word"), facts.get("pronunciation") and row["script_id"])
            for row, facts in zip(alike, map(metadata, alike), strict=True)
        }
        expected = 2 if level in ("L1", "L3") else 1
        assert len(alike) == len(heard) == len({row["rubric"] for row in alike}) == expected, alike[0]["script_id"]
        if expected == 1:
            assert metadata(alike[0])["style"] == "neutral", alike[0]["script_id"]
        if level != "L3":
            assert {bool(row["requested"]) for row in alike} == {level == "L2"}, alike[0]["script_id"]


def test_every_pronunciation_to_correct_is_also_said_rightly():
    written = pairs("pronunciation_correction")
    for one, other in written:
        assert {one["pronunciation"], other["pronunciation"]} == {"mispronounced", "correct"}, one["id"]
        assert_differ_in_one_words_sounds(one, other)
    asked = [row for row in benchmark("s2s-arena").rows["queries"] if row["task"] == "pronunciation_correction"]
    assert {row["script_id"] for row in asked} == {row["id"] for pair in written for row in pair}
    assert Counter(one["language"] for one, _ in written) == {"en": 9, "zh": 9}


def test_a_polyphone_is_heard_in_both_of_its_readings():
    written = pairs("polyphonic_word_comprehension")
    for one, other in written:
        assert_differ_in_one_words_sounds(one, other)
    assert Counter(one["language"] for one, _ in written) == {"en": 7, "zh": 7}


def test_heard_sarcasm_is_performed_or_left_out_with_its_sincere_twin():
    built = benchmark("s2s-arena")
    heard = [s for s in built.scripts("queries") if s.columns["task"] == "sarcasm_detection" and len(s.cues) > 1]
    assert {tuple(cue.text for cue in s.cues) for s in heard} == {("attitude.sincere", "attitude.sarcastic")}
    assert {row["script_id"] for row in built.rows["queries"]}.isdisjoint(s.id for s in heard)
    # No check backs an attitude, so a built take has the evidence `none`, which a plan does not foresee.
    assert {s.id for s in heard} == {s.id for s in built.plan.scripts.values() if s.columns["performed"] != "no"}
    admitting = [task for task in built.plan.recipe.values["tasks"] if "min_evidence" not in task]
    assert [(task["config"], task["where"]["performed"]) for task in admitting] == [
        ("queries", "yes"),
        ("noisy_queries", "yes"),
    ]


def test_no_contrast_dominates_the_heard_queries():
    scripts = [s for s in benchmark("s2s-arena").scripts("queries") if len(s.cues) == 2 and s.language == "en"]
    contrasts = Counter(frozenset(cue.text for cue in script.cues) for script in scripts)
    assert max(contrasts.values()) <= len(scripts) / 8
    assert sum(any(cue.text.startswith("age.") for cue in script.cues) for script in scripts) <= 5


def test_s2s_arena_crosses_every_noise_with_every_task():
    rows = benchmark("s2s-arena").rows
    noisy = Counter((row["task"], metadata(row)["scene"], metadata(row)["snr_db"]) for row in rows["noisy_queries"])
    assert noisy == {
        (task, f"{noise}@{snr_db}", snr_db): count
        for task, count in Counter(row["task"] for row in rows["queries"]).items()
        for noise in ("babble", "air_conditioner", "typing", "vacuum_cleaner")
        for snr_db in (15, 5)
    }
