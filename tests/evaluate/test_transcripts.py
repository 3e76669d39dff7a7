import pytest

from speechgrid.evaluate.transcripts import transcript_errors
from speechgrid.text.tokens import spoken_form


@pytest.mark.parametrize(
    ("script", "language"),
    [
        ("The roof cost $12 million on March 4, at 9:00 PM.", "en"),
        ("Ring 555-201-0144 before 1999.", "en"),
        ("我要2个包子，电话是13912345678。", "zh"),
        ("Mam 25 lat i 3,5 zł, a pociąg jest o 12:30.", "pl"),
        ("Мені 25 років, і я маю 0,5 літра та 1000000 ідей.", "uk"),
    ],
)
def test_the_script_has_no_errors_as_written_as_said_or_between_tags(script, language):
    said = spoken_form(script, language)
    for heard in (script, said, f"<|{language}|><|0.00|>{said}<|endoftext|>"):
        assert [errors for errors, _ in transcript_errors(script, heard, language).values()] == [0, 0]


@pytest.mark.parametrize(
    ("heard", "errors"),
    [("it cost twelve million dollars", 0), ("It cost $12,000,000.", 0), ("It cost $13 million.", 1), ("", 5)],
)
def test_errors_are_counted_against_the_words_that_were_said(heard, errors):
    assert transcript_errors("It cost $12 million.", heard, "en")["wer"] == (errors, 5)


@pytest.mark.parametrize(("script", "language"), [("Mam psa.", "pl"), ("Маю пса.", "uk")])
def test_a_number_too_large_for_the_language_is_only_an_error(script, language):
    errors, length = transcript_errors(script, f"{script} {'9' * 80} 0,00", language)["wer"]
    assert errors >= 2 and length == 2
