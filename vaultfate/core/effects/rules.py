"""A rule of the GM's own: dice, and a When/Do table."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vaultfate.core.effects.effects import Adjust, Effect, RollRule, Stop
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.dice.expressions import Amount, DiceError, Expression

MAX_NUMBER = 999_999_999


class Row(NamedTuple):
    low: float
    high: float
    effects: tuple[Effect, ...]


class Threshold(NamedTuple):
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


class Rule(NamedTuple):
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
