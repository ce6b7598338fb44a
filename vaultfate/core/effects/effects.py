"""Effects: all that a rule's row, a trigger or the party can do to a note."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypeAlias

from vaultfate.core.records import Record
from vaultfate.core.tables import RandomTable
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.dice.expressions import Expression, with_numbers
from vaultfate.play.pieces.threads.fate_check import Status

if TYPE_CHECKING:
    from vaultfate.core.effects.rules import Rule


class Adjust(Record):
    name: str
    how: Literal["add", "set"]
    amount: Expression


class Say(Record):
    text: str

    def with_numbers(self, numbers: Mapping[str, int]) -> "Say":
        return Say(with_numbers(self.text, numbers))


class RollRule(Record):
    rule: "Rule"


class MakeStub(Record):
    text: str
    cause: str  # as plain words, and never blank

    def with_numbers(self, numbers: Mapping[str, int]) -> "MakeStub":
        return MakeStub(with_numbers(self.text, numbers), with_numbers(self.cause, numbers))


class Stop(Record):
    pass


class RollTable(Record):
    table: RandomTable


class Interrupt(Record):
    pass


class Count(Record):
    """Like Adjust, for a number that the rules of a thread, quest or conflict give it."""

    name: Literal["successes", "failures", "tier", "balance"]
    how: Literal["add", "set"]
    amount: Expression


class SetStatus(Record):
    status: Status | Literal["better", "worse"]


class MoveDeadline(Record):
    by: Span  # may be negative


class SetDeadline(Record):
    typed: str  # a span, or a date with no year, counts from the day on which it is set


class SetState(Record):
    verb: Literal["start", "pause", "close"]


class After(Record):
    span: Span
    effect: "Effect"
    typed: str  # that effect, for the line in which it waits


class Aimed(Record):
    """An effect on another note than the one that it is in."""

    path: str
    effect: "Effect"


InTurn: TypeAlias = Adjust | Say | RollRule | RollTable | MakeStub | Stop | Interrupt
"""Those that a turn plays out, in one log line."""

OnPiece: TypeAlias = Count | SetStatus | MoveDeadline | SetDeadline | SetState
"""Those that change a piece's counters, status, deadline or state."""
Effect: TypeAlias = InTurn | OnPiece | After | Aimed


def unwrapped(effect: Effect, path: str) -> tuple[str, InTurn | OnPiece]:
    """Which note an effect in the note at `path` falls on in the end, and what it does there."""
    while isinstance(effect, After | Aimed):
        path = effect.path if isinstance(effect, Aimed) else path
        effect = effect.effect
    return path, effect
