"""What the party has had to do with a stub's story, in the GM's own words."""

import re
from collections.abc import Iterator
from itertools import islice

from vaultfate.core.effects.lines import EFFECT
from vaultfate.core.log.recorder import Recorder
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.play.pieces.clocks.lines import STUB
from vaultfate.play.pieces.threads.lines import TWISTED
from vaultfate.play.story.chronicle.chronicle import PARTY, lines_from_the_end

_REMEMBERED = 30  # days
_MAX_LINES = 500  # of a log or the chronicle, from its end
_MADE_A_STUB = STUB.write().text.partition(":")[0]
_IF_THE_PARTY = re.compile(r"(?i)if\W+(.*\b(?:party|players|PCs)\b.*)")


def last_deed(recorder: Recorder, path: str) -> str:
    """Since the note's last stub: why the GM used `act`, or an If of theirs that came true."""
    for _, text in reversed(recorder.history(path)[-_MAX_LINES:]):
        if TWISTED.read(text) or _MADE_A_STUB in text:
            break
        line = EFFECT.read(text)
        if line and "target" not in line.fields:
            by, cause = line.fields["by"], line.fields.get("cause", "")
            if by == "Deed" and cause:
                return cause
            if by == "Trigger" and (found := _IF_THE_PARTY.match(cause)):
                return found[1]
    return ""


def last_doing(recorder: Recorder, day: Day) -> str:
    """How they are spending their time, or lately were."""
    for text in islice(_chronicle_from_the_end(recorder), _MAX_LINES):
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
    lines = lines_from_the_end(recorder.note_so_far(path).body)
    yield from (line for line in lines if line.startswith("- "))
