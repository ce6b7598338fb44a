"""Word spreads: a rumour falls due by itself, but only the GM tells it."""

from collections.abc import Iterator

from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED, Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.threads.rules import Thread


class Rumour(Record):
    """The next that a note has to tell."""

    path: str  # of the note that carries it
    text: str  # as typed; empty once all are told
    day: Day | None  # when it falls due; None for at once
    state: str = "open"  # held, while it must not be told; settled, once all are
    thread: str = ""  # the path of the thread whose deadline it may give away
    relative: bool = False  # counted from a day that the note doesn't keep
    where: tuple[str, ...] = ()  # the places, as typed, in which it may be heard
    later: tuple[str, ...] = ()  # the rest of its list
    heard: tuple[str, ...] = ()  # those that were told, in the order in which they were
    told_by_hand: bool = False  # and nothing records the words yet

    def due(self, world: World) -> Day:
        if self.day is not None:
            return self.day
        happened = day_of_event(world, self.path)
        return world.today if happened is None else min(happened, world.today)


class RumourDated(Event):
    """Its delay is pinned to a date."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Rumour, self.path)._replace(relative=False)


class TakenAsTold(Event):
    """The GM marked it as told, so its words are kept, to know new ones by."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Rumour, self.path)._replace(told_by_hand=False)


class Told(Event):
    """The GM released it to the players."""

    def changes(self, world: World) -> Iterator[Piece]:
        rumour = world.get(Rumour, self.path)
        rumour = rumour._replace(heard=(*rumour.heard, rumour.text), told_by_hand=False)
        if rumour.later:
            yield rumour._replace(text=rumour.later[0], later=rumour.later[1:])
        else:
            yield rumour._replace(text="", state="settled", day=None, relative=False)


def day_of_event(world: World, path: str) -> Day | None:
    """The day that a delay counts from, if the note keeps one that will never move."""
    if stub := world.find(Stub, path):
        return stub.day
    player = world.players().get(path)
    return player.ended_on if player else None


def thread_that_shows(world: World, rumour: Rumour) -> Thread | None:
    """The thread whose deadline or hint may go out with it."""
    thread = world.find(Thread, rumour.thread)
    over = not thread or thread.state in ENDED or thread.last_day < world.today
    return None if over else thread


def due_rumours(world: World) -> list[Rumour]:
    dormant = {path for path, piece in world.live_players().items() if piece.state == "dormant"}
    due = (r for r in world.open(Rumour) if r.due(world) <= world.today and r.path not in dormant)
    return sorted(due, key=lambda rumour: rumour.due(world))


def reconcile(world: World) -> Iterator[Event]:
    for rumour in world.every(Rumour):
        if rumour.told_by_hand:
            yield TakenAsTold(world.played, rumour.path)
        if rumour.relative:
            yield RumourDated(world.played, rumour.path)
