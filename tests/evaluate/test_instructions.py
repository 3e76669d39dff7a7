import pytest

from speechgrid.evaluate.scorers.instructions import Instructions, constraints_of
from speechgrid.text.constraints import parse_constraints
from speechgrid.text.counted_text import CountedText
from support.replies import context_of, marked, reply_to


def mark(cell, text, language="en"):
    return marked(Instructions, reply_to(text, metadata={"constraints": cell}, language=language))


@pytest.mark.parametrize(
    ("cell", "keeps", "breaks"),
    [
        ("words: 5", "**It's** deep—blue, ever-moving water. 🌊", "It is deep, blue, ever-moving water."),
        ("words: 2-3", "<think>Be brief, very brief.</think>Good luck!", "Luck!"),
        ("words: 3+", "Here is mine:\n\nLift, rest, repeat.", "Lift heavy."),
        ("words: 2", "Here is mine:\nLift heavy.", "Here is mine: lift heavy."),
        ("sentences: 2", "Dr. Lee is 1.8 m tall, e.g. in boots. She runs!", "She runs, and she swims."),
        ("words per sentence: 2", "Snow falls. Wind bites.", "Snow falls. The wind bites."),
        ("sentences shorten", "Trains are very long. They roar.", "They roar. Trains hum."),
        ("items: 3", "Sure! Red, blue and green. Hope that helps!", "Red and blue."),
        ("items: 2", "1. Salt, fine\n2. Pepper, coarse", "- Salt\n- Pepper\n- Oil"),
        ("alphabetical", "Sure! An apple, a banana, a cherry.", "Cherry, apple, banana."),
        ("contains: key/keys, boat*, seven", "7 keys lay in the boathouse.", "Seven monkeys in a boat."),
        ("without: I, cold*", "Ice is here to scold you.", "I'm freezing."),
        ("in order: fly, walk", "Fly, then walk.", "Walk, then fly."),
        ("repeats: tomorrow x2", "Tomorrow, and tomorrow's sun.", "Tomorrow, tomorrow, tomorrow."),
        ("only: n e s w/nesw", "N, E, S, W", "N, E, S, W are the letters."),
        ("starts: three two one", "3... 2... 1... leek!", "Leek: 3, 2, 1."),
        ("ends: give it a try", "Pottery: give it a try!", "Give it a try: pottery."),
        ("ends as it starts", "Home is home.", "Home is here."),
        ("alliterates", "Six snakes slid.", "Six snakes hid."),
        ("said twice", "Two wheels. Two wheels.", "Two wheels. Two pedals."),
        ("each word twice", "Pan, pan, pot, pot.", "Pan, pan, pot."),
        ("initials: cat", "**C**urled\n**A**sleep\n**T**ired", "Curled\nTired\nAsleep"),
        ("ends with a question", "Try a mango. Have you had one? 🥭", "Like mango? Try one."),
        ("only questions", "Is it new? Who cut it?", "Is it new? Nice."),
    ],
)
def test_each_rule_can_pass_and_fail(cell, keeps, breaks):
    assert mark(cell, keeps).counts == {"accuracy": (1, 1)}
    broken = mark(cell, breaks)
    assert (broken.counts, broken.reason) == ({"accuracy": (0, 1)}, f"breaks {cell}")


@pytest.mark.parametrize("cell", ["ends with a question", "only questions", "sentences shorten"])
def test_a_sign_alone_keeps_no_rule_about_sentences(cell):
    assert mark(cell, "+").counts == {"accuracy": (0, 1)}


def test_mandarin_is_counted_in_characters():
    assert [mark("characters: 4", text, "zh").counts["accuracy"][0] for text in ("海阔天空。", "大海。")] == [1, 0]


def test_a_reply_without_the_subjects_words_is_unreadable_and_not_wrong():
    cell = "without: cold; about: flake*, ice"
    marks = [mark(cell, text) for text in ("Soft flakes.", "A feathery hush.", "A cold hush.")]
    assert [(each.counts["accuracy"][0], each.unreadable) for each in marks] == [(1, False), (0, True), (0, False)]


@pytest.mark.parametrize("text", [None, "", "...", "What is it?"])
def test_silence_and_an_echo_keep_no_instruction(text):
    assert mark("without: cold", text).counts == {"accuracy": (0, 1)}


def test_one_reply_to_every_request_keeps_none():
    replies = [reply_to("Hm.", question=f"Describe {it}.", metadata={"constraints": "without: cold"}) for it in "abc"]
    marks = Instructions(context_of(*replies)).mark_all(replies)
    assert [each.counts["accuracy"][0] for each in marks] == [0, 0, 0]


def test_a_transcribers_hyphens_and_punctuation_decide_nothing():
    heard = CountedText("21 well-fed cats. They purr", "en", is_transcribed=True)
    outcomes = [each.is_met(heard) for each in parse_constraints("words: 5; words: 7; words: 9; sentences: 2", "en")]
    assert outcomes == [True, True, False, None]


@pytest.mark.parametrize(
    ("question", "cell"),
    [
        ("Describe the sea in exactly five words.", "words: 5"),
        ("In at most 2 sentences, explain rain.", "sentences: 0-2"),
        ("Describe each season in exactly five words.", ""),
        ("Why do haiku have exactly five words?", ""),
    ],
)
def test_a_plain_limit_in_the_question_needs_no_cell(question, cell):
    assert "; ".join(map(str, constraints_of(reply_to(None, question=question)))) == cell
