"""Clocks: each plays one of the GM's own rules, on numbers of its own."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vaultfate.calendars.cadence import Cadence
from vaultfate.calendars.calendar import Day
from vaultfate.dice.expressions import DiceError, Roll, with_numbers
from vaultfate.dice.keyed import Dice
from vaultfate.game.events import Opened
from vaultfate.game.rules import MAX_NUMBER, Change, Deed, MakeStub, RollRule, Rule, Say, Stop
from vaultfate.game.world import Event, World


class Clock(NamedTuple):
    """A rule that plays by itself is a clock too, with the rule's own path."""

    path: str
    title: str
    rule: Rule
    numbers: Mapping[str, int]
    cadence: Cadence
    state: str = "open"
    opened: bool = True


class Rolled(NamedTuple):
    rule: Rule
    numbers: Mapping[str, int]  # as they stood for this roll
    roll: Roll


class Changed(NamedTuple):
    name: str
    before: int
    after: int
    faces: tuple[int, ...]


class Stalled(NamedTuple):
    """The rule has led the numbers to where it can't be rolled, so the clock pauses."""

    reason: str


Step = Rolled | Changed | Say | MakeStub | Stop | Stalled


class Ticked(NamedTuple):
    day: Day
    path: str
    before: Clock
    clock: Clock
    steps: tuple[Step, ...]


def reconcile(world: World) -> Iterator[Event]:
    for clock in world.live(Clock):
        if not clock.opened:
            yield Opened(world.played, clock.path, clock.title)


def next_dawn(world: World, after: Day) -> Day | None:
    due = (clock.cadence.next_after(world.calendar, after) for clock in world.open(Clock))
    return min(due, default=None)


def play(world: World, day: Day) -> Iterator[Event]:
    for before in world.open(Clock):
        if before.cadence.next_after(world.calendar, day - 1) != day:
            continue
        turn = _Turn(dict(before.numbers), world.dice(day, before.path, "rule"))
        turn.roll(before.rule)
        if turn.numbers != before.numbers and before.rule.roll.names:
            turn.stall(before.rule.fault(turn.numbers))
        cadence = before.cadence.played_on(world.calendar, day)
        clock = before._replace(numbers=turn.numbers, cadence=cadence, state=turn.state)
        world.put(clock)
        yield Ticked(day, clock.path, before, clock, tuple(turn.steps))


class _Turn:
    """One play of a rule, with whatever other rules that rolls."""

    def __init__(self, numbers: dict[str, int], dice: Dice) -> None:
        self.numbers = numbers
        self.dice = dice
        self.state = "open"
        self.steps: list[Step] = []

    def roll(self, rule: Rule) -> None:
        armed = [threshold for threshold in rule.thresholds if threshold.is_armed(self.numbers)]
        if self.state == "closed":  # a rule rolled twice in a turn doesn't end the clock twice
            armed = [threshold for threshold in armed if not threshold.holds(self.numbers)]
        roll = rule.roll.roll(self.dice, self.numbers)
        self.steps.append(Rolled(rule, dict(self.numbers), roll))
        if row := rule.row_for(roll.total):
            self.do(row.deeds)
        while crossed := [threshold for threshold in armed if threshold.holds(self.numbers)]:
            armed = [threshold for threshold in armed if not threshold.holds(self.numbers)]
            for threshold in crossed:
                self.do(threshold.deeds)

    def do(self, deeds: tuple[Deed, ...]) -> None:
        for deed in deeds:
            if isinstance(deed, Change):
                self.change(deed)
            elif isinstance(deed, RollRule):
                if not self.stall(deed.rule.fault(self.numbers)):
                    self.roll(deed.rule)
            elif isinstance(deed, Stop):
                self.stop()
            elif "{" in deed.text:
                self.steps.append(deed._replace(text=with_numbers(deed.text, self.numbers)))
            else:
                self.steps.append(deed)

    def stop(self) -> None:
        if self.state != "closed":
            self.state = "closed"
            self.steps.append(Stop())

    def change(self, change: Change) -> None:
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
        self.steps.append(Changed(change.name, before, after, roll.faces))

    def stall(self, reason: str) -> bool:
        if reason and self.state == "open":
            self.state = "paused"
            self.steps.append(Stalled(reason))
        return bool(reason)
