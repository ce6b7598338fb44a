"""The chronicle: its months, its own kinds of line, and reading back its end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.log.lines import LineKind
from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments

ABOUT = LineKind("about", "{note:.+?} · {line}")
PARTY = LineKind("party", "The party, until {until:date}: {doing}")
CORRECTED = LineKind("corrected", "The date was corrected from {was:date}, with no rolls.")
SKIPPED = LineKind("skipped", "Skipped on the way to {until:date}: it couldn't be read.")
CAST = " · *with* "
"""Ends a line, before links to those of its cast that its words leave out."""

_FORMAT_1 = "What happened"
_ENTRY = re.compile(r"[-*+] ([^:\n]{1,80}): (.*)")


class Dated(NamedTuple):
    day: Day
    text: str
    is_log_line: bool = False  # as format 1 copied them here, under one heading


def month_heading(calendar: Calendar, day: Day) -> str:
    year, month, _ = calendar.date(day)
    if calendar.style == "day count":
        days = calendar.days_of(year, month)
        return f"Days {days[0] + 1} to {days[-1] + 1}"
    return f"{calendar.months[month].name} {year}"


def entries_from(note: Note, calendar: Calendar, start: Day) -> list[Dated]:
    """Those on or after a day, by date. Months come in order, so earlier ones are never read."""
    entries: list[Dated] = []
    under_it: list[Dated] = []
    too_early = None
    for line in lines_from_the_end(blank_comments(note.body)):
        if line.startswith("#"):
            heading = line.lstrip("# ")
            entries += (each._replace(is_log_line=heading == _FORMAT_1) for each in under_it)
            under_it = []
            if too_early is not None and heading == month_heading(calendar, too_early):
                break
        elif (entry := dated(line, calendar)) and entry.day < start:
            too_early = entry.day
        elif entry:
            under_it.append(entry)
    in_order = reversed(entries + under_it)
    return sorted(in_order, key=lambda entry: entry.day)


def dated(line: str, calendar: Calendar) -> Dated | None:
    """None unless it is a list item that begins with a date."""
    found = _ENTRY.match(line)
    try:
        return found and Dated(read_date(found[1], calendar), found[2].strip())
    except DateError:
        return None


def lines_from_the_end(text: str) -> Iterator[str]:
    end = len(text)
    while end >= 0:
        start = text.rfind("\n", 0, end)
        yield text[start + 1 : end].rstrip()
        end = start
