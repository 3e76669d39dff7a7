"""The working of sts-bench's hard questions: each function gives the answer of the script that it is named for."""

import datetime
import functools
import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, pairwise, permutations, product

HALF = Fraction(1, 2)


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def solved(equations):
    """Each row holds the coefficients of a linear equation and then its right side."""
    rows = [list(map(Fraction, row)) for row in equations]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[value - row[i] * p for value, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def hard31():
    numbers = (str(n) for n in range(10_000, 100_000) if n % 11 == 0)
    return sum(len(set(digits)) == 5 and sum(map(int, digits)) == 21 for digits in numbers)


def hard32():
    ways = Counter({1: 1})
    for n in range(1, 135):
        ways[3 * n] += ways[n]
        ways[n + 4] += ways[n]
    return ways[135]


def hard33():
    trays = product(range(2, 300), repeat=2)
    return min(a * b for a, b in trays if 16 * (a * b - (a - 2) * (b - 2)) == 3 * a * b)


def hard34():
    """The region's corners have whole heights, so the middle of each strip gives its area exactly."""
    area = 0
    for y in (n + HALF for n in range(24)):
        if abs(y - 12) < abs(y - 24):
            area += 36 - max((18**2 + (y - 12) ** 2 - (y - corner) ** 2) / 36 for corner in (0, 24))
    return area


def hard35():
    return sum(pow(n, n, 11) == 4 for n in range(1, 1001))


def hard36():
    divisors = [n for n in range(1, 601) if 600 % n == 0]
    return sum(math.lcm(*three) == 600 and math.gcd(*three) == 1 for three in combinations(divisors, 3))


def hard37():
    def chance(red, blue):
        if not red:
            return Fraction(blue == 2)
        thrown_away = blue and blue * chance(red, blue - 1)
        return (red * chance(red - 1, blue + 1) + thrown_away) / (red + blue)

    return chance(2, 2)


def hard38():
    faces = range(1, 5)
    further = solved([*((last == n) - Fraction(last % n != 0, 4) for n in faces), 1] for last in faces)
    return 1 + sum(further) / 4


def hard39():
    """Simpson's rule is exact here, as the density is quadratic within each ten minutes."""

    def density(last_arrival):
        return sum(min(last_arrival, a) * min(last_arrival, b) for a, b in combinations((10, 20, 30), 2))

    sixths = sum(density(t) + 4 * density(t + 5) + density(t + 10) for t in range(0, 60, 10))
    return Fraction(10 * sixths, 6 * 60**3)


def hard40():
    def seen(line):
        return len(set(accumulate(line, max)))

    return share(line[3] == 6 for line in permutations(range(7)) if seen(line) == 3 and seen(line[::-1]) == 2)


def hard41():
    def chance(coins, margin):
        return share(sum(toss) == margin for toss in product((1, -1), repeat=coins))

    return sum(chance(n, 2) * chance(n, 0) for n in range(1, 7)) / sum(chance(n, 2) for n in range(1, 7))


def hard42():
    routes = permutations((2, 3, 11, -1, -6, -7))
    return min(sum(accumulate(abs(b - a) for a, b in pairwise((0, *route)))) for route in routes)


def hard43():
    tables = Counter({(0,) * 5: 1})
    for one, other in combinations(range(5), 2):
        before, tables = tables, Counter()
        for (table, ways), (a, b) in product(before.items(), ((3, 0), (1, 1), (0, 3))):
            tables[tuple(p + a * (team == one) + b * (team == other) for team, p in enumerate(table))] += ways
    return tables[7, 6, 5, 4, 4]


def hard44():
    first = datetime.date(2026, 1, 1)
    assert first.weekday() == 3
    days = (first + datetime.timedelta(n) for n in range(365))
    return sum(day.day % 5 == 0 and day.weekday() < 5 for day in days)


def hard45():
    lamps = ((3, 5), (7, 3), (5, 7))
    return sum(sum(second % (on + off) < on for on, off in lamps) == 1 for second in range(120))


def hard46():
    @functools.cache
    def wins(pile, barred):
        return any(not wins(pile - take, take) for take in (1, 3, 4) if take <= pile and take != barred)

    return sum(not wins(pile, None) for pile in range(1, 101))


def hard47():
    plans = map("".join, product("EL-", repeat=9))
    return sum(p.count("-") == 3 and "LE" not in p and max(map(len, p.split("-"))) <= 3 for p in plans)


def hard48():
    held, misses = [], 0
    for page in (n * n % 13 for n in range(1, 101)):
        misses += page not in held
        held = [*(other for other in held if other != page), page][-4:]
    return misses


def hard49():
    def leaves(keys):
        if len(keys) < 2:
            return len(keys)
        return leaves([k for k in keys if k < keys[0]]) + leaves([k for k in keys if k > keys[0]])

    return sum(leaves([3, *rest]) == 3 for rest in permutations((1, 2, 4, 5, 6, 7)))


def hard50():
    def calls(n):
        return 1 if n < 3 else 1 + calls(n // 2) + calls(n // 3) + (calls(n - 1) if n % 2 else 0)

    return calls(150)


def hard51():
    def blocks(homes):
        full = set()
        for slot in homes:
            while slot in full:
                slot = (slot + 1) % 8
            full.add(slot)
        return sum((slot + 1) % 8 not in full for slot in full)

    return share(blocks(homes) == 2 for homes in product(range(8), repeat=4))


def hard52():
    def fits(order):
        swaps = 0
        for i in range(6):
            if order[i] > order[i + 1]:
                order[i], order[i + 1] = order[i + 1], order[i]
                swaps += 1
        return swaps == 3 and order[0] == 1 and order != sorted(order)

    return sum(fits(list(order)) for order in permutations(range(1, 8)))


def hard53():
    """One ampere enters at corner 0 and leaves at corner 1, with the tip held at zero volts."""
    base, slope = Fraction(1, 2), Fraction(1, 5)
    volts = solved(
        [*(2 * base + slope if i == j else -base * ((i - j) % 2) for j in range(4)), current]
        for i, current in enumerate((1, -1, 0, 0))
    )
    return volts[0] - volts[1]


def hard54():
    masses, speeds = (5, 1, 3), [Fraction(24), 0, 0]
    while closing := [i for i in (0, 1) if speeds[i] > speeds[i + 1]]:
        (i,) = closing
        centre = (masses[i] * speeds[i] + masses[i + 1] * speeds[i + 1]) / (masses[i] + masses[i + 1])
        speeds[i : i + 2] = 2 * centre - speeds[i], 2 * centre - speeds[i + 1]
    return speeds[2]


def hard55():
    slow, fast, delay = Fraction(3, 5), Fraction(4, 5), 5
    passing = fast * delay / (fast - slow)
    heard_on_earth = passing + slow * passing
    answered = (heard_on_earth - fast * delay) / (1 - fast)
    return round((answered - delay) * math.sqrt(1 - fast**2), 9)


def hard56():
    atoms = (10, 10, 10, 11, 11, 13)
    return share(11 in molecule for molecule in product(atoms, repeat=5) if sum(molecule) == 56)


def hard57():
    corners = list(product((-1, 1), repeat=3))
    quarter_turns = [[corners.index(c) for c in ((-y, x, z), (x, -z, y))] for x, y, z in corners]
    left = {"".join(atoms) for atoms in permutations("gggssscc")}
    left = {a for a in left if math.dist(corners[a.index("c")], corners[a.rindex("c")]) > 2}
    clusters = 0
    while left:
        clusters += 1
        same = {left.pop()}
        while same := {"".join(a[to[axis]] for to in quarter_turns) for a in same for axis in (0, 1)} & left:
            left -= same
    return clusters


def hard58():
    for in_water in (Fraction(n, 100) for n in range(1, 100)):
        in_oil = 3 * in_water
        pairs = 2 * 5 * in_oil**2
        if in_water + 2 * in_oil + 2 * pairs == Fraction("8.6"):
            return pairs
    return None


def hard59():
    def eggs(one, other):
        return [one, other] * 4 + [one[0] + other[1], other[0] + one[1]]

    young = product(eggs("AB", "ab"), ("AB", "ab"))
    daughters = [(egg, sperm) for egg, sperm in young if (egg + sperm).count("A") == 1 and "B" in egg + sperm]
    return share(egg == "Ab" for daughter in daughters for egg in eggs(*daughter))


def hard60():
    dominant, mixed, recessive = 0, Fraction(1), 0
    for _ in range(4):
        dominant, mixed, recessive = 2 * dominant + 3 * mixed / 4, 3 * mixed / 2, recessive + 3 * mixed / 4
    return mixed / (dominant + mixed + recessive)
