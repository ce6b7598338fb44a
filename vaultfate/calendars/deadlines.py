"""Deadlines: a date, a window of dates, a span that becomes either, or none."""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.calendars.calendar import Calendar, DateError, Day
from vaultfate.calendars.dates import TypedDate, parse_date, resolve
from vaultfate.calendars.spans import Span, add_span, find_span
from vaultfate.calendars.spelling import fold

_NO_DEADLINE = {"", "-", "none", "null", "nil", "never", "no", "n/a", "na", "no deadline", "false"}
_REMARK = re.compile(r"(?<=[^\s\[(])\s*(\(.*\)|\[.*\])\s*$")
_WINDOW = re.compile(r"(?:from |between )?(.+?) ?(?: to | until | through | - |\.\.+) ?(.+)")
_BETWEEN = re.compile(r"between (.+?) and (.+)")
_NUMBERS_FIRST = re.compile(r"(\d+)(?:st|nd|rd|th)? ?(?:-|to) ?(\d+)(?:st|nd|rd|th)? ?([^\W\d].*)")
_NAME_FIRST = re.compile(r"([^\d-]+) (\d+) ?(?:-|to) ?(\d+)(,? -?\d+.*)?")
_TIGHT_WINDOW = re.compile(r"(\d+ \D+(?: \d+)?)-(\d+ \D.*)")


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
    fold(text)  # refuses overlong text before any pattern sees it
    # An epithet in the middle, as in "15 Hammer (Deepwinter) 1491 (dusk)", is no remark.
    remark = _REMARK.search(text, re.match(r"(.*\)[\s,-]*\d)?", text).end())  # type: ignore[union-attr]
    typed = fold(re.sub(r"(?<=\S)[–—](?=\S)", " to ", text[: remark.start() if remark else None]))
    if typed.rstrip(".") in _NO_DEADLINE:
        return None
    if typed.isdigit():
        raise DateError(f'{typed} what? Write "{typed} weeks", a date, or "none".')
    try:
        first, last = (_parse_end(end, calendar) for end in _ends(typed, calendar))
    except DateError:
        # Dashes may just as well be joining the parts of one date.
        if not re.search(r"\S[–—]\S+[–—]\S", text):
            raise
        return read_deadline(re.sub("[–—]", "-", text), calendar, now)
    relative = any(isinstance(end, Span) or end.year is None for end in (first, last))
    return Deadline(*_days(first, last, calendar, now), remark[1] if remark else "", relative)


def _ends(typed: str, calendar: Calendar) -> tuple[str, str]:
    if calendar.style == "day count" and (
        days := re.fullmatch(r"days? (\d+) ?(?:-|to) ?(\d+)", typed)
    ):
        return f"day {days[1]}", f"day {days[2]}"
    bare = re.sub(r"^(in|within|from) ", "", typed)
    if (window := _NUMBERS_FIRST.fullmatch(bare)) and not _is_date(bare, calendar):
        return f"{window[1]} {window[3]}", f"{window[2]} {window[3]}"
    if (window := _NAME_FIRST.fullmatch(bare)) and _is_date(f"{window[1]} {window[2]}", calendar):
        year = window[4] or ""
        return f"{window[1]} {window[2]}{year}", f"{window[1]} {window[3]}{year}"
    if _is_date(typed, calendar):
        return typed, typed
    window = _BETWEEN.fullmatch(typed) or _WINDOW.fullmatch(typed) or _TIGHT_WINDOW.fullmatch(bare)
    if not window:
        return typed, typed
    if find_span(window[1], calendar) is None and find_span(window[2], calendar):
        # "three to five weeks" names its unit once.
        with_unit = f"{window[1]} {window[2].split()[-1]}"
        if find_span(with_unit, calendar):
            return with_unit, window[2]
    # A month's own name may hold a "to", so try each place where the text could be cut.
    for cut in re.finditer(" to ", typed):
        if _is_date(typed[: cut.start()], calendar) and _is_date(typed[cut.end() :], calendar):
            return typed[: cut.start()], typed[cut.end() :]
    return window[1], window[2]


def _is_date(typed: str, calendar: Calendar) -> bool:
    try:
        parse_date(typed, calendar)
    except DateError:
        return False
    return True


def _parse_end(typed: str, calendar: Calendar) -> Span | TypedDate:
    if not _is_date(typed, calendar) and (span := find_span(typed, calendar)) is not None:
        if not any(span):
            raise DateError("a deadline needs at least one day.")
        return span
    try:
        return parse_date(typed, calendar)
    except DateError as error:
        if "not a date" in str(error):
            raise DateError(f'{str(error)[:-1]}, as a span such as "4 weeks", or "none".') from None
        raise


def _days(
    first: Span | TypedDate, last: Span | TypedDate, calendar: Calendar, now: Day
) -> tuple[Day, Day]:
    def day_of(end: Span | TypedDate, near: Day, step: int = 1) -> Day:
        if isinstance(end, Span):
            return add_span(calendar, now, end) - 1
        return resolve(end, calendar, near, step)

    if isinstance(first, TypedDate) and first.year is None:
        end = day_of(last, now)
        start = day_of(first, end, step=-1)
        backward = (
            isinstance(last, TypedDate) and first.month == last.month and first.day > last.day
        )
    else:
        start = day_of(first, now)
        end = day_of(last, start)
        backward = end < start
    if backward:
        raise DateError("the window ends before it starts. Put the earlier date first.")
    return start, end
