import pytest

from speechgrid.text.sound_alike import sound_alike
from speechgrid.text.wording import error_counts
from speechgrid.whisper.doubts import Doubt, find_doubts


@pytest.mark.parametrize(
    ("reference", "heard", "language", "unit", "counts"),
    [
        ("The cat sat on the mat.", "the CAT sat, on the mat", "en", None, (0, 6)),
        ("The cat sat on the mat.", "A cat sat on mat today", "en", None, (3, 6)),
        ("I can't pay $21.", "I cannot pay twenty-one dollars", "en", None, (0, 7)),
        ("105 in 1984", "a hundred and five in nineteen eighty-four", "en", None, (0, 7)),
        ("Turn right", "Turn write", "en", None, (1, 2)),
        ("Turn right", "Turn light", "en", "character", (1, 9)),
        ("Well, yes", "Ha ha, well, yes", "en", None, (2, 2)),
        ("", "hello", "en", None, (1, 0)),
        ("Two words", "", "en", None, (2, 2)),
        ("我们买了25个苹果。", "我們買了二十五個蘋果", "zh", None, (0, 10)),
        ("他盯着那位著名的棋手", "他盯著那位著名的棋手", "zh", None, (0, 10)),
        ("他在家", "她再家", "zh", None, (2, 3)),
        ("Die Straße hat 3 Häuser", "die Strasse hat drei Häuser", "de", None, (0, 5)),
        ("मेरा नाम", "मेरी नाम", "hi", None, (1, 2)),
        ("Nina 12", "nina 12", "sw", None, (0, 2)),
    ],
)
def test_error_counts(reference, heard, language, unit, counts):
    assert error_counts(reference, heard, language, unit) == counts


def test_a_huge_number_is_read_digit_by_digit():
    assert error_counts("7" * 5000, "seven", "en") == (4999, 5000)


@pytest.mark.parametrize(
    ("script", "heard", "language"),
    [
        ("It's right by the sea.", "Its write buy the see", "en"),
        ("My favourite colour is grey, I realise.", "My favorite color is gray, I realize.", "en"),
        ("It costs three dollars and fifty cents.", "It costs $3.50.", "en"),
        ("Meet at seven forty-five p.m.", "Meet at 7.45 PM", "en"),
        ("Meet at 9:05 in room 214.", "Meet at nine oh five in room two fourteen.", "en"),
        ("Up 8% on the 3rd, to 1,200.", "Up eight per cent on the third to one thousand two hundred", "en"),
        ("We will see.", "Ha ha ha! We'll, um, see. (coughs)", "en"),
        ("她三点半再来，带两个。", "哈哈,他3:30在來,帶2個", "zh"),
        ("2024年涨了百分之十", "二零二四年涨了10%", "zh"),
        ("请礼貌地跟着做", "請禮貌的跟著做", "zh"),
        ("在地上", "在弟上", "zh"),
        ("In sieben Stunden", "In 7 Stunden.", "de"),
    ],
)
def test_texts_that_sound_alike(script, heard, language):
    assert sound_alike(script, heard, language)


@pytest.mark.parametrize(
    ("script", "heard", "language"),
    [
        ("I can come.", "I can't come.", "en"),
        ("Fifteen people", "50 people", "en"),
        ("It costs $3.50.", "It costs $3.15.", "en"),
        ("It costs $5.", "It costs £5.", "en"),
        ("Add 1.5 litres", "Add 15 litres", "en"),
        ("Take the bus", "Take bus", "en"),
        ("Hmm.", "", "en"),
        ("上午见", "下午见", "zh"),
        ("住在这里", "著在這裡", "zh"),
        ("Er kommt um acht", "kommt acht", "de"),
    ],
)
def test_texts_that_do_not(script, heard, language):
    assert not sound_alike(script, heard, language)


def test_a_doubt_puts_the_scripts_word_into_the_right_piece():
    doubts = find_doubts("Write it down. The cat left.", ["Right, it down!", "The hat left."], "en")
    assert doubts == [Doubt(piece=1, amended="The cat left.", sounds_apart=1, ends_script=False)]


@pytest.mark.parametrize(
    "heard",
    ["It should take hour, or fifteen.", "It shouldn't take an hour, or fifteen.", "It should take an hour, or 50."],
)
def test_a_missing_word_a_negation_or_another_numeral_is_beyond_doubt(heard):
    assert find_doubts("It should take an hour, or fifteen.", [heard], "en") is None
