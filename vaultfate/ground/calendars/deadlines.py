"""Deadlines: a date, a window of dates, a span that becomes either, or none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import NotADate, TypedDate, parse_date, resolve, written_day
from vaultfate.ground.calendars.spans import Span, add_span, find_span, fold, refuse_overlong

_End: TypeAlias = Span | TypedDate

_NO_DEADLINE = {"", "-", "none", "null", "nil", "never", "no", "n/a", "na", "no deadline", "false"}
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)|\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_REMARK = rf"(?<=[^\s\[(])(?:\s*(?:{_BRACKETED}))+\s*$"
# Windows that say their month, year or unit only once.
_TH = "(?:st|nd|rd|th)?"
_TO = "(?:-| - | ?to ?)"
_NAME_FIRST = rf"(.+ |.+-(?=\d+ to ))(\d+){_TH}{_TO}(\d+){_TH}((?:,? -?\d+.*)?)"
_NUMBERS_FIRST = rf"(\d+){_TH}{_TO}(\d++)(.+)|([a-z]+)(?:-| to )([a-z]+)( .+)"
_BETWEEN_ENDS = r" (?:to|until|through|-) | ?\.\.+ ?"


class Deadline(NamedTuple):
    first: Day
    last: Day  # the last playable day
    remark: str = ""
    relative: bool = False  # typed as a span or with no year, so it must be written back

    def format(self, calendar: Calendar) -> str:
        dates = " to ".join(calendar.format(day) for day in sorted({self.first, self.last}))
        return f"{dates} {self.remark}".strip()


@lru_cache(maxsize=4096)
def read_deadline(text: str, calendar: Calendar, now: Day) -> Deadline | None:
    refuse_overlong(text)
    found = re.search(_REMARK, text) if text.rstrip().endswith((")", "]")) else None
    text, remark = (text[: found.start()], found[0].strip()) if found else (text, "")
    if written := _written_days(text, calendar):
        return Deadline(*written, remark)
    typed = fold(text)
    if typed.rstrip(".") in _NO_DEADLINE:
        return None
    if typed.isdigit():
        raise DateError(
            f'{typed} what? Write "{typed} week{"s" * (typed != "1")}", a date, or "none".'
        )
    ends = _ends(typed, calendar)
    relative = any(isinstance(end, Span) or end.year is None for end in ends)
    return Deadline(*_days(*ends, calendar, now), remark, relative)


def _written_days(text: str, calendar: Calendar) -> tuple[Day, Day] | None:
    if (day := written_day(text, calendar)) is not None:
        return day, day
    for cut in re.finditer(" to ", text):
        first, last = (written_day(end, calendar) for end in _either_side(cut))
        if first is not None and last is not None and first <= last:
            return first, last
    return None


def _ends(typed: str, calendar: Calendar) -> tuple[_End, _End]:
    """The first way of reading it that makes sense. If none does, the first telling slip."""
    if typed.startswith("between "):
        typed = typed.replace(" and ", " to ", 1)
    typed = re.sub(r"^(?:(?:in|within|from|between) |(?:today|now)? ?\+ ?)", "", typed)
    slips = []
    for first, last in _readings(typed):
        try:
            return _end(first, calendar), _end(last, calendar)
        except NotADate:
            continue
        except DateError as slip:
            slips.append(slip)
    # A hyphen mostly joins the parts of one date, so a cut there tells nothing if it fails.
    for first, last in map(_either_side, re.finditer("-", typed)):
        with suppress(DateError):
            return _end(first, calendar), _end(last, calendar)
    raise slips[0] if slips else NotADate(calendar, ', as a span such as "4 weeks", or "none"')


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    if window := re.fullmatch(_NAME_FIRST, typed):  # else "Kythorn 10-20" would be in the year 20
        month, first, last, year = window.groups()
        yield month + first + year, month + last + year
    yield typed, typed
    yield from map(_either_side, re.finditer(_BETWEEN_ENDS, typed))
    if window := re.fullmatch(_NUMBERS_FIRST, typed):
        first, last, shared = filter(None, window.groups())
        yield first + shared, last + shared


def _either_side(cut: re.Match[str]) -> tuple[str, str]:
    return cut.string[: cut.start()], cut.string[cut.end() :]


def _end(typed: str, calendar: Calendar) -> _End:
    try:
        return parse_date(typed, calendar)
    except DateError:
        span = find_span(typed, calendar)
        if span is None:
            raise
    if not any(span):
        raise DateError("a deadline needs at least one day.")
    return span


def _days(first: _End, last: _End, calendar: Calendar, now: Day) -> tuple[Day, Day]:
    def day_of(end: _End, near: Day, step: int = 1) -> Day:
        if isinstance(end, Span):
            return add_span(calendar, now, end) - 1
        return resolve(end, calendar, near, step)

    if isinstance(first, TypedDate) and first.year is None:
        end = day_of(last, now)
        start = day_of(first, end, step=-1)
    else:
        start = day_of(first, now)
        end = day_of(last, start)
    year_guessed = any(isinstance(one, TypedDate) and one.year is None for one in (first, last))
    if end < start or (year_guessed and _wraps_too_far(start, end, calendar)):
        raise DateError(
            "the window ends before it starts. Put the earlier date first, or give both years."
        )
    return start, end


def _wraps_too_far(start: Day, end: Day, calendar: Calendar) -> bool:
    """A window may run over the new year, but one that takes most of a year to is a slip."""
    half_a_year = sum(month.days for month in calendar.months) / 2
    return calendar.date(start)[1:] > calendar.date(end)[1:] and end - start > half_a_year
