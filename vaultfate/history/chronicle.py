"""The chronicle: its own kinds of line, and reading back its end for the dashboard."""

from vaultfate.calendars.calendar import Calendar, DateError
from vaultfate.calendars.dates import read_date
from vaultfate.history.lines import LineKind
from vaultfate.notes.layout import CHRONICLE
from vaultfate.notes.logs import log_entries
from vaultfate.notes.note import Note

ABOUT = LineKind("about", "{note:.+?} · {line}")
PARTY = LineKind("party", "The party, until {until:date}: {doing}")
CORRECTED = LineKind("corrected", "The date was corrected from {was:date}, with no rolls.")
SKIPPED = LineKind("skipped", "Skipped on the way to {until:date}: it couldn't be read.")


def entries_after(chronicle: Note, calendar: Calendar, since: str) -> list[tuple[str, str]]:
    """Empty if `since` is no date. Entries whose date the GM has reworded are passed over."""

    def day_of(date: str) -> int | None:
        try:
            return read_date(date, calendar)
        except DateError:
            return None

    start = day_of(since)
    if start is None:
        return []
    recent = []
    for date, text in reversed(log_entries(chronicle, CHRONICLE)):
        day = day_of(date)
        if day is not None and day <= start:
            break
        if day is not None:
            recent.append((date, text))
    return recent[::-1]
