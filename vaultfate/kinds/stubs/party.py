"""What the party has had to do with a stub's story, in the GM's own words."""

from collections.abc import Iterator

from vaultfate.calendars.calendar import DateError, Day
from vaultfate.calendars.dates import read_date
from vaultfate.game.stubs import Stub
from vaultfate.history.chronicle import PARTY
from vaultfate.history.recorder import Recorder

_REMEMBERED = 30  # days


def last_deed(recorder: Recorder, stub: Stub) -> str:
    return ""


def last_doing(recorder: Recorder, day: Day) -> str:
    """How they are spending their time, or lately were."""
    for text in _chronicle_from_the_end(recorder):
        if line := PARTY.read(text.partition(": ")[2].rstrip()):
            try:
                until = read_date(line.fields["until"], recorder.world.calendar)
            except DateError:
                continue
            return line.fields["doing"] if day - until <= _REMEMBERED else ""
    return ""


def _chronicle_from_the_end(recorder: Recorder) -> Iterator[str]:
    path = recorder.chronicle_path
    for added in reversed(recorder.plan[path].lines.values()):
        yield from reversed(added)
    yield from reversed(recorder.note_so_far(path).body.split("\n"))
