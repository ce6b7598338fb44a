"""Clocks: each plays one of the GM's own rules, on numbers of its own."""

from collections.abc import Container, Iterable, Iterator, Sequence

from vaultfate.core.effects import Cause, Effect, carry_out
from vaultfate.core.players import open_new
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ASLEEP, Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.clocks.turns import (
    Clock,
    Interrupt,
    InTurn,
    Stop,
    Turn,
    TurnPart,
    within_reach,
)


class Ticked(Event):
    clock: Clock  # as its turn leaves it
    parts: tuple[TurnPart, ...]
    stubs: tuple[Stub, ...]  # one for each MakeStub among the parts
    onward: tuple[Effect, ...]

    def changes(self, world: World) -> Iterable[Piece]:
        return self.clock, *self.stubs

    @property
    def pauses(self) -> bool:
        return Interrupt() in self.parts

    def outcomes(self) -> list[str]:
        return ["ends"] * (self.clock.state == "closed")


def reconcile(world: World) -> Iterator[Event]:
    return open_new(world, Clock)


def next_dawn(world: World, after: Day) -> Day | None:
    return min((clock.next_roll(world, after) for clock in playing(world)), default=None)


def playing(world: World) -> list[Clock]:
    """Those that are open, and those that the GM has brought along for this jump."""
    along = (world.find(Clock, path) for path in world.timeline.playing)
    brought = [c for c in along if c and c.state in ASLEEP and not c.rule.fault(c.numbers)]
    clocks = world.open(Clock)
    return sorted(clocks + brought, key=lambda clock: clock.path) if brought else clocks


def play(world: World, day: Day) -> Iterator[Event]:
    for clock in playing(world):
        if clock.next_roll(world, day - 1) == day:
            turn = Turn(clock.numbers, clock.state, world.dice(day, clock.path, "rule"))
            turn.roll(clock.rule)
            if turn.numbers != clock.numbers and clock.rule.roll.names:
                turn.stall(clock.rule.fault(turn.numbers))
            stubs, now = turn.stubs(world, day, clock.path), clock.after(turn).rolled_on(world, day)
            yield Ticked(day, clock.path, now, tuple(turn.parts), stubs, tuple(turn.onward))


def react(
    world: World, day: Day, events: Sequence[Event], leave: Container[str]
) -> Iterator[Event]:
    """What the rules that played set off in other notes waits until every piece has rolled."""
    for event in [event for event in events if isinstance(event, Ticked) and event.onward]:
        dice = world.dice(day, event.path, "onward")
        yield from carry_out(world, day, Cause("Rule", event.path), event.onward, dice)


def idle_clocks(world: World) -> list[Clock]:
    """Those that never end, and that neither touch another piece nor are touched."""
    from vaultfate.play.pieces.triggers.rules import waiting_triggers

    triggers = list(waiting_triggers(world))
    written = [(path, effect) for path, trigger in triggers for effect in trigger.effects]
    written += [(c.path, e) for c in world.live(Clock) for e in within_reach(c.rule.effects())]
    written += [
        (path, e) for path, first in written for e in within_reach([first.unwrapped("")[1]])
    ]
    involved = {each for path, trigger in triggers for each in (path, trigger.subject)}
    for path, effect in written:
        if isinstance(effect, Stop) or not isinstance(effect, InTurn):
            involved |= {path, effect.unwrapped(path)[0]}
    return [clock for clock in world.open(Clock) if clock.path not in involved]
