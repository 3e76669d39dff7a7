import pytest

from speechgrid.formats.speakable import code_in_words, python_in_words, speakable
from speechgrid.text.speakable import speakable_problem


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("a_b <= -2", "a b is at most minus 2"),
        ("x != y ** 2", "x is not equal to y to the power of 2"),
        ("os.path", "os dot path"),
        ("n-1 + 0.5", "n minus 1 plus 0.5"),
        ("a-b", "a minus b"),
        ("f([])", "f, open paren, empty list, close paren"),
        ("[100,200]", "open bracket, 100, 200, close bracket"),
        ("s == '?!'", "s equals, quote, question mark exclamation mark, end quote"),
        ("'Hi, you!'", "quote, Hi, you!, end quote"),
        ("s == ''", "s equals empty string"),
        ("'( )'", "quote, open paren space close paren, end quote"),
    ],
)
def test_code_is_said_sign_by_sign(code, words):
    assert code_in_words(code) == words


def test_a_docstring_stays_prose_and_its_examples_get_their_results():
    source = 'def double(x):\n    """Return twice the value.\n    >>> double(2)\n    4\n    """\n'
    assert python_in_words(source) == (
        "define the function double, open paren, x, close paren. Return twice the value. "
        "for example, double, open paren, 2, close paren, gives 4."
    )


def test_a_mark_that_a_docstring_quotes_is_named():
    said = python_in_words("\"\"\"Split the text at '.' or '?', and keep the word 'so'.\"\"\"")
    assert said == (
        "Split the text at quote, dot, end quote or quote, question mark, end quote, and keep the word 'so'."
    )


def test_a_formula_keeps_its_thousands_together():
    assert speakable("Is $x = 12,500$ a root?", "en") == "Is x equals 12500 a root?"


@pytest.mark.parametrize("text", ["It costs $5, or $7 with tax.", "Isn't it (really) well-known?", "你好，世界！"])
def test_plain_prose_is_left_alone(text):
    assert speakable(text, "en" if text.isascii() else "zh") == text


def test_formulas_keep_their_grouping():
    said = speakable(r"Is $\frac{a+1}{2} \leq \pi$ true for θ?", "en")
    assert said == "Is open paren, a plus 1, close paren, over 2 is at most pi true for theta ?"
    assert speakable_problem(said, "en") is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Differentiate 3x^2 + 2x - 1.", "Differentiate 3x^2 + 2x minus 1."),
        ("Plot y = 4 - x^2 - 3x - it is for class.", "Plot y = 4 minus x^2 minus 3x - it is for class."),
        ("Make it 2x - 3x faster.", "Make it 2x - 3x faster."),
    ],
)
def test_a_bare_formula_keeps_its_minus(text, said):
    assert speakable(text, "en") == said
