"""Writing down that a conflict or a clock has had its turn."""

from vaultfate.calendars.cadence import Cadence
from vaultfate.writing.scribe import Scribe


def record_cadence(path: str, before: Cadence, after: Cadence, scribe: Scribe) -> None:
    scribe.set(path, last_check=scribe.date(after.last))
    if after.day_of_month != before.day_of_month:
        scribe.set(path, day_of_month=after.day_of_month)
