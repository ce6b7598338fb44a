"""Lengths of time: reading them, adding them to a day, and things that recur."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day, add_years

MAX_LENGTH = 300
_PUNCTUATION = str.maketrans("–—−‐", "----", "'’‘`ʼ")


def refuse_overlong(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DateError(f"it is longer than the limit of {MAX_LENGTH} characters.")


def fold(text: str) -> str:
    """Lower case, with no accents or apostrophes, plain hyphens and single spaces."""
    refuse_overlong(text)
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().translate(_PUNCTUATION).split())


def bare_name(name: str) -> str:
    """Folded, and with no article or emoji around it."""
    return re.sub(r"^[\W_]*(the (?=\w))?|[\W_]+$", "", fold(name[:MAX_LENGTH]))


MAX_COUNT = 999_999


class Span(NamedTuple):
    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0

    def times(self, count: int) -> "Span":
        return Span(*(amount * count for amount in self))

    def __str__(self) -> str:
        parts = zip(self, ("year", "month", "week", "day"), strict=True)
        return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in parts if n) or "0 days"


_UNITS = {
    **dict.fromkeys(("d", "day"), Span(days=1)),
    **dict.fromkeys(("w", "wk", "week"), Span(weeks=1)),
    **dict.fromkeys(("m", "mo", "mth", "month"), Span(months=1)),
    **dict.fromkeys(("y", "yr", "year"), Span(years=1)),
    "fortnight": Span(weeks=2),
    "tenday": Span(days=10),
}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = (
    {word: number for number, word in enumerate(_SMALL.split())}
    | {word: number * 10 for number, word in enumerate(_TENS.split(), 2)}
    | {"a": 1, "an": 1}
)
_ADVERBS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_FILLERS = {"in", "within", "every", "each", "after", "and", "from", "now", "time", "later"}
_HEDGES = {"about", "around", "roughly", "approx"}
_RANGE_OR_RATE = r"/|\S ?- |[^\d\s] ?-\d"  # "1 week - 1 month" and "2/week" are no sums
_HOW = 'Write it as in "4 weeks", "10 days" or "1 month".'


@lru_cache(maxsize=1024)
def find_span(text: str, calendar: Calendar) -> Span | None:
    """The span that the text is, or None if it is something else, such as a date."""
    total, count, units = Span(), None, set[str]()
    for token in _tokens(text):
        unit = _UNITS.get(token.removesuffix("s"))
        if token[-1].isdigit() and count is None:
            count = float(token)
        elif token in _NUMBER_WORDS and (count is None or (count >= 20 and count % 10 == 0)):
            count = (count or 0) + _NUMBER_WORDS[token]
        elif unit and (count is not None or not (units or token.endswith("s") or len(token) < 3)):
            if token.removesuffix("s") in units:
                return None
            if token.startswith("tenday") and calendar.week == 10:
                unit = Span(weeks=1)
            part = unit.times(_whole(1 if count is None else count))
            total = Span(*(a + b for a, b in zip(total, part, strict=True)))
            count, units = None, units | {token.removesuffix("s")}
        else:
            return None
    return total if units and count is None else None


def is_unit(word: str) -> bool:
    return word.removesuffix("s") in _UNITS


def _tokens(text: str) -> list[str]:
    typed = re.sub(r"\bten-?day", "tenday", fold(text))
    if re.search(r"(?<![^\W\d])d\d+ ?(day|week|tenday|month|year)", typed):
        raise DateError('a span can\'t be dice. Roll them, and write it as in "4 weeks".')
    if re.search(_RANGE_OR_RATE, typed):
        return []
    words = re.findall(r"-?\d*\.?\d+|[^\W\d_]+", re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed))
    return [_ADVERBS.get(word, word) for word in words if word not in _FILLERS | _HEDGES]


def _whole(count: float) -> int:
    if count < 0:
        raise DateError("a span can't be negative.")
    if count > MAX_COUNT:
        raise DateError(f"it is past the limit of {MAX_COUNT:,} in a span.")
    if count != int(count):
        raise DateError('use whole numbers, as in "2 weeks 3 days".')
    return int(count)


def read_span(text: str, calendar: Calendar) -> Span:
    span = find_span(text, calendar)
    if span is None:
        cause = f"{text.strip()} what?" if text.strip().isdigit() else "that is not a span."
        raise DateError(f"{cause} {_HOW}")
    return span


@lru_cache(maxsize=4096)
def add_span(calendar: Calendar, day: Day, span: Span, day_of_month: int = 0) -> Day:
    """Years and months clamp to the month's end, weeks skip festivals, and days skip nothing.

    `day_of_month` is the day to aim for, when `day` was itself clamped.
    """
    if span.years or span.months:
        day = _add_months(calendar, day, span, day_of_month)
    if span.weeks:
        day = calendar.week_day_at(calendar.week_day_index(day) + span.weeks * calendar.week)
    return day + span.days


def _add_months(calendar: Calendar, day: Day, span: Span, day_of_month: int) -> Day:
    date = calendar.date(day)
    target = date._replace(year=add_years(date.year, span.years, calendar.year_zero))
    days = calendar.days_of(target.year, target.month)
    if span.months or not days:
        on_festival = calendar.months[date.month].festival
        days = calendar.month_at(calendar.month_index(target) + span.months)
        while len(days) > 1 and not calendar.in_week(days[-1]):  # a leap festival ends it
            days = days[:-1]
        if on_festival:
            return days[-1]
    return days[min(max(date.day, day_of_month), len(days)) - 1]


@lru_cache(maxsize=4096)
def span_between(calendar: Calendar, start: Day, end: Day) -> Span:
    """Adding it to `start` gives `end`. In weeks, unless festivals would make those mislead."""
    weeks = (calendar.week_day_index(end) - calendar.week_day_index(start)) // calendar.week
    days = end - add_span(calendar, start, Span(weeks=weeks))
    stepped_over = end - start - weeks * calendar.week - days
    if days >= calendar.week or stepped_over > weeks:
        return Span(days=end - start)
    return Span(weeks=weeks, days=days)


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
