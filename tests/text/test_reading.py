import pytest

from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.text import mandarin
from speechgrid.text.phonemes import Pronounced, chunks, pronounce
from speechgrid.text.speakable import speakable_problem
from speechgrid.text.tokens import Token, split_tokens, spoken_form
from speechgrid.voices.registry import describe_voice, open_engine


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        (
            "en",
            "It costs $5.50, not $1 or £0.01",
            "It costs five dollars and fifty cents, not one dollar or one penny.",
        ),
        ("en", "$2.5 million for 1,200 homes", "two point five million dollars for one thousand two hundred homes."),
        ("en", "At 3:05, 7:00 or 9:00 pm?", "At three oh five, seven o'clock or nine p.m.?"),
        ("en", "In 1999, the 21st of the 1980s", "In nineteen ninety-nine, the twenty-first of the nineteen eighties."),
        ("en", "Dr. Lee ran 1 km at -3°C", "Doctor Lee ran one kilometer at minus three degrees Celsius."),
        ("en", "Add 3/4 of 5-10%", "Add three quarters of five to ten percent."),
        (
            "en",
            "Call 555-0134 by 2024-03-05",
            "Call five five five zero one three four by March fifth twenty twenty-four.",
        ),
        ("en", "Well... *no* <b> [[a]]", "Well… no less than b greater than a."),
        ("zh", "2024年3月2日下午2:05", "二零二四年三月二日下午两点零五分。"),
        ("zh", "花了￥12.50，涨了3.5%！", "花了十二点五元，涨了百分之三点五！"),
        ("zh", "第2名买了2个iPhone 15……", "第二名买了两个iPhone十五…"),
        ("zh", "-5℃，要3-5天、2200元", "零下五摄氏度，要三到五天，两千二百元。"),
        ("zh", "请拨打120，用Google Maps找１／３", "请拨打幺二零，用Google Maps找三分之一。"),
        ("fr", "1 200,50 € à 14h30", "mille deux cents euros et cinquante centimes à quatorze heures trente."),
        ("de", "Um 1:30 Uhr für 1.000 €", "Um ein Uhr dreißig für eintausend Euro."),
        ("pt", "R$ 20 e/ou 2,5%", "vinte reais e barra ou dois vírgula cinco por cento."),
        ("hi", "यह ₹1,50,000 है।", "यह 150000 रुपये है."),
    ],
)
def test_spoken_form(language, text, said):
    assert spoken_form(text, language) == said


def test_tokens_keep_the_written_word_and_its_pause():
    tokens = split_tokens('"Don’t," said Mr. Ray — it\'s $5 at 5 p.m. Really?!', "en")
    assert [token.written + token.pause for token in tokens] == (
        ["Don’t,", "said", "Mr", "Ray—", "it's", "$5", "at", "5", "p.m.", "Really?"]
    )


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [
        ("", "en", "no words"),
        ("... !", "en", "no words"),
        ("Nice 😀", "en", "😀"),
        ("a\0b", "en", "cannot be spoken"),
        ("Say 你好", "en", "script of 'en'"),
        ("こんにちは", "zh", "script of 'zh'"),
        ("Good morning", "zh", "no Han characters"),
    ],
)
def test_unspeakable_text_is_an_error(text, language, reason, tmp_path):
    assert reason in speakable_problem(text, language)
    voice = describe_voice("kokoro/zf_xiaoxiao" if language == "zh" else "kokoro/af_heart")
    with pytest.raises(InputError, match=reason):
        open_engine("kokoro", ModelStore(None, tmp_path)).speak(voice, text, language)


def test_words_that_the_phonemiser_merges_get_their_own_phonemes():
    words = pronounce(split_tokens("For a while, in the hat", "en"), "en-us")
    assert [word.phonemes for word in words] == ["fɚɹ", "ə", "wˈaɪl", "ɪn", "ðə", "hˈæt"]
    assert [word.joined for word in words] == [True, False, False, True, False, False]


@pytest.mark.parametrize(
    ("pauses", "pack", "sizes"),
    [
        (" . .", True, [4]),
        (" . .", False, [2, 2]),
        (" .,   .", True, [2, 5]),
        ("  ,   .", True, [3, 4]),
        ("      .", True, [5, 2]),
        (".… .", True, [2, 2]),
    ],
)
def test_chunks_end_at_sentences_then_pauses_then_words(pauses, pack, sizes):
    words = [Pronounced(Token("a", "a", pause.strip()), "abcdefgh") for pause in pauses]
    assert [len(chunk) for chunk in chunks(words, 50, pack=pack)] == sizes


@pytest.mark.parametrize(
    ("before", "word", "after", "said"),
    [
        ("我", "得", "走", "dei3"),
        ("跑", "得", "快", "de5"),
        ("", "真诚地", "说", "zhen1 cheng2 de5"),
        ("", "目的地", "是", "mu4 di4 di4"),
        ("", "木地板", "上", "mu4 di4 ban3"),
        ("很", "长", "的", "chang2"),
        ("", "长椅", "", "chang2 yi3"),
        ("", "长大", "", "zhang3 da4"),
        ("", "银行", "", "yin2 hang2"),
    ],
)
def test_characters_with_several_readings(before, word, after, said):
    assert " ".join(mandarin.pinyin(word, before, after)) == said


def test_mandarin_phonemes_carry_the_four_tones():
    assert [mandarin.phonemize(word) for word in "妈麻马骂"] == ["ma→", "ma↗", "ma↓", "ma↘"]
