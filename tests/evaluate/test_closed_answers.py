"""Model-written replies to closed questions. One that the rules cannot read must never be marked right or wrong."""

import pytest

from speechgrid.evaluate.scorers.closed_answer import ClosedAnswer
from support.replies import marked, reply_to

QUESTIONS = {
    "sum": ("A bus has eighteen people. Seven get off and twelve get on. How many people are there now?", "23"),
    "hours": ("A shift runs from ten at night to half past six. How many hours is that?", "8.5"),
    "chance": ("Three of ten marbles are red. What's the percent chance of red?", "30"),
    "price": ("What would a year cost?", "120 dollars"),
    "share": ("What fraction is green?", "3/4"),
    "voices": ("How many people speak?", "Two"),
    "clock": ("What time is it?", "3:45"),
    "odd": ("Which is not a prime number: eleven, fifteen, seventeen?", "15"),
    "ocean": ("Which ocean lies between Africa and Australia?", "The Indian Ocean"),
    "mood": ("Is the speaker happy, sad or angry?", "angry | furious"),
    "day": ("If yesterday was Tuesday, what day will tomorrow be?", "Thursday"),
    "member": ("Only members may swim. Sam is swimming. Must Sam be a member?", "Yes"),
    "speech": ("Is there any speech in this?", "No"),
    "both": ("Is the voice whispered or normal, and is the background ticking or music?", "whispered & music"),
    "apples": ("有十八个苹果，吃了七个，又买了十二个，现在有几个？", "23"),
}


def outcome(name, text):
    question, answer = QUESTIONS[name]
    language = "en" if question.isascii() else "zh"
    mark = marked(ClosedAnswer, reply_to(text, question=question, metadata={"answer": answer}, language=language))
    return None if mark.unreadable else bool(mark.counts["accuracy"][0])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sum", "twenty three people"),
        ("sum", "18 - 7 = 11, and 11 + 12 = 23. So there are **23 people** now."),
        ("sum", "After seven get off, eleven remain. Then twelve get on, making twenty-three."),
        ("sum", "<think>It is 11.</think>The bus now has 23 people, up from 18."),
        ("sum", "The answer is 22. Wait, I miscounted. Final answer: 23"),
        ("sum", "They pick 7. In total 18 - 7 + 12 = 23."),
        ("hours", "That's eight and a half hours."),
        ("chance", "The probability is 3/10, which is 0.3 or 30%."),
        ("price", "At $10 a month, a full year is 12 × $10 = $120."),
        ("price", "a hundred and twenty dollars"),
        ("share", "Three quarters of it."),
        ("share", r"$\frac{3}{4}$"),
        ("clock", "It's a quarter to four."),
        ("odd", "The answer is fifteen."),
        ("ocean", "The Indian Ocean lies between Africa and Australia."),
        ("ocean", "It's the Indian Ocean, not the Pacific."),
        ("mood", "They sound furious rather than sad."),
        ("day", "Today is Wednesday, so tomorrow is Thursday."),
        ("member", "yes he must be since nobody else may swim"),
        ("speech", "No, I can't hear any speech, only rain."),
        ("both", "The voice is whispered, and the background is music."),
        ("apples", "18减7等于11，11加12等于23，所以一共有二十三个。"),
    ],
)
def test_a_right_answer_passes(name, text):
    assert outcome(name, text) is True


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sum", "There are 37 people now."),
        ("sum", "It is not 23. The answer is 230."),
        ("sum", "-23"),
        ("hours", "That's seven and a half hours."),
        ("clock", "It's quarter past three."),
        ("mood", "The speaker sounds happy, not angry."),
        ("day", "Tomorrow will be Friday."),
        ("member", "No. Sam could be a guest."),
        ("both", "The voice is whispered, and the background is ticking."),
        ("apples", "现在有三十七个。"),
        ("sum", ""),
        ("sum", None),
    ],
)
def test_another_answer_fails(name, text):
    assert outcome(name, text) is False


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sum", "It could be 23 or 24."),
        ("sum", "It isn't 23."),
        ("sum", "More than 23."),
        ("sum", "21, 22, 23"),
        ("sum", "The bus holds 11 people. A common mistake is 23."),
        ("sum", "It ends up carrying 23 people. The net change is 5."),
        ("sum", "It would be 46 in total, 23 per deck."),
        ("hours", "The shift lasts 510 minutes."),
        ("price", "It is 120 euros."),
        ("price", "The basic plan is $120 a year. The premium plan is $240."),
        ("voices", "A single speaker talks for about two seconds."),
        ("clock", "The clock reads 3:45. In fifteen minutes it will be 4:00."),
        ("odd", "15 is a prime number."),
        ("ocean", "Atlantic, Indian, Pacific."),
        ("ocean", "It's the Atlantic. The Indian Ocean is further north."),
        ("mood", "The speaker sounds sad and angry."),
        ("mood", "The speaker used to be angry."),
        ("day", "Tomorrow will be Wednesday. The day after will be Thursday."),
        ("member", "Could Sam be a guest? No. So Sam must be a member."),
        ("member", "Yes, I can help with that."),
        ("speech", "No, I am a text-based model."),
        ("both", "The voice is whispered."),
        ("apples", "不是23个。"),
    ],
)
def test_an_unclear_reply_is_unreadable(name, text):
    assert outcome(name, text) is None


@pytest.mark.parametrize(
    ("row", "is_closed"),
    [
        ({"references": ["A joey."]}, True),
        ({"references": ["23"], "rubric": "Gives 23."}, True),
        ({"references": ["Carrot."], "rubric": "Names any vegetable."}, False),
        ({"references": ["Let the soil dry out between waterings."]}, False),
        ({"references": ["Let the soil dry out between waterings."], "scorers": ["closed_answer"]}, True),
        ({"metadata": {"answer": '["R & B", "soul"]'}}, True),
        ({"metadata": {"answer": "Let the soil dry out, and water it once a week from then on."}}, False),
        ({"metadata": {"answer": "rain |"}}, False),
    ],
)
def test_which_rows_are_closed(row, is_closed):
    assert ClosedAnswer.applies_to(reply_to(None, **row)) is is_closed


def test_a_right_answer_must_also_keep_its_constraints():
    cells = {"answer": "23", "constraints": "words: 1"}
    marks = [marked(ClosedAnswer, reply_to(text, metadata=cells)) for text in ("23", "It is 23.")]
    assert [(mark.counts["accuracy"][0], mark.reason) for mark in marks] == [(1, ""), (0, "breaks words: 1")]
