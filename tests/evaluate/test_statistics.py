import math

import numpy as np
import pytest

from speechgrid import InputError
from speechgrid.evaluate import differences, intervals
from speechgrid.evaluate.intervals import pooled_rate
from speechgrid.evaluate.metrics import ratio
from speechgrid.evaluate.ratings import Vote, elo, rate
from speechgrid.evaluate.transcripts import transcript_errors


def votes(*results):
    """From (winner, loser, times), all of one script."""
    return [Vote(winner, loser, 1, "s") for winner, loser, times in results for _ in range(times)]


def fitted(rated):
    return {name: figures["bradley_terry"]["value"] for name, figures in rated["systems"].items()}


def test_a_rate_pools_counts_and_one_script_has_no_interval():
    assert pooled_rate([("s", 1, 2), ("s", 0, 8)]) == {"value": 0.1, "low": None, "high": None}
    assert pooled_rate([("s", 0, 0)]) is None


def test_the_interval_is_the_binomial_one_of_the_scripts_however_many_clips_each_has():
    scripts = [(f"s{n}", n < 50, 1) for n in range(100)]
    # Binomial(100, 0.5) has 2.5% and 97.5% points of 40 and 60.
    assert pooled_rate(scripts) == pytest.approx({"value": 0.5, "low": 0.40, "high": 0.60}, abs=0.011)
    assert pooled_rate(scripts[::-1] * 20) == pooled_rate(scripts)


def test_intervals_and_p_do_not_depend_on_how_many_draws_are_held_at_once(monkeypatch):
    ours, theirs = (
        [(f"s{n}", (value, 1)) for n, value in enumerate(own)] for own in np.random.default_rng(0).random((2, 31))
    )
    at_once = differences.paired_difference(ours, theirs, ratio)
    monkeypatch.setattr(intervals, "_DRAWS_AT_ONCE", 100)
    monkeypatch.setattr(differences, "_SWAPS_AT_ONCE", 400)
    assert differences.paired_difference(ours, theirs, ratio) == at_once


def test_word_and_character_errors():
    assert transcript_errors("The cat sat.", "the bat sat down", "en") == {"wer": (2, 3), "cer": (5, 9)}
    assert transcript_errors("今天天气好。", "今天天很好", "zh") == {"wer": (0, 0), "cer": (1, 5)}


def test_elo_by_hand():
    assert elo(votes(("x", "y", 1)), ["x", "y"]) == [1016, 984]
    # 32 points behind, y expects 1 / (1 + 10^0.08) = 0.45408: a win gains 17.47 and a tie 1.47.
    assert elo(votes(("x", "y", 1), ("y", "x", 1)), ["x", "y"]) == pytest.approx([998.53, 1001.47], abs=0.005)
    tied = [*votes(("x", "y", 1)), Vote("x", "y", 0.5, "s")]
    assert elo(tied, ["x", "y"]) == pytest.approx([1014.53, 985.47], abs=0.005)


def test_bradley_terry_by_hand():
    # Strengths 4 : 2 : 1 give exactly these odds.
    rated = rate(votes(("x", "y", 2), ("y", "x", 1), ("y", "z", 2), ("z", "y", 1), ("x", "z", 4), ("z", "x", 1)))
    step = 400 * math.log10(2)
    assert fitted(rated) == pytest.approx({"x": 1000 + step, "y": 1000, "z": 1000 - step})
    assert not rated["smoothed"]
    assert (rated["systems"]["x"]["votes"], rated["systems"]["x"]["win_rate"]["value"]) == (8, 0.75)


def test_an_unbeaten_system_gets_a_finite_rating_and_a_note():
    rated = rate(votes(("x", "y", 3)))
    assert rated["smoothed"]
    assert fitted(rated)["x"] - fitted(rated)["y"] == pytest.approx(400 * math.log10(3.5 / 0.5))


def test_systems_that_nothing_links_are_refused():
    with pytest.raises(InputError, match="no vote compares a, b with x, y"):
        rate(votes(("a", "b", 1), ("x", "y", 1)))


def test_rating_intervals_have_the_width_that_theory_gives():
    outcomes = np.random.default_rng(0).permutation([1] * 150 + [0] * 50)
    figures = rate([Vote("x", "y", won, f"s{n}") for n, won in enumerate(outcomes)])["systems"]["x"]
    # The log odds have a standard error of 1 / sqrt(n p q), and each system takes half of their difference.
    half_width = 1.96 * 200 / math.log(10) / math.sqrt(200 * 0.75 * 0.25)
    fit = figures["bradley_terry"]
    assert fit["value"] == pytest.approx(1000 + 200 * math.log10(3))
    assert (fit["high"] - fit["low"]) / 2 == pytest.approx(half_width, rel=0.15)
    assert 1000 < figures["elo"]["low"] < fit["low"] < fit["high"] < figures["elo"]["high"]
