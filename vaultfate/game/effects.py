"""Effects: all that a rule's row, a trigger or the party can do to a note."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from vaultfate.calendars.spans import Span
from vaultfate.dice.expressions import Expression, with_numbers
from vaultfate.game.fate_check import Status
from vaultfate.game.tables import RandomTable

if TYPE_CHECKING:
    from vaultfate.game.rules import Rule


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


@dataclass(frozen=True)
class RollTable:
    table: RandomTable


@dataclass(frozen=True)
class Interrupt:
    pass


@dataclass(frozen=True)
class Count:
    """Like Adjust, for a number that the rules of a thread, quest or conflict give it."""

    name: Literal["successes", "failures", "tier", "balance"]
    how: Literal["add", "set"]
    amount: Expression


@dataclass(frozen=True)
class SetStatus:
    status: Status | Literal["better", "worse"]


@dataclass(frozen=True)
class MoveDeadline:
    by: Span  # may be negative


@dataclass(frozen=True)
class SetDeadline:
    typed: str  # a span, or a date with no year, counts from the day on which it is set


@dataclass(frozen=True)
class SetState:
    verb: Literal["start", "pause", "close"]


@dataclass(frozen=True)
class After:
    span: Span
    effect: "Effect"
    typed: str  # that effect, for the line in which it waits


@dataclass(frozen=True)
class Aimed:
    """An effect on another note than the one that it is in."""

    path: str
    effect: "Effect"


InTurn: TypeAlias = Adjust | Say | RollRule | RollTable | MakeStub | Stop | Interrupt
"""Those that a turn plays out, in one log line."""

Change: TypeAlias = Count | SetStatus | MoveDeadline | SetDeadline | SetState
Effect: TypeAlias = InTurn | Change | After | Aimed


def unwrapped(effect: Effect, path: str) -> tuple[str, InTurn | Change]:
    """Which note an effect in the note at `path` falls on in the end, and what it does there."""
    while isinstance(effect, After | Aimed):
        path = effect.path if isinstance(effect, Aimed) else path
        effect = effect.effect
    return path, effect
