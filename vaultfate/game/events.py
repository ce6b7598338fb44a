"""Events that several mechanics share."""

from typing import NamedTuple

from vaultfate.calendars.calendar import Day


class Opened(NamedTuple):
    """We met a note for the first time. It plays from the next dawn."""

    day: Day
    path: str
    title: str
