"""The dawn loop: the one engine behind advance, dry run, forecast and watch."""

from collections.abc import Callable, Container, Iterable
from itertools import chain
from typing import TypeAlias

from vaultfate.core.records import Record
from vaultfate.core.timeline import Picked
from vaultfate.core.world import Event, Picks, World, enact
from vaultfate.ground.calendars.calendar import Day

Ask: TypeAlias = Callable[[World, Day], Picks]


class Played(Record):
    events: list[Event]
    reached: Day
    picks: Picks  # those still waiting for a check day


def reconcile(world: World, leave: Container[str] = ()) -> list[Event]:
    """What the GM's own edits call for. `leave` holds the paths of notes to leave as they are."""
    world = world.fork()
    happening = (event for kind in world.kinds for event in kind.reconcile(world))
    return with_reactions((e for e in happening if e.path not in leave), world, world.played, leave)


def with_reactions(
    happening: Iterable[Event], world: World, day: Day, leave: Container[str] = ()
) -> list[Event]:
    """Apply some events to the world, and then all that they set off."""
    events: list[Event] = []
    reactions = (event for kind in world.kinds for event in kind.react(world, day, events, leave))
    for event in chain(happening, reactions):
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
        playing = (event for kind in world.kinds for event in kind.play(world, day))
        dawn = with_reactions(playing, world, day)
        if world.picks and world.is_check_day(day):
            enact(Picked(day, world.path, {}), world)
        events += dawn
        if pause and any(event.pauses for event in dawn):
            return Played(events, day, world.picks)
    return Played(events, end, world.picks)


def _next_dawn(world: World, after: Day) -> Day:
    due = (kind.next_dawn(world, after) for kind in world.kinds)
    return min([world.next_check_day(after), *(day for day in due if day is not None)])
