"""The dawn loop: the one engine behind advance, dry run, forecast and watch."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, TypeAlias

from vaultfate.calendars.calendar import Day
from vaultfate.game import boards, clocks, conflicts, quests, rumours, threads
from vaultfate.game.world import Event, Picks, World


class Mechanic(Protocol):
    def reconcile(self, world: World) -> Iterator[Event]:
        """What the GM's own edits call for, with no time passing."""

    def next_dawn(self, world: World, after: Day) -> Day | None:
        """The first dawn on which `play` might do anything."""

    def play(self, world: World, day: Day) -> Iterator[Event]:
        """Play one dawn, putting changed pieces back into the world."""


MECHANICS: list[Mechanic] = [threads, quests, conflicts, clocks, boards, rumours]
"""In their order within a dawn. Boards follow quests, so no job is gone the day it appears."""

Ask: TypeAlias = Callable[[World, Day], Picks]


class Played(NamedTuple):
    events: list[Event]
    reached: Day
    picks: Picks  # those still waiting for a check day


def reconcile(world: World) -> list[Event]:
    world = world.fork()
    return [event for mechanic in MECHANICS for event in mechanic.reconcile(world)]


def play_until(world: World, end: Day, *, pause: bool, ask: Ask | None = None) -> Played:
    """Play each dawn after the last one played, up to and including `end`."""
    world = world.fork()
    events: list[Event] = []
    due = [mechanic.next_dawn(world, world.played) for mechanic in MECHANICS]
    while (day := min(dawn for dawn in due if dawn is not None)) <= end:
        if ask and world.next_check_day(day - 1) == day:
            world.picks = ask(world, day)
        dawn: list[Event] = []
        for index, mechanic in enumerate(MECHANICS):
            if due[index] == day:
                dawn += mechanic.play(world, day)
                due[index] = mechanic.next_dawn(world, day)
        events += dawn
        if pause and any(isinstance(event, threads.Twisted) for event in dawn):
            return Played(events, day, world.picks)
    return Played(events, end, world.picks)
