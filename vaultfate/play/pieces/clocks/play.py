"""Clocks: each plays one of the GM's own rules, on numbers of its own."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vaultfate.core.effects.effects import Effect, Interrupt
from vaultfate.core.effects.rules import Rule
from vaultfate.core.effects.turns import Turn, TurnPart
from vaultfate.core.events import Event, Opened, apply
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ASLEEP, Piece, World
from vaultfate.ground.calendars.cadence import Cadence
from vaultfate.ground.calendars.calendar import Day


class Clock(NamedTuple):
    """A rule that plays by itself is a clock too, with the rule's own path."""

    path: str
    title: str
    rule: Rule
    numbers: Mapping[str, int]
    cadence: Cadence
    state: str = "open"
    opened: bool = True

    @property
    def ended_on(self) -> None:
        """Its note doesn't say whether the dice stopped it or the GM did."""

    def checked_on(self, day: Day) -> "Clock":
        return self._replace(cadence=self.cadence._replace(last=day), opened=True)


class Ticked(Event):
    parts: tuple[TurnPart, ...]
    numbers: Mapping[str, int]
    state: str
    stubs: tuple[Stub, ...]  # one for each MakeStub among the parts
    onward: tuple[Effect, ...] = ()

    @property
    def pauses(self) -> bool:
        return Interrupt() in self.parts

    def outcomes(self) -> list[str]:
        return ["ends"] if self.state == "closed" else []


@apply.register
def _ticked(event: Ticked, world: World) -> Iterator[Piece]:
    clock = world.get(Clock, event.path)
    cadence = clock.cadence.played_on(world.calendar, event.day)
    yield clock._replace(numbers=event.numbers, cadence=cadence, state=event.state)
    yield from event.stubs


def reconcile(world: World) -> Iterator[Event]:
    for clock in world.awake(Clock):
        if not clock.opened:
            yield Opened(world.played, clock.path)


def next_dawn(world: World, after: Day) -> Day | None:
    due = (clock.cadence.next_after(world.calendar, after) for clock in playing(world))
    return min(due, default=None)


def playing(world: World) -> list[Clock]:
    """Those that are open, and those that the GM has brought along for this jump."""
    along = (world.find(Clock, path) for path in world.timeline.playing)
    brought = [c for c in along if c and c.state in ASLEEP and not c.rule.fault(c.numbers)]
    clocks = world.open(Clock)
    return sorted(clocks + brought, key=lambda clock: clock.path) if brought else clocks


def play(world: World, day: Day) -> Iterator[Event]:
    for clock in playing(world):
        if clock.cadence.next_after(world.calendar, day - 1) != day:
            continue
        turn = Turn(clock.numbers, clock.state, world.dice(day, clock.path, "rule"))
        turn.roll(clock.rule)
        if turn.numbers != clock.numbers and clock.rule.roll.names:
            turn.stall(clock.rule.fault(turn.numbers))
        parts, stubs = tuple(turn.parts), turn.stubs(world, day, clock.path)
        numbers = {name: turn.numbers[name] for name in clock.numbers}
        yield Ticked(day, clock.path, parts, numbers, turn.state, stubs, tuple(turn.onward))
