"""Where a brief starts, to the line: a day goes on after its brief is made."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.links import LINK
from vaultfate.play.story.brief.block import checksum
from vaultfate.play.story.chronicle.chronicle import Dated


class Since(NamedTuple):
    day: Day
    seen: tuple[int, ...] | None = None  # what an earlier brief covered of it, besides its dawn

    @property
    def rolled(self) -> Day:
        """The last dawn whose rolls the GM knows of."""
        return self.day - (self.seen is None)

    def unseen(self, entries: Iterable[Dated]) -> list[Dated]:
        seen, new = Counter(self.seen or ()), []
        for entry in entries:
            seen[fingerprint(entry)] -= 1
            if seen[fingerprint(entry)] < 0:
                new.append(entry)
        return new


def fingerprint(entry: Dated) -> int:
    """Blind to links, which a rename changes. Of lines that are then alike, the first is oldest."""
    return checksum(f"{entry.day} {LINK.sub('', entry.text)}")
