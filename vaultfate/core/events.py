"""Events, and the one function that says what an event does to the world."""

from collections.abc import Iterable
from functools import singledispatch

from vaultfate.core.records import Record
from vaultfate.core.world import Piece, World
from vaultfate.ground.calendars.calendar import Day


class Event(Record):
    """Something that happened to the piece at `path`: by a die, a command or a GM's edit."""

    day: Day
    path: str

    def outcomes(self) -> Iterable[str]:
        """What a forecast counts this as."""
        return ()

    def happenings(self) -> Iterable[str]:
        """The words after a trigger's When that this answers to."""
        return ()

    @property
    def pauses(self) -> bool:
        """Whether a jump stops after this dawn, for the GM to look."""
        return False


@singledispatch
def apply(event: Event, world: World) -> Iterable[Piece]:
    """The pieces that an event changes, as it leaves them. Each rules file adds its cases."""
    return ()


def enact(event: Event, world: World) -> None:
    """The one place where a world changes once it has been read."""
    world.change(*apply(event, world))


class Opened(Event):
    """We met a note for the first time. It plays from the next dawn."""

    def happenings(self) -> Iterable[str]:
        return ("starts",)


@apply.register
def _opened(event: Opened, world: World) -> Iterable[Piece]:
    return [world.player(event.path).checked_on(event.day)]
