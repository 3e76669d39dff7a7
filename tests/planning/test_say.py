"""The `say` column, markup and `accept_unconfirmed`, as far as a plan shows them."""

import pytest

import speechgrid
from speechgrid.core.errors import InputError
from speechgrid.pipeline.paid_takes import unpaid_requests
from speechgrid.planning.planner import make_plan
from support.recipes import FEMALE, write_recipe


def planned(folder, rows, **keys):
    return speechgrid.plan(write_recipe(folder, rows, **keys))


def test_a_plan_shows_what_is_said_and_what_is_a_guess(tmp_path):
    rows = [
        {"id": "plain", "text": "We need 12 chairs."},
        {"id": "guess", "text": "Dial 112 now."},
        {"id": "said", "text": "Dial 999 now.", "say": "Dial triple nine now."},
        {"id": "marked", "text": "They [read](/ɹɛd/) it. || Twice."},
    ]
    result = planned(tmp_path, rows)
    assert [(row["text"], row["said"], row["reading_doubts"]) for row in result.rows()] == [
        ("We need 12 chairs.", "We need twelve chairs.", []),
        ("Dial 112 now.", "Dial one one two now.", ["112"]),
        ("Dial 999 now.", "Dial triple nine now.", []),
        ("They read it. Twice.", "They read it. Twice.", []),
    ]
    assert "guess (scripts.csv, row 3): '112' in 'Dial one one two now.'" in repr(result)
    assert "readings" not in repr(planned(tmp_path, rows[:1]))


def test_markup_reaches_no_wording_and_tells_two_rows_apart(tmp_path):
    rows = [{"text": "I [read](/ɹɛd/) it."}, {"text": "I [read](/ɹiːd/) it."}]
    table = {"file": "scripts.csv", "prompt": {"en": "Say this: {text}"}}
    recipe = write_recipe(tmp_path, rows)
    recipe.write_text(recipe.read_text().replace("scripts: scripts.csv", f"scripts: {table}"))
    clips = make_plan(recipe).clips
    assert [clip.text for clip in clips] == ["Say this: I read it."] * 2
    assert [clip.parts[0].utterance.say for clip in clips] == [f"Say this: {row['text']}" for row in rows]


def test_say_goes_by_language(tmp_path):
    row = {"id": "a", "text_en": "It is 3/4.", "text_zh": "是3/4。", "say_zh": "是三月四日。"}
    result = planned(tmp_path, [row], voices=[FEMALE, "kokoro/zf_xiaoxiao"])
    assert [clip.said for clip in result.clips] == ["It is three quarters.", "是三月四日。"]


def test_a_service_gets_the_words_as_written_and_never_markup(tmp_path):
    rows = [{"text": "It is 5 km."}, {"text": "Use SQL.", "say": "Use sequel."}, {"text": "I [read](/ɹɛd/) it."}]
    plan = make_plan(write_recipe(tmp_path, rows, voices="openai/coral"))
    assert [clip.said for clip in plan.clips] == ["It is 5 km.", "Use sequel."]
    assert {request.text for request in unpaid_requests(plan)} == {"It is 5 km.", "Use sequel."}
    assert [(left.what, "takes no markup" in left.reason) for left in plan.left_out] == [("openai/coral", True)]


def test_a_speaker_is_asked_for_the_say_column_and_not_for_marked_sounds(tmp_path):
    rows = [{"text": "Use SQL.", "say": "Use sequel."}, {"text": "I [read](/ɹɛd/) it."}]
    plan = make_plan(write_recipe(tmp_path, rows), visitor="ann")
    assert [utterance.spoken_text for utterance in plan.missing_takes] == ["Use sequel."]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"text": "One. || Two.", "say": "One, two."}, "different numbers of parts"),
        ({"text": "I [read](/ɹɛd/) it.", "say": "I red it."}, "Move it to `say`"),
        ({"text": "I [read](/R/) it."}, "not an IPA symbol"),
        ({"text": "Hello.", "say": "😀"}, "cannot be spoken"),
        ({"text": "Hello.", "accept_unconfirmed": "perhaps"}, "Write yes, or leave it empty"),
        (
            {"text": "Use SQL now.", "say": "Use sequel now.", "word": "SQL", "styles": "stress.word"},
            "not a whole word",
        ),
    ],
)
def test_a_fault_names_its_row(tmp_path, row, reason):
    with pytest.raises(InputError, match=rf"scripts\.csv.*row 2.*{reason}"):
        planned(tmp_path, [row])
