"""Leap rules, and counting things across years."""

from bisect import bisect_right
from functools import lru_cache, partial
from itertools import accumulate
from math import lcm
from typing import NamedTuple


class LeapRule(NamedTuple):
    """Which years have something extra.

    Each clause is (interval, verdict), and the last one that divides the year decides:
    the Gregorian rule is ((4, True), (100, False), (400, True)).
    """

    clauses: tuple[tuple[int, bool], ...]
    offset: int = 0

    @property
    def cycle(self) -> int:
        return lcm(*(interval for interval, _ in self.clauses))

    def holds(self, year: int) -> bool:
        for interval, verdict in reversed(self.clauses):
            if (year - self.offset) % interval == 0:
                return verdict
        return False

    def times_held(self, start: int, stop: int) -> int:
        """How many years from `start` up to, but without, `stop` it holds in."""
        totals = _running_totals(self)

        def below(year: int) -> int:
            cycles, rest = divmod(year, len(totals) - 1)
            return cycles * totals[-1] + totals[rest]

        return below(stop) - below(start)


@lru_cache(maxsize=256)
def _running_totals(rule: LeapRule) -> list[int]:
    return list(accumulate((int(rule.holds(year)) for year in range(rule.cycle)), initial=0))


def add_years(year: int, years: int, year_zero: bool) -> int:
    """Most calendars go from year -1 to year 1."""
    if year_zero:
        return year + years
    since_one = year - (year > 0) + years
    return since_one + (since_one >= 0)


class Tally:
    """Something that every year holds some of: days, days of the week, or months."""

    def __init__(
        self, every_year: int, extras: tuple[tuple[LeapRule, int], ...], year_zero: bool
    ) -> None:
        self.every_year = every_year
        self.extras = extras
        self.year_zero = year_zero
        self.before = lru_cache(maxsize=4096)(self._before)
        self.locate = lru_cache(maxsize=4096)(self._locate)

    def _before(self, year: int) -> int:
        """How many lie between the start of year 1 and the start of `year`. Can be negative."""
        start, stop, sign = (1, year, 1) if year > 0 else (year, int(self.year_zero), -1)
        extra = sum(amount * rule.times_held(start, stop) for rule, amount in self.extras)
        return sign * ((stop - start) * self.every_year + extra)

    def _locate(self, index: int) -> tuple[int, int]:
        """The year that holds the `index`th one, and its place in that year, both from 0."""
        bound = index // self.every_year
        candidates = range(min(bound, 0), max(bound, 0) + 1)
        year_at = partial(add_years, 1, year_zero=self.year_zero)
        found = bisect_right(candidates, index, key=lambda n: self.before(year_at(n)))
        year = year_at(candidates[found - 1])
        return year, index - self.before(year)
