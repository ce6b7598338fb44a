"""Word spreads: a rumour falls due by itself, but only the GM tells it."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.world import Event, World


class Rumour(NamedTuple):
    path: str  # of the note that carries it
    title: str
    text: str
    due: Day
    state: str = "open"  # settled, once told
    thread: str = ""  # the path of the thread whose deadline it may give away
    relative: bool = False  # counted from a day that the note doesn't keep


class RumourDated(NamedTuple):
    day: Day
    path: str
    rumour: Rumour


class Told(NamedTuple):
    day: Day
    path: str
    rumour: Rumour


def due_rumours(world: World) -> list[Rumour]:
    return sorted((r for r in world.open(Rumour) if r.due <= world.today), key=lambda r: r.due)


def reconcile(world: World) -> Iterator[Event]:
    for rumour in world.open(Rumour):
        if rumour.relative:
            yield RumourDated(world.played, rumour.path, rumour)


def next_dawn(world: World, after: Day) -> None:
    """No dawn does anything to a rumour."""


def play(world: World, day: Day) -> Iterator[Event]:
    return iter(())
