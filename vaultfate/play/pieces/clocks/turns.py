"""A rule of the GM's own, which is dice and a When/Do table, and one turn of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from vaultfate.core.effects import CannotApply, Caused, Effect, Occasion
from vaultfate.core.lines import BEGAN
from vaultfate.core.players import Recurring
from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.tables import RandomTable, roll_table
from vaultfate.core.world import Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.dice.expressions import Amount, DiceError, Expression, Roll, with_numbers
from vaultfate.ground.dice.keyed import Dice
from vaultfate.ground.problems import did_you_mean
from vaultfate.vault.fields import BadValue

MAX_NUMBER = 999_999_999


class InTurn(Effect):
    """An effect that a turn plays out, in one log line."""

    moves_a_clock = False

    def happen(self, at: Occasion) -> Iterator[Event]:
        clock = at.world.find(Clock, at.path)
        turn = Turn(clock.numbers if clock else {}, clock.state if clock else "open", at.dice)
        pieces: list[Piece] = []
        if clock and self.moves_a_clock:
            pieces.append(self._push(clock, turn))
        else:
            turn.do(self)
        at.onward.extend(turn.onward)
        pieces += turn.stubs(at.world, at.day, at.path)
        yield Pushed(at.day, at.path, at.cause, tuple(pieces), tuple(turn.parts))

    def _push(self, clock: "Clock", turn: "Turn") -> "Clock":
        if clock.state == "closed":
            raise CannotApply("is closed")
        if lack := self._lack(clock):
            raise CannotApply(f"has no number called {lack}")
        if isinstance(self, RollRule) and self.rule.path == clock.rule.path:
            turn.do(self)
        else:
            turn.push(clock.rule, self)
        turn.stall(clock.rule.fault(turn.numbers))
        return clock.after(turn)

    def check(self, path: str, world: World) -> None:
        if (clock := world.find(Clock, path)) and (lack := self._lack(clock)):
            has = f" It has: {', '.join(clock.numbers)}." * bool(clock.numbers)
            hint = did_you_mean(lack, clock.numbers) or has
            raise BadValue(f"needs {lack}, which is no number of {clock.title}.{hint}")

    def needs(self) -> set[str]:
        """The numbers that a clock must have for it."""
        return set()

    def _lack(self, clock: "Clock") -> str:
        return min(self.needs() - clock.numbers.keys(), default="")


class Adjust(InTurn):
    name: str
    how: Literal["add", "set"]
    amount: Expression

    moves_a_clock = sets_off_rules = True

    def needs(self) -> set[str]:
        return {self.name, *self.amount.names}


class RollRule(InTurn):
    rule: "Rule"

    moves_a_clock = sets_off_rules = True

    def needs(self) -> set[str]:
        return {*self.rule.counters, *(self.rule.names - self.rule.defaults.keys())}


class Stop(InTurn):
    moves_a_clock = True


class Say(InTurn):
    text: str


class MakeStub(InTurn):
    text: str
    cause: str  # as plain words, and never blank


class RollTable(InTurn):
    table: RandomTable


class Interrupt(InTurn):
    pass


class Row(Record):
    low: float
    high: float
    effects: tuple[Effect, ...]


class Threshold(Record):
    name: str
    target: Amount
    rising: bool
    effects: tuple[Effect, ...]

    def mark(self, numbers: Mapping[str, int]) -> int:
        return numbers[self.target] if isinstance(self.target, str) else self.target

    def holds(self, numbers: Mapping[str, int]) -> bool:
        value, mark = numbers[self.name], self.mark(numbers)
        return value >= mark if self.rising else value <= mark

    def is_armed(self, numbers: Mapping[str, int]) -> bool:
        """One that stops the clock, or sets its number back, can't fire twice for one crossing.

        So it stays armed past its mark, where the GM may have put the number by hand.
        """
        return not self.holds(numbers) or any(
            isinstance(effect, Stop) or self._sets_back(effect, numbers) for effect in self.effects
        )

    def _sets_back(self, effect: Effect, numbers: Mapping[str, int]) -> bool:
        if not isinstance(effect, Adjust) or (effect.name, effect.how) != (self.name, "set"):
            return False
        if effect.amount.names:
            return False
        totals = effect.amount.totals({})
        return totals[-1] < self.mark(numbers) if self.rising else totals[0] > self.mark(numbers)


class Rule(Record):
    path: str
    title: str
    every: Span | None
    roll: Expression
    rows: tuple[Row, ...]
    thresholds: tuple[Threshold, ...]
    counters: frozenset[str] = frozenset()  # the numbers that it, or a rule it rolls, changes
    names: frozenset[str] = frozenset()  # those, and the ones only read
    defaults: Mapping[str, int] = {}

    def effects(self) -> Iterator[Effect]:
        for row in self.rows:
            yield from row.effects
        for threshold in self.thresholds:
            yield from threshold.effects

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.low <= total <= row.high), None)

    def fault(self, numbers: Mapping[str, int]) -> str:
        """Why it can't be rolled with these numbers, if it can't."""
        try:
            totals = self.roll.totals(numbers)
        except DiceError as error:
            return f"{self.roll.text} is now {self.roll.spelled(numbers)}, and {error}"
        # Gaps between rows are refused on reading, so only the two ends can be missing.
        for total in (totals[0], totals[-1]):
            if self.row_for(total) is None:
                return f"{self.roll.spelled(numbers)} can give {total}, which has no row. Add one."
        return ""


def within_reach(effects: Iterable[Effect]) -> list[Effect]:
    """These effects, and those of every rule that they lead to."""
    found, seen = list(effects), set()
    for effect in found:
        if isinstance(effect, RollRule) and effect.rule.path not in seen:
            seen.add(effect.rule.path)
            found += effect.rule.effects()
    return found


class Clock(Recurring):
    """A rule that plays by itself is a clock too, with the rule's own path."""

    rule: Rule
    numbers: Mapping[str, int]

    runs_rules = True

    @property
    def beginning(self) -> str:
        """What a rule says of itself is how to use it."""
        return BEGAN * (self.rule.path != self.path)

    def after(self, turn: "Turn") -> "Clock":
        return self._replace(numbers={n: turn.numbers[n] for n in self.numbers}, state=turn.state)

    def started(self, world: World, day: Day) -> "Clock":
        if fault := self.rule.fault(self.numbers):
            raise CannotApply(f"can't roll: {fault.rstrip('.')}")
        return super().started(world, day)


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


class Pushed(Caused):
    """A turn that is none of a clock's own."""

    parts: tuple[TurnPart, ...]

    @property
    def pauses(self) -> bool:
        return Interrupt() in self.parts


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
                case Say(text) | MakeStub(text) if "{" in text:
                    filled = {k: with_numbers(v, self.numbers) for k, v in vars(effect).items()}
                    self.parts.append(effect._replace(**filled))
                case Say() | MakeStub() | Interrupt():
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
