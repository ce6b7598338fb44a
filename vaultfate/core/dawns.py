"""The dawn loop: the one engine behind advance, dry run, forecast and watch."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Protocol, TypeAlias

from vaultfate.core.events import Event, enact
from vaultfate.core.timeline import Picked
from vaultfate.core.triggers import reactions
from vaultfate.core.world import Picks, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.boards import rules as boards
from vaultfate.play.pieces.clocks import play as clocks
from vaultfate.play.pieces.conflicts import rules as conflicts
from vaultfate.play.pieces.quests import rules as quests
from vaultfate.play.pieces.rumours import rules as rumours
from vaultfate.play.pieces.threads import rules as threads


class Mechanic(Protocol):
    def reconcile(self, world: World) -> Iterator[Event]:
        """What the GM's own edits call for, with no time passing."""

    def next_dawn(self, world: World, after: Day) -> Day | None:
        """The first dawn on which `play` might do anything."""

    def play(self, world: World, day: Day) -> Iterator[Event]:
        """Play one dawn. Each event is applied as it is yielded."""


MECHANICS: list[Mechanic] = [threads, quests, conflicts, clocks, boards]
"""In their order within a dawn. Boards follow quests, so no job is gone the day it appears."""

Ask: TypeAlias = Callable[[World, Day], Picks]


class Played(NamedTuple):
    events: list[Event]
    reached: Day
    picks: Picks  # those still waiting for a check day


def reconcile(world: World, leave: Container[str] = ()) -> list[Event]:
    """`leave` holds the paths of notes that must stay as they are."""
    world = world.fork()
    happening = (each(world) for each in (*(m.reconcile for m in MECHANICS), rumours.reconcile))
    wanted = (event for event in chain.from_iterable(happening) if event.path not in leave)
    return with_reactions(wanted, world, world.played, leave)


def with_reactions(
    happening: Iterable[Event], world: World, day: Day, leave: Container[str] = ()
) -> list[Event]:
    """Apply some events to the world, and then all that they set off."""
    events: list[Event] = []
    for event in chain(happening, reactions.react(world, day, events, leave)):
        enact(event, world)
        events.append(event)
    return events


def play_until(
    world: World, end: Day, *, pause: bool, picks: Picks | None = None, ask: Ask | None = None
) -> Played:
    """Play each dawn after the last one played, up to and including `end`."""
    world, day = world.fork(), world.played
    events: list[Event] = []
    if picks is not None:
        enact(Picked(day, world.path, picks), world)
    # Any event may wake any piece, so what is due is asked afresh after each dawn.
    while (day := _next_dawn(world, day)) <= end:
        if ask and world.is_check_day(day):
            enact(Picked(day, world.path, ask(world, day)), world)
        dawn = with_reactions(
            chain.from_iterable(m.play(world, day) for m in MECHANICS), world, day
        )
        if world.picks and world.is_check_day(day):
            enact(Picked(day, world.path, {}), world)
        events += dawn
        if pause and any(event.pauses for event in dawn):
            return Played(events, day, world.picks)
    return Played(events, end, world.picks)


def _next_dawn(world: World, after: Day) -> Day:
    due = (*(m.next_dawn(world, after) for m in MECHANICS), reactions.next_dawn(world, after))
    return min(day for day in due if day is not None)
