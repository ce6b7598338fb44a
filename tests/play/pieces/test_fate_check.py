from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d10

from vaultfate.play.pieces.threads.rules import one_step, result_of, roll_check

HIGHER, LOWER = d10.highest(2), d10.lowest(2)
STATUSES = {
    "Great": (HIGHER + HIGHER, (8.76, 20.08, 71.16)),
    "Good": (d10 + HIGHER, (20.40, 28.00, 51.60)),
    "Neutral": (d10 + d10, (36.00, 28.00, 36.00)),
    "Stable": (d10 + d10, (36.00, 28.00, 36.00)),
    "Bad": (d10 + LOWER, (51.60, 28.00, 20.40)),
    "Dire": (LOWER + LOWER, (71.16, 20.08, 8.76)),
}


@pytest.mark.parametrize("status", STATUSES)
def test_every_way_the_dice_can_fall_gives_the_odds_of_the_rules(status):
    exact, percentages = STATUSES[status]
    totals = Counter()
    for fall in product(range(1, 11), repeat=4):
        faces = iter(fall)
        totals[sum(die.kept for die in roll_check(status, lambda _, f=faces: next(f)))] += 1
    assert {t: Fraction(n, 10_000) for t, n in totals.items()} == {
        total: exact.probability(total) for total in exact.outcomes()
    }
    results = Counter()
    for total, ways in totals.items():
        results[result_of(total)] += ways
    assert tuple(results[r] / 100 for r in ("failure", "no change", "success")) == percentages


@pytest.mark.parametrize(
    ("status", "better", "worse"),
    [
        ("Great", "Great", "Good"),
        ("Good", "Great", "Neutral"),
        ("Neutral", "Good", "Bad"),
        ("Stable", "Good", "Bad"),
        ("Bad", "Neutral", "Dire"),
        ("Dire", "Bad", "Dire"),
    ],
)
def test_a_twist_suggests_one_step_along(status, better, worse):
    assert (one_step(status, True), one_step(status, False)) == (better, worse)
