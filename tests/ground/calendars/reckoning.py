"""Dates in and out as text, so that tests read as a GM would type them."""

from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.calendars.spans import add_span, read_span

HARPTOS, GREGORIAN = PRESETS["harptos"], PRESETS["gregorian"]
TODAY = "1491-Tarsakh-21"


def date(typed, calendar=HARPTOS, today=TODAY):
    return calendar.format(read_date(typed, calendar, read_date(today, calendar)))


def deadline(typed, calendar=HARPTOS, today=TODAY):
    read = read_deadline(typed, calendar, read_date(today, calendar))
    return read and read.format(calendar)


def plus(start, span, calendar=HARPTOS):
    day = add_span(calendar, read_date(start, calendar), read_span(span, calendar))
    return calendar.format(day)
