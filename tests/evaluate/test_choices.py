import json

import pytest

from speechgrid.evaluate.choices import choice_prompt, media_in_order, read_choice

PACES = ["Slow", "Fast", "Very fast", "A normal pace"]
RECORDINGS = ["The first recording", "The second recording"]


@pytest.mark.parametrize(
    "reply",
    [
        *("B", "b", " (B) ", "B.", "**B**", "[b]", "Ｂ", "Option B", "选项B", "B) Fast", "B. Fast", "fast", "FAST."),
        *(
            "The answer is B.",
            "Answer: (b)",
            "ANSWER: B",
            '{"answer": "B"}',
            "<answer>B</answer>",
            r"$\boxed{\text{B}}$",
        ),
        *("答案是B。", "我选B", "I would choose B because it is not slow.", "The answer is: Fast."),
        *("B. It is not slow at all.", "B\n\nI hear no pauses.", "A man is speaking, and he is fast.", "I think B"),
        "A. Slow: no.\nB. Fast: yes.\nSo the answer is B.",
        "<think>The answer is A. No, wait.</think>B",
    ],
)
def test_replies_that_name_one_choice(reply):
    assert read_choice(reply, PACES) == "B"


@pytest.mark.parametrize(
    "reply",
    [
        *("", "E", "1", "AB", "A, B", "A or B", "(A) or (B)", "A/B", "The answer is A or B.", "Answer: A, B"),
        *("A. Fast", "The answer is A. Fast", "Slow or fast", "It is slow, then fast.", "It is not fast.", "Not B"),
        *("The answer is not B.", "(B) is wrong.", "Is it fast?", "I can't tell if it is fast.", "不是B", "不选B"),
        *("A speaker is talking.", "The answer is a mystery.", "I had breakfast.", "The answer is E."),
        *("Answer: A. Or rather, the answer is B.", "A. Slow\nB. Fast\nC. Very fast", "<think>The answer is B"),
    ],
)
def test_replies_that_name_none_or_several(reply):
    assert read_choice(reply, PACES) is None


@pytest.mark.parametrize(
    ("reply", "choices", "letter"),
    [
        ("It sounds very fast.", PACES, "C"),
        ("A normal pace", PACES, "D"),
        ("The answer is A normal pace.", PACES, "D"),
        ("The answer is A because it drags.", PACES, "A"),
        ("A", ["C", "A", "B"], "A"),
        ("It is 13.", ["3", "13", "-3"], "B"),
        ("-3", ["3", "13", "-3"], "C"),
        ("About 3.5", ["3", "5"], None),
        ("No, it is dry.", ["Yes", "No"], "B"),
        ("I have no idea.", ["Yes", "No"], None),
        ("There is no sound at all behind it.", ["Rain", "No sound"], "B"),
        ("听起来很开心。", ["难过", "开心"], "B"),
        ("听起来不开心。", ["难过", "开心"], None),
    ],
)
def test_choices_that_look_like_something_else(reply, choices, letter):
    assert read_choice(reply, choices) == letter


@pytest.mark.parametrize(
    ("reply", "choices", "letter"),
    [
        ("Taking them in turn:\nA. Slow would drag.\nB. Fast is brisk.\nSo it is **B**.", PACES, "B"),
        ("ANSWER: C\nWait, it is not that quick.\nFINAL ANSWER: B", PACES, "B"),
        ("B. Fast\n\nIt is brisk, unlike (A) slow.", PACES, "B"),
        ("He is fast. Can I do more for you?", PACES, "B"),
        ("B<|eot_id|>", PACES, "B"),
        ("The answer is (B). It is too brisk to be slow.", PACES, "B"),
        pytest.param("B" + "\n" * 40_000 + ".", PACES, "B", id="line breaks"),
        ("I don't believe the answer is B.", PACES, None),
        ("I would exclude B.", PACES, None),
        ("Anything but fast.", PACES, None),
        ("排除B", PACES, None),
        ("A. Slow\nThis does not match the clip.", PACES, None),
        ("The speaker talks about rain.", ["Wind", "Rain"], None),
        ("说话人说他很开心。", ["难过", "开心"], None),
        ("I'd be happy to take a look.", ["Happy", "Sad"], None),
        ("Yes, there is an echo, not a dry room.", ["Yes", "No"], "A"),
        ("Is it dry? No. It rings.", ["Yes", "No"], None),
        ("No, I can't process audio.", ["Yes", "No"], None),
        ("The second one.", RECORDINGS, "B"),
        ("The first recording is lower.", RECORDINGS, None),
        ("First, the latter is higher.", RECORDINGS, None),
        ("Just a second.", RECORDINGS, None),
    ],
)
def test_reasoning_denials_and_small_talk_give_no_wrong_letter(reply, choices, letter):
    assert read_choice(reply, choices, "Which is higher?") == letter


def test_naming_what_is_there_does_not_answer_what_is_not():
    replies = ["I hear rain.", "Rain.", "The answer is rain."]
    assert [read_choice(reply, ["Wind", "Rain"], "Which is NOT heard?") for reply in replies] == [None, "B", "B"]


def test_a_number_in_the_working_is_no_choice():
    assert read_choice("We have x + 1 > y. Now we", ["1", "2"], "If x + 3 > y, what is y?") is None


def test_a_transcript_may_spell_the_letter():
    assert [read_choice("The answer is bee.", PACES, is_transcribed=heard) for heard in (True, False)] == ["B", None]


def test_the_replies_that_were_once_misread(shared_dir):
    for case in map(json.loads, (shared_dir / "faults" / "replies.jsonl").read_text("utf-8").splitlines()):
        allowed = [case["right"], *[None] * case["may_be_unreadable"]]
        assert read_choice(case["reply"], case["choices"]) in allowed, case


def test_prompt_and_media_order():
    row = {"question": "Which?", "choices": ["Rain", "Wind"], "language": "de"}
    assert choice_prompt(row) == "Which?\nA. Rain\nB. Wind\nAnswer with the letter of the right choice."
    columns = ["image_0", "audio_10", "id", "audio_2", "audio", "context_audio", "audio_note"]
    assert media_in_order(columns) == ["context_audio", "audio", "audio_2", "audio_10", "image_0"]
