"""Reading back the end of the chronicle, for the dashboard."""

from vaultfate.calendars.calendar import Calendar, DateError
from vaultfate.calendars.dates import read_date
from vaultfate.notes.layout import CHRONICLE
from vaultfate.notes.logs import log_entries
from vaultfate.notes.note import Note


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
