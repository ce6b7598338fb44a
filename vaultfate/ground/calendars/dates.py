"""Finding the day that a typed date means."""

import re
from functools import lru_cache

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.date_words import example
from vaultfate.ground.calendars.typed_dates import TypedDate, parse_date
from vaultfate.ground.calendars.years import add_years

MAX_YEAR = 9_999_999
_WRITTEN = re.compile(r"(-?[0-9]{1,7})-(.+)")


@lru_cache(maxsize=4096)
def read_date(text: str, calendar: Calendar, on_or_after: Day | None = None) -> Day:
    """A date with no year is its next occurrence, if there is a day to count from."""
    day = written_day(text, calendar)
    return resolve(parse_date(text, calendar), calendar, on_or_after) if day is None else day


def written_day(text: str, calendar: Calendar) -> Day | None:
    """A shortcut for a date spelt just as we write it, as nearly all in a vault are."""
    if calendar.style == "day count":
        return int(text[4:]) - 1 if re.fullmatch(r"Day [0-9]{1,9}", text) else None
    parts = _WRITTEN.fullmatch(text)
    if not parts:
        return None
    labels, (name, _, number) = _labels(calendar), parts[2].rpartition("-")
    try:
        if parts[2] in labels:
            day = _in_year(labels[parts[2]], int(parts[1]), calendar)
        else:
            day = _in_year(labels[name]._replace(day=int(number)), int(parts[1]), calendar)
    except (KeyError, ValueError):
        return None
    return day if calendar.format(day) == text else None


@lru_cache(maxsize=32)
def _labels(calendar: Calendar) -> dict[str, TypedDate]:
    labels = {}
    for index, month in enumerate(calendar.months):
        label = f"{index + 1:02}" if calendar.style == "numbers" else month.name
        labels[label] = TypedDate(None, index, 1)
        outside_weeks = (leap for leap in month.leap_days if not leap.in_week)
        labels |= {leap.name: TypedDate(None, index, 1, leap) for leap in outside_weeks}
    return labels


def resolve(typed: TypedDate, calendar: Calendar, near: Day | None, step: int = 1) -> Day:
    """With no year, the first fit from `near`: onward, or backward if `step` is -1."""
    if typed.year is not None:
        day = _in_year(typed, typed.year, calendar)
        if near is not None and 0 <= typed.year < 100 and calendar.date(near).year >= 200:
            full = calendar.format(day)
            raise DateError(f"is the year really {typed.year}? Write it in full, or as {full}.")
        return day
    if near is None:
        raise DateError(f"it needs a year, as in {example(calendar)}.")
    month = calendar.months[typed.month]
    rules = [leap.rule for leap in month.leap_days] + ([month.rule] if month.rule else [])
    error = DateError("there is no such day.")
    for years in range(max((rule.cycle for rule in rules), default=1) + 1):
        try:
            year = add_years(calendar.date(near).year, years * step, calendar.year_zero)
            day = _in_year(typed, year, calendar)
        except DateError as miss:
            error = miss
            continue
        if (day - near) * step >= 0:
            return day
    raise error


def _in_year(typed: TypedDate, year: int, calendar: Calendar) -> Day:
    if year == 0 and not calendar.year_zero:
        fix = 'unless the calendar\'s note has "year_zero: true"'
        raise DateError(f"there is no year 0. The year before 1 is -1, {fix}.")
    if abs(year) > MAX_YEAR:
        raise DateError(f"the year is past the limit of {MAX_YEAR:,}.")
    days = calendar.days_of(year, typed.month)
    name = (typed.leap_day or calendar.months[typed.month]).name
    if not days or (typed.leap_day and not typed.leap_day.rule.holds(year)):
        raise DateError(f"there is no {name} in {year}, which is not one of its leap years.")
    if typed.leap_day:
        return next(day for day in days if calendar.leap_day_on(day) == typed.leap_day)
    if not 1 <= typed.day <= len(days):
        that_year = f" in {year}" if calendar.months[typed.month].leap_days else ""
        raise DateError(f"{name} has {len(days)} day{'s' * (len(days) > 1)}{that_year}.")
    return days[typed.day - 1]
