"""Ordinary text that is easy to misread: how it is read, and which readings are listed as guesses."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speechgrid.evaluate.transcripts import transcript_errors
from speechgrid.text import mandarin
from speechgrid.text.marks import marked_ipa
from speechgrid.text.phonemes import pronounce
from speechgrid.text.reading_doubts import reading_doubts
from speechgrid.text.sound_alike import sound_alike
from speechgrid.text.speakable import speakable_problem
from speechgrid.text.tokens import split_tokens, spoken_form
from speechgrid.whisper.doubts import find_doubts

READINGS = [
    ("en", "Chapter IV covers World War I.", "Chapter four covers World War one.", []),
    ("en", "Henry VIII built it, I told Mary I would.", "Henry the eighth built it, I told Mary I would.", []),
    ("en", "We saw Rocky III.", "We saw Rocky three.", ["III"]),
    ("en", "Ask Dr. Ruiz at 9 Elm Dr. today.", "Ask Doctor Ruiz at nine Elm Drive today.", []),
    ("en", "Stop at Mill St. Then wait.", "Stop at Mill Street. Then wait.", ["St."]),
    ("en", "Ann Cole Sr. runs Acme Inc. It is small.", "Ann Cole Senior runs Acme Incorporated. It is small.", []),
    ("en", "Bring 200-3000 chairs.", "Bring two hundred to three thousand chairs.", []),
    ("en", "It costs $1.5-2 million.", "It costs one point five to two million dollars.", []),
    ("en", "Add 2 3/2 cups.", "Add two and three halves cups.", []),
    ("en", "It costs $4-6 million.", "It costs four to six million dollars.", []),
    ("en", "Open Mon-Sat, 8am - 6pm.", "Open Monday to Saturday, eight a.m. to six p.m.", []),
    ("en", "We lost 4-1.", "We lost four to one.", ["4-1"]),
    ("en", "Take n - 1 steps.", "Take n minus one steps.", ["- 1"]),
    ("en", "So 9-2=7.", "So nine minus two equals seven.", []),
    ("en", "You owe -£7.20 or $-3.", "You owe minus seven pounds and twenty pence or minus three dollars.", []),
    ("en", "From –12 to -.5.", "From minus twelve to minus point five.", []),
    ("en", "A €1.2bn loan.", "A one point two billion euros loan.", []),
    ("en", "Ring 1-888-555-0142.", "Ring one eight eight eight five five five zero one four two.", []),
    ("en", "Dial 112 now.", "Dial one one two now.", ["112"]),
    ("en", "Call 300 people.", "Call three hundred people.", []),
    ("en", "Her account number is 58213.", "Her account number is five eight two one three.", ["58213"]),
    ("en", "Due 11/28/2031.", "Due November twenty-eighth twenty thirty-one.", []),
    ("en", "Due 28/11/2031.", "Due November twenty-eighth twenty thirty-one.", []),
    ("en", "Due 04/05/2031.", "Due April fifth twenty thirty-one.", ["04/05/2031"]),
    ("en", "Come on 6/21 or 2 July.", "Come on June twenty-first or the second of July.", ["6/21"]),
    (
        "en",
        "We sold 1850 tickets in 1850.",
        "We sold one thousand eight hundred and fifty tickets in eighteen fifty.",
        [],
    ),
    ("en", "WHO TOLD US IT WAS A JOKE?", "who told us it was a joke?", []),
    ("en", "The US office has no IT staff.", "The US office has no IT staff.", ["IT"]),
    ("en", "Install version 2.14.1.", "Install version two point fourteen point one.", []),
    ("en", "Use 2 3/4 cups, or 1½.", "Use two and three quarters cups, or one and a half.", []),
    ("en", "A 40k run in 3 pcs.", "A forty k run in three pcs.", ["40k", "3 pcs"]),
    ("en", "They read it. Please read it.", "They read it. Please read it.", ["read"]),
    ("de", "Vom 03.10.1990 bis 7. Mai.", "Vom dritten Oktober neunzehnhundertneunzig bis siebten Mai.", []),
    ("de", "Ich habe 1 Katze.", "Ich habe eins Katze.", ["1"]),
    ("fr", "Le 01/08/2024.", "Le premier août deux mille vingt-quatre.", []),
    ("pl", "O 12:30 jest 25 osób.", "O 12:30 jest 25 osób.", ["12:30"]),
    ("zh", "这口井有1500年的历史。", "这口井有一千五百年的历史。", []),
    ("zh", "比分是11:10。", "比分是十一比十。", []),
    ("zh", "我们在6/21出发。", "我们在六月二十一日出发。", ["6/21"]),
    ("zh", "电话159 2046 7731。", "电话幺五九二零四六七七三幺。", []),
    ("zh", "余额是-¥30。", "余额是负三十元。", []),
    ("zh", "绳子长，木头短。", "绳子长，木头短。", ["长"]),
    ("zh", "绳子[长](/chang2/)，木头短。", "绳子长，木头短。", []),
]


@pytest.mark.parametrize(("language", "text", "said", "doubts"), READINGS)
def test_a_reading_is_right_or_listed_as_a_guess(language, text, said, doubts):
    assert (spoken_form(text, language), list(reading_doubts(text, language))) == (said, doubts)


@pytest.mark.parametrize(("language", "text", "said"), [reading[:3] for reading in READINGS if "](" not in reading[1]])
def test_the_words_check_and_the_scorer_read_as_the_voices_do(language, text, said):
    for script, heard in ((text, said), (said, text), (text, text)):
        assert sound_alike(script, heard, language)
        assert [errors for errors, _ in transcript_errors(script, heard, language).values()] == [0, 0]


@pytest.mark.parametrize(
    ("script", "heard"),
    [
        ("It is 8 km away.", "It is eight kilometres away."),
        ("It is 8 km away.", "it is eight km away"),
        ("It is -6°C.", "It is negative six degrees Celsius."),
        ("It cost ¥300.", "It cost three hundred yuan."),
        ("Take 9 Elm Dr. north.", "take 9 elm dr north"),
        ("Ring 1-800-555-0142.", "Ring one eight hundred five five five oh one four two."),
        ("World War II ended.", "world war ii ended"),
    ],
)
def test_another_right_transcript_has_no_error(script, heard):
    assert transcript_errors(script, heard, "en")["wer"][0] == 0


@pytest.mark.parametrize(
    ("script", "heard"),
    [
        ("The balance is -$12.", "The balance is $12."),
        ("It is -6°C today.", "It is 6°C today."),
        ("It is 8 km away.", "It is 8 kg away."),
        ("World War II ended.", "World War I ended."),
        ("Add 2 1/2 cups.", "Add 1/2 cups."),
    ],
)
def test_a_lost_sign_or_another_amount_is_an_error(script, heard):
    assert transcript_errors(script, heard, "en")["wer"][0] > 0
    assert not sound_alike(script, heard, "en")


def test_a_lost_minus_sign_is_no_near_miss():
    assert find_doubts("The balance is -$12.", ["The ballots is $12."], "en") is None


def test_a_transcript_may_follow_what_was_said_in_place_of_the_text():
    scored = [
        transcript_errors("Use SQL.", heard, "en", "Use sequel.")["wer"] for heard in ("use sequel", "Use SQL", "")
    ]
    assert scored == [(0, 2), (0, 2), (2, 2)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 999_999), st.sampled_from(["There are {} chairs.", "We counted {} of them.", "我们有{}把椅子。"]))
def test_a_plain_number_raises_no_doubt(number, sentence):
    assert reading_doubts(sentence.format(number), "en" if sentence.isascii() else "zh") == ()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("0123456789 .,:/-–$€%()+IVXa长年", max_size=14), st.sampled_from(["en", "de", "fr", "hi", "zh"]))
def test_no_digit_is_passed_over(text, language):
    tokens = split_tokens(text, language)
    assert [c for token in tokens for c in token.written if c.isdigit()] == [c for c in text if c.isdigit()]
    assert all(token.spoken for token in tokens)


def syllables(text):
    words = mandarin.in_clauses(mandarin.split_words(split_tokens(text, "zh")))
    return [each for word, before, after in words for each in mandarin.pinyin(word.spoken, before, after)]


@pytest.mark.parametrize(
    ("text", "syllable"),
    [
        ("这条路太长了", "chang2"),
        ("等了长时间", "chang2"),
        ("他长得高", "zhang3"),
        ("有三只猫", "zhi1"),
        ("曾老师来了", "zeng1"),
    ],
)
def test_a_characters_neighbours_settle_its_reading(text, syllable):
    assert syllable in syllables(text)
    assert reading_doubts(text, "zh") == ()


@pytest.mark.parametrize(
    ("text", "word", "phonemes"),
    [
        ("I [read](/ɹɛd/) it.", "read", "ɹˈɛd"),
        ("Close the door.", "Close", "klˈoʊz"),
        ("Wind it up.", "Wind", "wˈaɪnd"),
        ("The wind is cold.", "wind", "wˈɪnd"),
    ],
)
def test_markup_or_a_rule_sets_a_words_sounds(text, word, phonemes):
    assert {each.token.written: each.phonemes for each in pronounce(split_tokens(text, "en"), "en-us")}[
        word
    ] == phonemes


@pytest.mark.parametrize(("typed", "given"), [("rɪˈkɔ:rd", "ɹɪkˈɔːɹd"), ("'gɑr.dən", "ɡˈɑɹdən"), ("ðə", "ðə")])
def test_ipa_may_be_written_as_dictionaries_write_it(typed, given):
    assert marked_ipa(typed, "en") == given


def test_a_marked_word_may_be_heard_as_spelt_or_as_marked():
    heard = [sound_alike("A big [ship](/ʃiːp/).", f"A big {word}.", "en") for word in ("ship", "sheep", "shop")]
    assert heard == [True, True, False]
    assert [sound_alike("去银[行](/xing2/)", text, "zh") for text in ("去银行", "去银型", "去银河")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [
        ("I [read](//) it", "en", "both a word and its sounds"),
        ("I [read](/R EH1 D/) it", "en", "'R' is not an IPA symbol"),
        ("I re[read](/ɹɛd/) it", "en", "part of a longer word"),
        ("I [read] (/ɹɛd/) it", "en", "not whole"),
        ("I [read](ɹɛd) it", "en", "not whole"),
        ("很[长](/chang/)", "zh", "tone as a digit"),
        ("很[长](/cháng/)", "zh", "tone as a digit"),
        ("很[长](/zzz2/)", "zh", "not a pinyin syllable"),
        ("[很长](/chang2/)", "zh", "2 characters and 1 syllable"),
    ],
)
def test_faulty_markup_is_refused(text, language, reason):
    assert reason in speakable_problem(text, language)


def test_the_shared_misreadings(shared_dir):
    with (shared_dir / "faults" / "readings.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    # These rows describe their reading in place of giving it.
    described = {
        "digits, with no 'to'": "one eight zero zero five five five zero one",
        "digit by digit": "幺三八零零幺三八",
    }
    assert len(rows) >= 26
    for row in rows:
        said = (
            " ".join(syllables(row["text"]))
            if row["right"][-1].isdigit()
            else spoken_form(row["text"], row["language"])
        )
        assert described.get(row["right"], row["right"]).lower().replace("metres", "meters") in said.lower(), row[
            "text"
        ]
