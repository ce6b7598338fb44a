"""A turn: one play of some effects on one note's numbers, with the rules that they roll."""

from collections.abc import Mapping

from vaultfate.core.effects.effects import (
    Adjust,
    Effect,
    Interrupt,
    MakeStub,
    RollRule,
    RollTable,
    Say,
    Stop,
)
from vaultfate.core.effects.rules import MAX_NUMBER, Rule, Threshold
from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.tables import RandomTable, roll_table
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.dice.expressions import DiceError, Roll
from vaultfate.ground.dice.keyed import Dice


class Rolled(Record):
    rule: Rule
    numbers: Mapping[str, int]  # as they stood for this roll
    roll: Roll


class Changed(Record):
    name: str
    before: int
    after: int
    faces: tuple[int, ...]


class Stalled(Record):
    """The rule has led the numbers to where it can't be rolled, so the clock pauses."""

    reason: str


class TableRolled(Record):
    table: RandomTable
    words: str


TurnPart = Rolled | TableRolled | Changed | Say | MakeStub | Stop | Interrupt | Stalled


class Turn:
    def __init__(self, numbers: Mapping[str, int], state: str, dice: Dice) -> None:
        self.numbers = dict(numbers)
        self.state = state
        self.dice = dice
        self.parts: list[TurnPart] = []
        self.onward: list[Effect] = []  # for other notes, or for later

    def roll(self, rule: Rule) -> None:
        armed = self._armed(rule)
        roll = rule.roll.roll(self.dice, self.numbers)
        self.parts.append(Rolled(rule, dict(self.numbers), roll))
        if row := rule.row_for(roll.total):
            self.do(*row.effects)
        self._cross(armed)

    def push(self, rule: Rule, effect: Effect) -> None:
        """An effect from outside crosses the rule's thresholds as one of its own rows would."""
        armed = self._armed(rule)
        self.do(effect)
        self._cross(armed)

    def do(self, *effects: Effect) -> None:
        for effect in effects:
            match effect:
                case Adjust():
                    self._adjust(effect)
                case RollRule(rule):
                    self.numbers = {**rule.defaults, **self.numbers}
                    if not self.stall(rule.fault(self.numbers)):
                        self.roll(rule)
                case RollTable(table):
                    self.parts.append(TableRolled(table, roll_table(table, self.dice)))
                case Stop() if self.state != "closed":
                    self.state = "closed"
                    self.parts.append(effect)
                case Stop():
                    pass
                case Say(text) | MakeStub(text):
                    self.parts.append(effect.with_numbers(self.numbers) if "{" in text else effect)
                case Interrupt():
                    self.parts.append(effect)
                case _:
                    self.onward.append(effect)

    def stall(self, reason: str) -> bool:
        if (
            reason
            and self.state != "closed"
            and not any(isinstance(p, Stalled) for p in self.parts)
        ):
            self.state = "paused"
            self.parts.append(Stalled(reason))
        return bool(reason)

    def stubs(self, world: World, day: Day, path: str) -> tuple[Stub, ...]:
        """One for each MakeStub among the parts."""
        stubs: list[Stub] = []
        for part in self.parts:
            if isinstance(part, MakeStub):
                beside = [stub.path for stub in stubs]
                stubs.append(new_stub(world, day, path, part.cause, beside=beside))
        return tuple(stubs)

    def _armed(self, rule: Rule) -> list[Threshold]:
        armed = [threshold for threshold in rule.thresholds if threshold.is_armed(self.numbers)]
        if self.state == "closed":  # a rule rolled twice in a turn doesn't end the clock twice
            return [threshold for threshold in armed if not threshold.holds(self.numbers)]
        return armed

    def _cross(self, armed: list[Threshold]) -> None:
        while crossed := [threshold for threshold in armed if threshold.holds(self.numbers)]:
            armed = [threshold for threshold in armed if not threshold.holds(self.numbers)]
            for threshold in crossed:
                self.do(*threshold.effects)

    def _adjust(self, change: Adjust) -> None:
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
