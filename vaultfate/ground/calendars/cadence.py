"""When things recur: check days, and anything with an `every`."""

from bisect import bisect_right
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.spans import Span, add_span

_REMEMBERED = 2**16  # enough for the longest forecast, whose plays all ask the same


@lru_cache(maxsize=_REMEMBERED)
def next_check_day(calendar: Calendar, after: Day, days_of_month: tuple[int, ...] = ()) -> Day:
    """The next first day of a week, or else the next of the given days of a month."""
    if not days_of_month:
        return next(day for day in count(after + 1) if calendar.starts_week(day))
    return next(
        day
        for day in count(after + 1)
        if calendar.date(day).day in days_of_month and calendar.in_week(day)
    )


class Cadence(NamedTuple):
    every: Span
    last: Day
    day_of_month: int = 0  # remembered once a short month has pulled `last` forward

    def next_after(self, calendar: Calendar, after: Day) -> Day:
        """Turns missed while paused are passed over, not made up for."""
        return _next_turn(self, calendar, after)

    def played_on(self, calendar: Calendar, day: Day) -> "Cadence":
        return _played_on(self, calendar, day)

    def aim(self, calendar: Calendar) -> int:
        ends_month = calendar.date(self.last + 1).day == 1
        return self.day_of_month if ends_month else 0


# These are cached, as a forecast plays the same few days thousands of times.
@lru_cache(maxsize=_REMEMBERED)
def _played_on(cadence: Cadence, calendar: Calendar, day: Day) -> Cadence:
    monthly = not (cadence.every.weeks or cadence.every.days)
    aim = max(cadence.aim(calendar), calendar.date(cadence.last).day)
    clamped = monthly and calendar.date(day).day < aim
    return Cadence(cadence.every, day, aim if clamped else cadence.day_of_month)


@lru_cache(maxsize=_REMEMBERED)
def _next_turn(cadence: Cadence, calendar: Calendar, after: Day) -> Day:
    def turn(number: int) -> Day:
        return add_span(calendar, cadence.last, cadence.every.times(number), cadence.aim(calendar))

    if turn(1) > after:
        return turn(1)
    # Each turn is at least a day after the one before, which bounds the search.
    turns = range(1, after - cadence.last + 2)
    return turn(turns[bisect_right(turns, after, key=turn)])
