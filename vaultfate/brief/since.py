"""Where an account starts, to the line: a day goes on after its brief is made."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from vaultfate.calendars.calendar import Day
from vaultfate.history.chronicle import Dated
from vaultfate.notes.links import LINK


class Since(NamedTuple):
    """The GM knows of this day's dawn, and of the lines from then on that were `seen`."""

    day: Day
    seen: tuple[int, ...] = ()

    def unseen(self, entries: Iterable[Dated]) -> list[Dated]:
        seen, new = Counter(self.seen), []
        for entry in entries:
            mark = fingerprint(entry)
            seen[mark] -= 1
            if seen[mark] < 0:
                new.append(entry)
        return new


def fingerprint(entry: Dated) -> int:
    """Blind to links, which a rename changes. Of lines that are then alike, the first is oldest."""
    return crc32(f"{entry.day} {LINK.sub('', entry.text)}".encode(errors="replace"))
