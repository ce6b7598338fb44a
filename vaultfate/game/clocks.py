"""Clocks: each plays one of the GM's own rules, on numbers of its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from vaultfate.calendars.cadence import Cadence
from vaultfate.calendars.calendar import Day
from vaultfate.dice.expressions import DiceError, Roll
from vaultfate.dice.keyed import Dice
from vaultfate.game.events import Event, Opened, apply
from vaultfate.game.rules import MAX_NUMBER, Adjust, Deed, MakeStub, RollRule, Rule, Say, Stop
from vaultfate.game.stubs import Stub, new_stub
from vaultfate.game.world import Piece, World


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


@dataclass(frozen=True)
class Rolled:
    rule: Rule
    numbers: Mapping[str, int]  # as they stood for this roll
    roll: Roll


@dataclass(frozen=True)
class Changed:
    name: str
    before: int
    after: int
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Stalled:
    """The rule has led the numbers to where it can't be rolled, so the clock pauses."""

    reason: str


TurnPart = Rolled | Changed | Say | MakeStub | Stop | Stalled


@dataclass(frozen=True)
class Ticked(Event):
    parts: tuple[TurnPart, ...]
    numbers: Mapping[str, int]
    state: str
    stubs: tuple[Stub, ...]  # one for each MakeStub among the parts

    def outcomes(self) -> list[str]:
        return ["ends"] if self.state == "closed" else []


@apply.register
def _ticked(event: Ticked, world: World) -> Iterator[Piece]:
    clock = world.get(Clock, event.path)
    cadence = clock.cadence.played_on(world.calendar, event.day)
    yield clock._replace(numbers=event.numbers, cadence=cadence, state=event.state)
    yield from event.stubs


def reconcile(world: World) -> Iterator[Event]:
    for clock in world.live(Clock):
        if not clock.opened:
            yield Opened(world.played, clock.path)


def next_dawn(world: World, after: Day) -> Day | None:
    due = (clock.cadence.next_after(world.calendar, after) for clock in world.open(Clock))
    return min(due, default=None)


def play(world: World, day: Day) -> Iterator[Event]:
    for clock in world.open(Clock):
        if clock.cadence.next_after(world.calendar, day - 1) != day:
            continue
        turn = _Turn(dict(clock.numbers), world.dice(day, clock.path, "rule"))
        turn.roll(clock.rule)
        if turn.numbers != clock.numbers and clock.rule.roll.names:
            turn.stall(clock.rule.fault(turn.numbers))
        stubs: list[Stub] = []
        for part in turn.parts:
            if isinstance(part, MakeStub):
                beside = [stub.path for stub in stubs]
                stubs.append(new_stub(world, day, clock.path, part.cause, beside=beside))
        yield Ticked(day, clock.path, tuple(turn.parts), turn.numbers, turn.state, tuple(stubs))


class _Turn:
    """One play of a rule, with whatever other rules that rolls."""

    def __init__(self, numbers: dict[str, int], dice: Dice) -> None:
        self.numbers = numbers
        self.dice = dice
        self.state = "open"
        self.parts: list[TurnPart] = []

    def roll(self, rule: Rule) -> None:
        armed = [threshold for threshold in rule.thresholds if threshold.is_armed(self.numbers)]
        if self.state == "closed":  # a rule rolled twice in a turn doesn't end the clock twice
            armed = [threshold for threshold in armed if not threshold.holds(self.numbers)]
        roll = rule.roll.roll(self.dice, self.numbers)
        self.parts.append(Rolled(rule, dict(self.numbers), roll))
        if row := rule.row_for(roll.total):
            self.do(row.deeds)
        while crossed := [threshold for threshold in armed if threshold.holds(self.numbers)]:
            armed = [threshold for threshold in armed if not threshold.holds(self.numbers)]
            for threshold in crossed:
                self.do(threshold.deeds)

    def do(self, deeds: tuple[Deed, ...]) -> None:
        for deed in deeds:
            if isinstance(deed, Adjust):
                self.change(deed)
            elif isinstance(deed, RollRule):
                if not self.stall(deed.rule.fault(self.numbers)):
                    self.roll(deed.rule)
            elif isinstance(deed, Stop):
                self.stop()
            elif "{" in deed.text:
                self.parts.append(deed.with_numbers(self.numbers))
            else:
                self.parts.append(deed)

    def stop(self) -> None:
        if self.state != "closed":
            self.state = "closed"
            self.parts.append(Stop())

    def change(self, change: Adjust) -> None:
        try:
            change.amount.totals(self.numbers)
        except DiceError as error:
            dice = change.amount
            self.stall(f"{dice.text} is now {dice.spelled(self.numbers)}, and {error}")
            return
        roll = change.amount.roll(self.dice, self.numbers)
        before = self.numbers[change.name]
        after = roll.total + (before if change.how == "add" else 0)
        if abs(after) > MAX_NUMBER:
            self.stall(f"{change.name} would pass the limit of {MAX_NUMBER:,}.")
            return
        self.numbers[change.name] = after
        self.parts.append(Changed(change.name, before, after, roll.faces))

    def stall(self, reason: str) -> bool:
        if reason and self.state == "open":
            self.state = "paused"
            self.parts.append(Stalled(reason))
        return bool(reason)
