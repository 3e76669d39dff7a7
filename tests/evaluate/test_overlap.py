import numpy as np
import pytest
import sacrebleu

from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.scorers.overlap import Overlap
from support.replies import marked, reply_to

ENGLISH = [
    ("the bus leaves from the square at noon", ["the bus leaves at noon", "it leaves from the square every day"]),
    ("take a coat", ["you should take a coat with you", "take an umbrella"]),
    (None, ["sorry to hear that", "that sounds very hard for you"]),
    ("nothing shared here", ["add salt", "bake it for an hour"]),
]
MANDARIN = [
    ("今天天气很好我们去公园吧", ["今天天气不错", "我们一起去公园吧"]),
    ("请带上伞", ["出门请带上雨伞", "会下雨"]),
]


def counts(text, references, language="en"):
    return marked(Overlap, reply_to(text, references=references, language=language)).counts


@pytest.mark.parametrize(("rows", "language", "tokenize"), [(ENGLISH, "en", "13a"), (MANDARIN, "zh", "zh")])
def test_the_figures_are_sacrebleus(rows, language, tokenize):
    found = [counts(text, references, language) for text, references in rows]
    texts, references = [text or "" for text, _ in rows], [own for _, own in rows]
    corpus = sacrebleu.corpus_bleu(texts, list(zip(*references, strict=True)), tokenize=tokenize).score
    assert 10 < corpus < 90
    assert 100 * METRICS["bleu"].pool(np.sum([each["bleu"] for each in found], axis=0)) == pytest.approx(corpus)
    chrf = [sacrebleu.sentence_chrf(*pair).score / 100 for pair in zip(texts, references, strict=True)]
    assert [each["chrf"] for each in found] == [(pytest.approx(value), 1) for value in chrf]


@pytest.mark.parametrize(
    ("text", "reference", "language"),
    [
        ("it is 23 degrees ok i will not go", "It's twenty-three degrees. Okay, I won't go!", "en"),
        ("<think>Hm.</think># Steps\n1. **Boil** it\n2. See [this](a.html)", "Steps: boil it, see this.", "en"),
        ("23. That is all", "Twenty-three, that is all.", "en"),
        ("我買了3個蘋果,很好吃", "我买了三个苹果。很好吃！", "zh"),
    ],
)
def test_spelling_and_marks_cost_nothing(text, reference, language):
    found = counts(text, ["Something else.", reference], language)
    assert (found["chrf"][0], METRICS["bleu"].pool(np.array(found["bleu"]))) == pytest.approx((1, 1))


def test_a_missing_reply_counts_against_the_system():
    found = counts(None, ["Take a coat."])
    assert (found["chrf"], found["bleu"][:2]) == ((0, 1), (0, 3))


def test_a_row_needs_a_reference_with_words():
    assert not Overlap.applies_to(reply_to("Yes."))
    assert marked(Overlap, reply_to("Yes.", references=["..."])) is None
