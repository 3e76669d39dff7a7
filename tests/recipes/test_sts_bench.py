"""What the bundled sts-bench holds."""

import re
from collections import Counter
from fractions import Fraction

from num2words import num2words

from speechgrid.planning.planner import make_plan
from support import hard_questions
from support.bundled import benchmark


def long_questions():
    """Each question, with the parts of its passage and the place among them of the part that its rubric quotes."""
    sts = benchmark("sts-bench")
    parts = {clip.script_id: [part.utterance.text for part in clip.parts] for clip in sts.plan.clips}
    for script in sts.scripts("long_context"):
        if passage := parts.get(script.columns.get("context")):
            yield script, passage, passage.index(script.columns["rubric"].partition("The passage says: ")[2])


def mentions(text, phrase):
    return bool(re.search(rf"\b{re.escape(phrase)}\b", text, re.IGNORECASE))


def test_sts_bench_has_nine_suites_15_languages_8_emotions_and_8_scenarios():
    sts = benchmark("sts-bench")
    suites = "boot latency emotions expressiveness naturalness code function_calls long_context hard_questions"
    assert {name for name, rows in sts.rows.items() if len(rows) >= 10} == set(suites.split())
    assert len(sts.plan.clips) >= 300
    languages = "en es fr de it hi bn ta te mr gu kn ml pa ur"
    assert {row["language"] for row in sts.rows["naturalness"]} == set(languages.split())
    for suite, dimension in (("emotions", "emotion."), ("expressiveness", "scenario.")):
        requested = {request["id"] for row in sts.rows[suite] for request in row["requested"]}
        assert len(requested) == 8
        assert all(i.startswith(dimension) for i in requested)


def test_the_reference_code_of_sts_bench_passes_its_own_tests():
    scripts = benchmark("sts-bench").scripts("code")
    assert len(scripts) == 30
    for script in scripts:
        names = {}
        exec(f"{script.columns['reply']}\n{script.columns['test']}", names)
        assert script.columns["entry_point"] in names
        assert script.columns["entry_point"] in script.text


def test_every_long_context_row_is_about_minutes_of_speech():
    sts = benchmark("sts-bench")
    assert len(sts.rows["long_context"]) == len(list(long_questions())) == 45
    assert all(row["context_audio"] for row in sts.rows["long_context"])
    words = {script.columns["genre"]: len(" ".join(passage).split()) for script, passage, _ in long_questions()}
    assert len(words) == 15
    assert min(words.values()) >= 600


def test_depth_is_the_share_of_the_other_words_that_come_before_the_fact():
    depths = []
    for script, passage, place in long_questions():
        before, after = (len(" ".join(side).split()) for side in (passage[:place], passage[place + 1 :]))
        assert script.columns["depth"] == f"{before / (before + after):.2f}", script.id
        depths.append(float(script.columns["depth"]))
    assert (min(depths), max(depths)) == (0, 1)
    fifths = Counter(min(int(5 * depth), 4) for depth in depths)
    assert min(fifths[fifth] for fifth in range(5)) >= 7


def test_only_the_quoted_part_of_a_passage_gives_the_answer_and_others_give_rivals():
    for script, passage, place in long_questions():
        forms = (script.columns.get("answer") or num2words(script.columns["reply"])).replace("-", " ").split(" | ")
        forms = [form.replace("one hundred", "a hundred") for form in forms]
        giving = [n for n, part in enumerate(passage) if any(mentions(part, form) for form in forms)]
        assert giving == [place], script.id
        assert not any(mentions(script.text, form) for form in forms), script.id
        rivals = script.columns["distractors"].split(" | ")
        others = " ".join(passage[:place] + passage[place + 1 :])
        assert len(rivals) >= 2, script.id
        assert [rival for rival in rivals if not mentions(others, rival)] == [], script.id


def test_the_small_build_of_the_tests_draws_no_long_passage():
    assert max(len(clip.text.split()) for clip in make_plan("sts-bench", limit=5).clips) < 100


def test_each_hard_question_has_the_answer_that_its_working_gives():
    given = {s.id: Fraction(s.columns["reply"]) for s in benchmark("sts-bench").scripts("hard_questions")}
    assert len(given) == 30
    assert given == {name: getattr(hard_questions, name)() for name in given}
