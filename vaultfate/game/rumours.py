"""Word spreads: a rumour falls due by itself, but only the GM tells it."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.events import Event, apply
from vaultfate.game.stubs import Stub
from vaultfate.game.world import Piece, World


class Rumour(NamedTuple):
    path: str  # of the note that carries it
    title: str
    text: str
    day: Day | None  # when it falls due; None for at once
    state: str = "open"  # settled, once told
    thread: str = ""  # the path of the thread whose deadline it may give away
    relative: bool = False  # counted from a day that the note doesn't keep

    def due(self, world: World) -> Day:
        if self.day is not None:
            return self.day
        happened = day_of_event(world, self.path)
        return world.today if happened is None else min(happened, world.today)


class RumourDated(Event):
    """Its delay is pinned to a date."""


class Told(Event):
    """The GM released it to the players."""


@apply.register
def _dated(event: RumourDated, world: World) -> Iterator[Piece]:
    yield world.get(Rumour, event.path)._replace(relative=False)


@apply.register
def _told(event: Told, world: World) -> Iterator[Piece]:
    yield world.get(Rumour, event.path)._replace(state="settled", day=None, relative=False)


def day_of_event(world: World, path: str) -> Day | None:
    """The day that a delay counts from, if the note keeps one that will never move."""
    if stub := world.find(Stub, path):
        return stub.day
    player = world.players().get(path)
    return player.ended_on if player else None


def due_rumours(world: World) -> list[Rumour]:
    due = (rumour for rumour in world.open(Rumour) if rumour.due(world) <= world.today)
    return sorted(due, key=lambda rumour: rumour.due(world))


def reconcile(world: World) -> Iterator[Event]:
    for rumour in world.open(Rumour):
        if rumour.relative:
            yield RumourDated(world.played, rumour.path)
