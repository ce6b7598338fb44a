"""A calendar as a value. Presets, imports and a GM's own all become one of these."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import lcm
from typing import Literal, NamedTuple, TypeAlias

Day: TypeAlias = int
"""Days since the first day of year 1. Everything outside this package just compares them."""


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
        self._last = 1  # the year last found, which is the likeliest

    def _before(self, year: int) -> int:
        """How many lie between the start of year 1 and the start of `year`. Can be negative."""
        start, stop, sign = (1, year, 1) if year > 0 else (year, int(self.year_zero), -1)
        extra = sum(amount * rule.times_held(start, stop) for rule, amount in self.extras)
        return sign * ((stop - start) * self.every_year + extra)

    def locate(self, index: int) -> tuple[int, int]:
        """The year that holds the `index`th one, and its place in that year, both from 0."""
        year, following = self._last, add_years(self._last, 1, self.year_zero)
        if not self.before(year) <= index < self.before(following):
            bound = index // self.every_year
            candidates = range(min(bound, 0), max(bound, 0) + 1)
            year_at = partial(add_years, 1, year_zero=self.year_zero)
            found = bisect_right(candidates, index, key=lambda n: self.before(year_at(n)))
            year = self._last = year_at(candidates[found - 1])
        return year, index - self.before(year)


class DateError(ValueError):
    """A date, span or deadline that can't be read. The message is for the GM."""


class LeapDay(NamedTuple):
    name: str
    rule: LeapRule
    in_week: bool = True
    after: int | None = None  # a day of the month; None is its end


class Month(NamedTuple):
    name: str
    days: int
    festival: bool = False  # lies outside the weeks
    leap_days: tuple[LeapDay, ...] = ()
    rule: LeapRule | None = None  # only in these years
    epithet: str = ""


class Date(NamedTuple):
    year: int
    month: int  # an index into Calendar.months
    day: int


class _Layout:
    """The days of one shape of year. Each list but `cells` holds indexes into it."""

    def __init__(self) -> None:
        self.cells: list[tuple[int, int, LeapDay | None]] = []  # each with its month and number
        self.months: dict[int, range] = {}
        self.week_days: list[int] = []
        self.restarting_weeks: set[int] = set()


@dataclass(frozen=True, eq=False)
class Calendar:
    name: str
    months: tuple[Month, ...]
    week: int
    week_restarts: bool = False
    first_weekday: int = 0  # of the first day of year 1, where weeks run on
    weekdays: tuple[str, ...] = ()
    eras: tuple[str, ...] = ()
    style: Literal["names", "numbers", "day count"] = "names"
    date_format: str = ""  # how to read all-number dates; festivals then count as months
    calendarium: str = ""  # the name or id of the plugin's calendar that this came from
    year_zero: bool = False
    hint_year: int = 1000  # for examples in messages; a world on a preset also starts in it
    _layouts: dict[tuple[bool, ...], _Layout] = field(default_factory=dict, init=False, repr=False)
    _years: dict[int, _Layout] = field(default_factory=dict, init=False, repr=False)
    _places: dict[Day, tuple[int, int, _Layout]] = field(
        default_factory=dict, init=False, repr=False
    )

    def date(self, day: Day) -> Date:
        year, offset, layout = self._place(day)
        return Date(year, *layout.cells[offset][:2])

    def day(self, date: Date) -> Day:
        return self.days_of(date.year, date.month)[date.day - 1]

    def days_of(self, year: int, month: int) -> range:
        """Empty when the month isn't held that year."""
        start = self._days.before(year)
        offsets = self._layout(year).months.get(month, range(0))
        return range(start + offsets.start, start + offsets.stop)

    def leap_day_on(self, day: Day) -> LeapDay | None:
        _, offset, layout = self._place(day)
        return layout.cells[offset][2]

    @lru_cache(maxsize=4096)  # noqa: B019
    def format(self, day: Day) -> str:
        if self.style == "day count":
            return f"Day {day + 1}"
        year, index, number = self.date(day)
        if self.style == "numbers":
            return f"{year:04}-{index + 1:02}-{number:02}"
        month, leap_day = self.months[index], self.leap_day_on(day)
        if leap_day and not leap_day.in_week:
            return f"{year}-{leap_day.name}"
        if month.festival and month.days == 1:
            return f"{year}-{month.name}"
        return f"{year}-{month.name}-{number:02}"

    def week_day_index(self, day: Day) -> int:
        """Numbers the days that lie in weeks. A festival has the number of the day before it."""
        year, offset, layout = self._place(day)
        return self._week_days.before(year) + bisect_right(layout.week_days, offset) - 1

    def week_day_at(self, index: int) -> Day:
        year, place = self._week_days.locate(index)
        return self._days.before(year) + self._layout(year).week_days[place]

    def in_week(self, day: Day) -> bool:
        return self.week_day_index(day) != self.week_day_index(day - 1)

    def starts_week(self, day: Day) -> bool:
        if self.week_restarts:
            _, offset, layout = self._place(day)
            return offset in layout.restarting_weeks
        return self.weekday(day) == 0

    def weekday(self, day: Day) -> int | None:
        """Its place in the week, from 0. A festival has none."""
        if not self.in_week(day):
            return None
        start = -self.first_weekday
        if self.week_restarts:
            year, month, _ = self.date(day)
            start = self.week_day_index(self.days_of(year, month)[0])
        return (self.week_day_index(day) - start) % self.week

    def weekday_name(self, day: Day) -> str:
        """Empty on a festival, and where the calendar names none, or only numbers them."""
        weekday = self.weekday(day)
        if weekday is None or all(re.search(r"\d|^[IVX]+$", name) for name in self.weekdays):
            return ""
        return self.weekdays[weekday]

    def format_with_weekday(self, day: Day) -> str:
        """For headings. Notes hold dates as `format` gives them."""
        return ", ".join(filter(None, (self.weekday_name(day), self.format(day))))

    def month_index(self, date: Date) -> int:
        """Numbers the true months. A festival has the number of the month before it."""
        earlier = bisect_right(self._true_months(date.year), date.month)
        return self._months.before(date.year) + earlier - 1

    def month_at(self, index: int) -> range:
        year, place = self._months.locate(index)
        return self.days_of(year, self._true_months(year)[place])

    def _true_months(self, year: int) -> list[int]:
        return [index for index in self._layout(year).months if not self.months[index].festival]

    def _place(self, day: Day) -> tuple[int, int, _Layout]:
        if day not in self._places:
            year, offset = self._days.locate(day)
            self._places[day] = year, offset, self._layout(year)
        return self._places[day]

    def _layout(self, year: int) -> _Layout:
        if year not in self._years:
            shape = tuple(rule.holds(year) for rule, _ in self._days.extras)
            if shape not in self._layouts:
                self._layouts[shape] = self._lay_out(year)
            self._years[year] = self._layouts[shape]
        return self._years[year]

    def _lay_out(self, year: int) -> _Layout:
        layout = _Layout()
        for index, month in enumerate(self.months):
            if month.rule and not month.rule.holds(year):
                continue
            start, days = len(layout.cells), _days_held(month, year)
            layout.cells += [(index, number, leap) for number, leap in enumerate(days, 1)]
            layout.months[index] = range(start, len(layout.cells))
            if month.festival:
                continue
            in_week = [start + at for at, leap in enumerate(days) if not leap or leap.in_week]
            layout.week_days += in_week
            # Days left over at the month's end begin a week only if they are half of one.
            last_start = len(in_week) - (self.week + 1) // 2
            layout.restarting_weeks.update(in_week[: max(last_start + 1, 0) : self.week])
        return layout

    @cached_property
    def _days(self) -> Tally:
        return self._tally(lambda month: month.days, lambda leap: 1)

    @cached_property
    def _week_days(self) -> Tally:
        return self._tally(lambda month: 0 if month.festival else month.days, lambda d: d.in_week)

    @cached_property
    def _months(self) -> Tally:
        return self._tally(lambda month: not month.festival, lambda leap: 0)

    def _tally(self, of_month: Callable[[Month], int], of_leap: Callable[[LeapDay], int]) -> Tally:
        extras = [(month.rule, of_month(month)) for month in self.months if month.rule]
        extras += [(leap.rule, of_leap(leap)) for month in self.months for leap in month.leap_days]
        every_year = sum(of_month(month) for month in self.months if not month.rule)
        return Tally(every_year, (*extras,), self.year_zero)


@lru_cache(maxsize=32)
def with_hint_year(calendar: Calendar, year: int) -> Calendar:
    """Cached, since what is known of a calendar is cached by its identity."""
    return calendar if year == calendar.hint_year else replace(calendar, hint_year=year)


def _days_held(month: Month, year: int) -> list[LeapDay | None]:
    """One entry for each day of the month: the leap day that it is, or None."""
    held = [leap for leap in month.leap_days if leap.rule.holds(year)]
    days: list[LeapDay | None] = [None] * month.days
    for leap in reversed(sorted(held, key=lambda leap: leap.after or month.days)):  # noqa: C413
        days.insert(leap.after or month.days, leap)
    return days
