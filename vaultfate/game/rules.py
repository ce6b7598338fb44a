"""A rule of the GM's own: dice, and a When/Do table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from vaultfate.calendars.spans import Span
from vaultfate.dice.expressions import Amount, DiceError, Expression, with_numbers

MAX_NUMBER = 999_999_999


@dataclass(frozen=True)
class Adjust:
    name: str
    how: Literal["add", "set"]
    amount: Expression


@dataclass(frozen=True)
class Say:
    text: str

    def with_numbers(self, numbers: Mapping[str, int]) -> "Say":
        return Say(with_numbers(self.text, numbers))


@dataclass(frozen=True)
class RollRule:
    rule: "Rule"


@dataclass(frozen=True)
class MakeStub:
    text: str
    cause: str  # as plain words, and never blank

    def with_numbers(self, numbers: Mapping[str, int]) -> "MakeStub":
        return MakeStub(with_numbers(self.text, numbers), with_numbers(self.cause, numbers))


@dataclass(frozen=True)
class Stop:
    pass


Deed: TypeAlias = Adjust | Say | RollRule | MakeStub | Stop


class Row(NamedTuple):
    low: float
    high: float
    deeds: tuple[Deed, ...]


class Threshold(NamedTuple):
    name: str
    target: Amount
    rising: bool
    deeds: tuple[Deed, ...]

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
            isinstance(deed, Stop) or self._sets_back(deed, numbers) for deed in self.deeds
        )

    def _sets_back(self, deed: Deed, numbers: Mapping[str, int]) -> bool:
        if not isinstance(deed, Adjust) or (deed.name, deed.how) != (self.name, "set"):
            return False
        if deed.amount.names:
            return False
        totals = deed.amount.totals({})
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

    def deeds(self) -> Iterator[Deed]:
        for row in self.rows:
            yield from row.deeds
        for threshold in self.thresholds:
            yield from threshold.deeds

    def can_stop(self) -> bool:
        return any(isinstance(deed, Stop) for deed in within_reach(self.deeds()))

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


def within_reach(deeds: Iterable[Deed]) -> list[Deed]:
    """These deeds, and those of every rule that they lead to."""
    found, seen = list(deeds), set()
    for deed in found:
        if isinstance(deed, RollRule) and deed.rule.path not in seen:
            seen.add(deed.rule.path)
            found += deed.rule.deeds()
    return found
