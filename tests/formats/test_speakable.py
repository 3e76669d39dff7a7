import pytest

from speechgrid.formats.speakable import code_in_words, python_in_words, speakable
from speechgrid.text.tokens import speakable_problem


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("a_b <= -2", "a b is at most minus 2"),
        ("x != y ** 2", "x is not equal to y to the power of 2"),
        ("os.path", "os dot path"),
        ("n-1 + 0.5", "n minus 1 plus 0.5"),
        ("a-b", "a minus b"),
        ("f([])", "f, open paren, empty list, close paren"),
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


@pytest.mark.parametrize("text", ["It costs $5, or $7 with tax.", "Isn't it (really) well-known?", "你好，世界！"])
def test_plain_prose_is_left_alone(text):
    assert speakable(text, "en" if text.isascii() else "zh") == text


def test_formulas_keep_their_grouping():
    said = speakable(r"Is $\frac{a+1}{2} \leq \pi$ true for θ?", "en")
    assert said == "Is open paren, a plus 1, close paren, over 2 is at most pi true for theta ?"
    assert speakable_problem(said, "en") is None
