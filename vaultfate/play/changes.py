"""Where the party is, and what has become of people, as lines of the Chronicle.

We never write in a person's note. So these lines are the only record, and to delete one takes
it back.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from vaultfate.core.lines import LineKind
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.outline import blank_comments

DIED = LineKind("died", "**Died.**", tone="notable")
RETURNED = LineKind("returned", "**Returned.**", tone="notable")
MOVED = LineKind("moved", "**Moved** to {place:link}.")
EXPOSED = LineKind("exposed", "**Exposed:** the party knows their secret.")
LEFT = LineKind("left", "The party left {place:link}.")
REACHED = LineKind("reached", "The party reached {place:link}.")
WRAPPED = LineKind("wrapped", "Game night", "?: {place:link}", ".", "? {did}", verb="Wrap")
BEREFT = LineKind("bereft", "{who:link} is dead. Go on, or close it?", tone="notable")
GOES_ON = LineKind("goes on", "{who:link} is dead, and this goes on.")
LINES = (DIED, RETURNED, MOVED, EXPOSED, LEFT, REACHED, WRAPPED, BEREFT, GOES_ON)

# By their words, so that a linter's bullets and emphasis make no difference.
_LINE = (
    r"(?im)^[ \t]*[-*+] (?P<date>[^:\n]{1,80}): +(?:(?P<who>\[[^·\n]+) · )?"
    r"(?:(?(who)[*_]{2}|(?!))(?P<befell>died|returned|moved|exposed)[.:]?[*_]{2}"
    r"|(?(who)(?!))(?:the party (?P<went>left|reached) |game night: )(?=\[))(?P<rest>.*)"
)


class Change(NamedTuple):
    day: Day
    what: str  # the name of its kind of line
    who: str = ""  # nobody, for the party
    place: str = ""  # for a game night, its write-up


class Party(NamedTuple):
    path: str  # the world note's
    at: str = ""  # as typed there
    asked: tuple[tuple[str, str], ...] = ()  # pieces whose people have died, and who
    changes: tuple[Change, ...] = ()  # since the notes were read
    state: str = "open"


def party_of(world: World) -> Party:
    return world.find(Party, world.path) or Party(world.path)


def changes_in(chronicle: str, calendar: Calendar) -> Iterator[Change]:
    """Their people and places are links, as typed."""
    for found in re.finditer(_LINE, blank_comments(chronicle)):
        what = (found["befell"] or found["went"] or WRAPPED.name).lower()
        place = LINK.search(found["rest"])
        with suppress(DateError):
            day = read_date(found["date"].strip("*_"), calendar)
            yield Change(day, what, found["who"] or "", place[0] if place else "")
