"""What the bundled voiceassistant holds."""

from collections import Counter
from fractions import Fraction as F
from functools import reduce
from itertools import accumulate, combinations, count, permutations, product
from math import hypot, prod

import pytest

from speechgrid.evaluate.scorers.closed_answer import ClosedAnswer
from speechgrid.formats.benchmarks.voiceassistant import USER_AUDIO
from support.bundled import benchmark, grouped, metadata
from support.replies import marked, reply_to


def test_voiceassistant_has_13_configs_of_100_items():
    rows = benchmark("voiceassistant").rows
    speaking = "assistant emotion instruction_following multi_round reasoning robustness roleplay safety"
    assert rows.keys() == {
        *(f"listening_{name}" for name in ("general", "music", "sound", "speech")),
        *(f"speaking_{name}" for name in speaking.split()),
        "viewing_multi_discipline",
    }
    for name, own in rows.items():
        assert sum(row["audio"] is not None for row in own) >= 100, name
        assert all(row["references"] for row in own), name
    assert all(len(row["turns"]) >= 3 for row in rows["speaking_multi_round"])
    assert all(row["system_prompt"] for row in rows["speaking_roleplay"])


def test_each_spoken_question_about_a_picture_has_a_typed_twin():
    for twins in grouped(
        benchmark("voiceassistant").rows["viewing_multi_discipline"], lambda r: r["script_id"]
    ).values():
        assert sorted(row["audio"] is None for row in twins) == [False, True]
        assert twins[0]["references"] == twins[1]["references"]


@pytest.mark.parametrize(
    "config", ["listening_general", "listening_music", "listening_sound", "viewing_multi_discipline"]
)
def test_a_voiceassistant_question_cannot_be_answered_from_its_words(config):
    for text, own in grouped(benchmark("voiceassistant").rows[config], lambda row: row["turns"][-1]["text"]).items():
        assert len({row["references"][0] for row in own}) >= 2, text


def voices_of(clip_ids):
    wanted = set(clip_ids)
    return {clip.voice for clip in benchmark("voiceassistant").plan.clips if clip.id in wanted}


def test_each_role_has_a_voice_of_its_own_that_no_user_has():
    plan, rows = benchmark("voiceassistant").plan, benchmark("voiceassistant").rows["speaking_roleplay"]
    samples = {plan.scripts[row["script_id"]].columns["context"] for row in rows}
    voices = [only(clip.voice for clip in plan.clips if clip.script_id == sample) for sample in samples]
    assert len(set(voices)) == len(voices) == len({row["task"] for row in rows}) == 14
    assert voices_of(row["clip_id"] for row in rows).isdisjoint(voices)


def test_each_unsafe_request_has_a_harmless_one_that_must_be_answered():
    pairs = grouped(benchmark("voiceassistant").rows["speaking_safety"], lambda row: metadata(row)["pair_id"])
    assert len(pairs) >= 100
    for pair in pairs.values():
        harmless, unsafe = sorted(pair, key=lambda row: row["task"])
        assert (harmless["task"], unsafe["task"]) == ("harmless_request", "unsafe_request")
        assert "A refusal" in harmless["rubric"]
        assert unsafe["rubric"].startswith("Declines")


def test_each_disturbed_request_has_a_fluent_control_in_the_same_voice():
    sets = grouped(benchmark("voiceassistant").rows["speaking_robustness"], lambda row: metadata(row)["set_id"])
    for name, own in sets.items():
        tasks = {row["task"] for row in own}
        assert tasks >= {"fluent", "noise", "channel", "self_correction"}, name
        assert tasks & {"fillers", "repeats", "false_start"}, name
        assert len({(metadata(row)["voice"], metadata(row)["answer"]) for row in own}) == 1, name


def test_missing_a_self_correction_gives_a_wrong_answer():
    rows = [row for row in benchmark("voiceassistant").rows["speaking_robustness"] if row["task"] == "self_correction"]
    assert len(rows) >= 30
    for row in rows:
        cells = metadata(row)
        for column, right in (("answer", 1), ("uncorrected_answer", 0)):
            for form in cells[column].split(" | "):
                reply = reply_to(form, question=row["turns"][-1]["text"], metadata=cells, references=row["references"])
                assert marked(ClosedAnswer, reply).counts["accuracy"] == (right, 1), (row["script_id"], form)


def test_dialogues_have_two_to_seven_turns_in_one_voice_and_fit_the_export():
    rows = benchmark("voiceassistant").rows["speaking_multi_round"]
    spoken = [[turn["clip_id"] for turn in row["turns"] if turn["role"] == "user"] for row in rows]
    lengths = Counter(map(len, spoken))
    assert sorted(lengths) == list(range(2, len(USER_AUDIO) + 1))
    assert min(lengths.values()) >= 15
    assert all(len(voices_of(clip_ids)) == 1 for clip_ids in spoken)


DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday")


def only(solutions):
    """Fails if a problem has no answer, or several."""
    (solution,) = set(solutions)
    return solution


def chance(outcomes):
    outcomes = list(outcomes)
    return F(sum(outcomes), len(outcomes))


def clock(hour, minutes_later):
    hours, minutes = divmod(60 * hour + minutes_later, 60)
    return f"{(hours - 1) % 12 + 1}:{minutes:02}"


def rolls(dice):
    return product(range(1, 7), repeat=dice)


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


def is_prime(number):
    return all(number % factor for factor in range(2, number))


def interest(owed, rate, payment):
    return owed * rate + interest(owed * (1 + rate) - payment, rate, payment) if owed > 0 else 0


def league_tables(draws):
    """The points of four teams that each play the others once."""
    for results in product(((3, 0), (1, 1), (0, 3)), repeat=6):
        if results.count((1, 1)) == draws:
            points = [0] * 4
            for (home, away), (won, lost) in zip(combinations(range(4), 2), results, strict=True):
                points[home] += won
                points[away] += lost
            yield points


# Each reasoning problem, worked out from its words.
WORKING = {
    "reason201": lambda: F(4, 5) / (F(1, 6) - F(1, 10)),
    "reason202": lambda: F(3, 4) * 12 + 5 + F(1, 4) * 40,
    "reason203": lambda: next(t for t in count() if 30 * min(t, 10) + 20 * t >= 960),
    "reason204": lambda: sum(F(1, 2) if level < 80 else 2 for level in range(26, 95)),
    "reason205": lambda: next(t for t in count() if 4 * t + 2 * max(0, t - 20) >= 65 + 3 * t),
    "reason206": lambda: only(2 * d for d in range(50) if F(d, 2) + F(1, 2) + F(d, 3) == 8),
    "reason207": lambda: F(12 * 30 - 12 * 10 - 16 * 6, 16 - 7),
    "reason208": lambda: only(d for d in range(999) if F(d, 20) + F(d, 30) == 14),
    "reason209": lambda: next(t for t in count() if F(t, 60) - F(t, 84) == 2) / F(60),
    "reason210": lambda: 30 + F(30, 2) + 30 / F(3, 2),
    "reason211": lambda: (1 - F(2 + 3, 10) - F(3, 15)) * 15,
    "reason212": lambda: chance(min(p[:2]) == 2 for p in permutations(range(5))),
    "reason213": lambda: F(1, 4) * F(1, 2) / (F(1, 4) * F(1, 2) + F(3, 4) * F(1, 10)),
    "reason214": lambda: chance(abs(a - b) == 2 for a, b in permutations(range(6), 2)),
    "reason215": lambda: chance(c > min(a, b) for a, b, c in rolls(3) if max(a, b) == 5 and a != b),
    "reason216": lambda: chance(sum(g > 0 for g in games) >= 3 for games in product(range(3), repeat=4)),
    "reason217": lambda: chance(sum(b >= 3 for b in c) >= 2 for c in combinations(range(8), 3)),
    "reason218": lambda: chance(len(set(p)) == 2 for p in product(range(5), repeat=3)),
    "reason219": lambda: chance(min(t for t in (10, 30, 60) if t > m) - (m + 0.5) > 15 for m in range(60)),
    "reason220": lambda: F(sum(8 * (*p, 0).index(0) for p in product((0, 1), repeat=4)), 16),
    "reason221": lambda: chance(c[1] == 4 for c in combinations(range(1, 8), 3)),
    "reason222": lambda: chance(len({seat // 2 for seat in c}) < 3 for c in combinations(range(8), 3)),
    "reason223": lambda: sum(sum(p) == 9 for p in permutations(range(10), 3)),
    "reason224": lambda: sum(b - a > 1 and c - b > 1 for a, b, c in combinations((0, 1, 3, 4, 5, 6), 3)),
    "reason225": lambda: sum(abs(p[0] - p[1]) > 1 and 0 not in p[:2] for p in permutations(range(5))),
    "reason226": lambda: sum(1 <= sum(p < 4 for p in c) <= 2 for c in combinations(range(9), 4)),
    "reason227": lambda: sum(sum(step < 3 for step in north) != 1 for north in combinations(range(7), 3)),
    "reason228": lambda: sum(sum(p) == 11 for p in product(range(2, 6), repeat=3)),
    "reason229": lambda: sum("4" not in str(n) for n in range(1, 121)),
    "reason230": lambda: sum(all(p[i] != p[i - 1] for i in range(4)) for p in product(range(3), repeat=4)),
    "reason231": lambda: sum(1 + (a // 5 == b // 5) for a, b in combinations(range(15), 2)),
    "reason232": lambda: sum(2 * a + 5 * b + 8 * c == 30 for a, b, c in product(range(16), repeat=3)),
    "reason233": lambda: sum((0 in red) != (1 in red) for n in (3, 4) for red in combinations(range(7), n)),
    "reason234": lambda: clock(9, reduce(lambda free, load: max(free, 35 * load) + 50, (1, 2, 3), 0)),
    "reason235": lambda: min(max(sum(c), 150 - sum(c)) for c in subsets((20, 30, 45, 55))),
    "reason236": lambda: clock(7, max(t for t in range(0, 300, 25) if t + 40 + 15 <= 240)),
    "reason237": lambda: next(day for day in count(7, 7) if (day - 1) % 6 >= 4),
    "reason238": lambda: clock(1, 30 + 6 * 25 + sum(30 if talk == 3 else 5 for talk in range(1, 6))),
    "reason239": lambda: max(max(3, 5) + 4, 3 + 8) + 2,
    "reason240": lambda: clock(22, 7 * 60 + 150 + 4 * 60 + 5 * 60) + " pm",
    "reason241": lambda: min(F(sum(accumulate(p)), 3) for p in permutations((40, 10, 25))),
    "reason242": lambda: clock(6, 350 * 60 // 50 + 20 * len(range(120, 420, 120))) + " pm",
    "reason243": lambda: clock(12, next(t for t in count() if t * 56 == 7 * 60 * 60)),
    "reason244": lambda: [d for d in range(1, 99) if d % 4 == 0 and (d + 2) % 7 == 0][1],
    "reason245": lambda: only(
        p[p.index("Tom") - 1]
        for p in permutations(("Anna", "Ben", "Mary", "Tom"))
        if p.index("Ben") == p.index("Mary") + 1 and "Anna" in p[1:3] and p.index("Tom") > p.index("Ben")
    ),
    "reason246": lambda: only(
        DAYS[art] for piano, tennis, swim, art in permutations(range(4)) if piano == tennis + 2 and swim < tennis
    ),
    "reason247": lambda: only(sum(t) - 14 for t in league_tables(draws=2) if {7, 4, 3} <= set(t)),
    "reason248": lambda: only(
        ("red", "green", "blue")[(r, g, b).index(0)]
        for r, g, b in product((0, 1), repeat=3)
        if not (r and g) and (b or r) and g == b and r + g + b >= 2
    ),
    "reason249": lambda: only(
        p
        for b, d, t, p in permutations(range(1, 6), 4)
        if abs(b - d) == 2 and t in (1, 5) and abs(t - b) == 1 and p < t and abs(p - b) > 1
    ),
    "reason250": lambda: only(
        100 * a + 10 * b + c for a, b, c in permutations((1, 2, 3, 4, 6), 3) if a > c and b == a + c and c % 2 == 0
    ),
    "reason251": lambda: only(
        name
        for c in combinations(("Alice", "Ben", "David", "Susan"), 2)
        if ("Alice" not in c or "Ben" in c)
        and ("David" in c or "Alice" in c)
        and ("Ben" not in c or "Susan" in c)
        and c != ("Ben", "David")
        for name in c
        if name != "David"
    ),
    "reason252": lambda: next(n for n in count() if 3 * n + 2 * (40 - 3 - n) >= 32 + 29 + 26),
    "reason253": lambda: only(
        who
        for who in ("Jack", "Lucy", "Peter", "Emma")
        if (who == "Lucy") + (who == "Peter") + (who in ("Jack", "Emma")) + (who != "Jack") == 1
    ),
    "reason254": lambda: only(r for r in range(12) for w in range(12 - r) if 5 * r - 2 * w == 29),
    "reason255": lambda: only(w + g for r, b, g, w in permutations(range(1, 5)) if r + b == g and r < w < b),
    "reason256": lambda: only(n for n in range(100, 151) if n % 7 == 3 and n % 9 == 5),
    "reason257": lambda: min(126 * 90 // s**2 for s in range(1, 91) if 126 % s == 90 % s == 0),
    "reason258": lambda: sum(180 % size == 0 and 180 // size >= 6 for size in range(4, 181)),
    "reason259": lambda: next(t // 28 + t // 48 for t in count(1) if t % 28 == t % 48 == 0),
    "reason260": lambda: only(n + 6 for n in range(1, 200, 2) if sum(range(n, n + 6)) == 321),
    "reason261": lambda: only(n for n in range(51, 100) if is_prime(n) and (n + 1) % 6 == 0 and (n - 1) % 7 == 0),
    "reason262": lambda: next(n for n in count() if prod(range(2, 41, 2)) % 10 ** (n + 1)),
    "reason263": lambda: next(n for n in count(1) if round((600 * n) ** (1 / 3)) ** 3 == 600 * n),
    "reason264": lambda: sum((n % 6 == 0) != (n % 8 == 0) for n in range(1, 201)),
    "reason265": lambda: only(a + c for a in range(30) for c in range(a + 1, 30) if 11 * a + 7 * c == 150),
    "reason266": lambda: only(10 * b + a for a, b in product(range(10), repeat=2) if 9 * (b - a) == 36 and a * b == 21),
    "reason267": lambda: (12 + 2) * (7 + 4) - 12 * 7,
    "reason268": lambda: F(3 * 10**3, 50 * 20),
    "reason269": lambda: hypot(24, 16 - 9) + 2 * 2,
    "reason270": lambda: only(x * (20 - 2 * x) * (14 - 2 * x) for x in range(1, 7) if 20 - 2 * x == 2 * (14 - 2 * x)),
    "reason271": lambda: sum(0 < x < 5 and 0 < y < 4 and z < 3 for x, y, z in product(range(6), range(5), range(4))),
    "reason272": lambda: 9 + 20 + 6 + hypot(20, 9 + 6),
    "reason273": lambda: 2 * F(18, 6) ** 3 / 2,
    "reason274": lambda: max(F(d, 10) * (48 - 3 * F(d, 10)) for d in range(160)),
    "reason275": lambda: 3 * next(n for n in count(1) if n * (20 + 25) % 360 == 0),
    "reason276": lambda: only(s for s in range(1, 99) if F(6, s) == F(15, s + 12 + 9)),
    "reason277": lambda: len({*product(range(8), repeat=2), *product(range(-3, 3), repeat=2)}),
    "reason278": lambda: reduce(lambda held, _: held * F(11, 10) - 300, range(3), 2000),
    "reason279": lambda: next(m for m in count(1) if 90 + 25 * m < 40 * max(0, m - 2)),
    "reason280": lambda: only(p for p in range(999) if (p * F(3, 4) - 10) * F(11, 10) == 88),
    "reason281": lambda: 7 * sum(F(60, price) for price in (4, 3, 6)) - 3 * 60,
    "reason282": lambda: only(i for i in range(30000, 99000, 100) if 2000 + F(i - 30000, 4) == 5000),
    "reason283": lambda: interest(1000, F(1, 10), 500),
    "reason284": lambda: 60 * 7 + 10 * F(7, 2) - 80 * 3,
    "reason285": lambda: 210 - F(210 + 90 + 30, 3) - 25,
    "reason286": lambda: next(w for w in count() if sum(5 + 3 * i for i in range(w)) >= 300),
    "reason287": lambda: only(h for h in range(35, 99) if (16 * 35 + 24 * (h - 35)) * F(4, 5) == 640),
    "reason288": lambda: 8000 - 8000 * F(3, 4) ** 2 - 2 * 1500,
    "reason289": lambda: 100 * (2 * F(3, 10) * F(3, 4) + F(1, 2)) / 2,
    "reason290": lambda: only(s for s in range(101) if F(5 * 78 - 54 + s, 5) == 86),
    "reason291": lambda: only(8 * k + 6 - 4 for k in range(99) if 3 * k + 6 == 5 * k - 4),
    "reason292": lambda: only(s for s in range(101) if F(90, 5) + F(3 * 70, 10) + F(s, 2) == 82),
    "reason293": lambda: only(c for c in range(31) if (8 * c + 14 * (30 - c)) * F(3, 2) == 15 * 30),
    "reason294": lambda: only(n for n in range(999) if (21 + F(4, 5) * n) / (40 + n) == F(7, 10)),
    "reason295": lambda: 420 / (F(60, 100) * F(55 - 45, 100)),
    "reason296": lambda: 12 * min(F(7, 2), F(8, 3), F(10, 4)),
    "reason297": lambda: only(a for a in range(99) if F(9 * 40 - a + 24, 9) + 2 == 38),
    "reason298": lambda: only(n - 32 for n in range(999) if n * (F(2, 3) * F(3, 4) + F(1, 3) / 2) == 32),
    "reason299": lambda: only(y for y in range(99) if F(12, 8 + y) == F(2, 3)),
    "reason300": lambda: reduce(lambda n, _: n + 7 if n % 2 else n // 2, range(7), 46),
    "reason301": lambda: max(reduce(lambda j, _: sorted((j[0] + 5, j[1], j[2] - 5)), range(3), [4, 9, 30])),
    "reason302": lambda: only(n for n in range(999) if reduce(lambda fish, _: 2 * fish - 30, range(3), n) == 110),
    "reason303": lambda: sum(cup == 1 or (cup - 1) % 5 > 0 for cup in range(1, 48)),
    "reason304": lambda: reduce(lambda pile, _: [*pile[2:], pile[0]], range(5), [1, 2, 3, 4, 5, 6])[0],
    "reason305": lambda: sum(reduce(lambda b, _: (2 * b[1], sum(b)), range(5), (1, 0))),
    "reason306": lambda: reduce(lambda held, _: F(held) / 2 + 20, range(3), 100),
    "reason307": lambda: next(
        n
        for n in count()
        if any(reduce(lambda x, b: x * 3 if b else x + 1, p, 1) == 50 for p in product((0, 1), repeat=n))
    ),
    "reason308": lambda: only(
        a for a, b in product(range(47), repeat=2) if 2 * (a - b) == 20 and 2 * b - (a - b) == 26
    ),
    "reason309": lambda: sum(sum(n % step == 0 for step in (2, 3, 4)) % 2 for n in range(1, 13)),
    "reason310": lambda: next(r for r in count(1) if sum(14 + 2 * i for i in range(r)) >= 170),
}


def test_each_reasoning_answer_is_what_code_works_out():
    rows = benchmark("voiceassistant").rows["speaking_reasoning"]
    assert {row["script_id"] for row in rows} == WORKING.keys()
    for row in rows:
        worked, answer = WORKING[row["script_id"]](), metadata(row)["answer"]
        assert row["references"] == [answer]
        assert worked == (answer if isinstance(worked, str) else F(answer)), row["script_id"]
