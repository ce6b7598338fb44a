"""Faction conflicts: a balance that slides toward 3 or 18."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.events import Event, Opened, apply
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.world import Piece, World
from vaultfate.ground.calendars.cadence import Cadence
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.dice.keyed import Dice

LOW, HIGH = 3, 18


class Side(NamedTuple):
    name: str
    typed: str  # as the GM wrote it, which may be a link


class Conflict(NamedTuple):
    path: str
    title: str
    side_3: Side
    side_18: Side
    balance: int | None
    cadence: Cadence
    state: str = "open"
    opened: bool = True
    course: tuple[int, ...] = ()  # its earlier balances, as its log has them

    def side(self, *, rising: bool) -> Side:
        """The one that gains as the balance rises, or else as it falls."""
        return self.side_18 if rising else self.side_3

    @property
    def leader(self) -> Side:
        """The middle is 10.5, so somebody always leads."""
        return self.side(rising=(self.balance or 0) > 10)

    @property
    def trailer(self) -> Side:
        return self.side(rising=(self.balance or 0) <= 10)

    @property
    def winner(self) -> Side | None:
        return self.leader if self.balance in (LOW, HIGH) else None

    @property
    def ended_on(self) -> Day | None:
        return self.cadence.last if self.winner else None

    def checked_on(self, day: Day) -> "Conflict":
        return self._replace(cadence=self.cadence._replace(last=day), opened=True)

    def moved_to(self, balance: int) -> "Conflict":
        return self._replace(balance=balance, course=(*self.course, balance))


class BalanceRolled(Event):
    faces: tuple[int, ...]


class Shifted(Event):
    faces: tuple[int, ...]
    balance: int


class Prevailed(Event):
    balance: int
    stub: Stub

    def outcomes(self) -> Iterator[str]:
        yield f"side_{self.balance}"


@apply.register
def _balance_rolled(event: BalanceRolled, world: World) -> Iterator[Piece]:
    yield world.get(Conflict, event.path).moved_to(sum(event.faces))


@apply.register
def _shifted(event: Shifted, world: World) -> Iterator[Piece]:
    conflict = world.get(Conflict, event.path).moved_to(event.balance)
    yield conflict._replace(cadence=conflict.cadence.played_on(world.calendar, event.day))


@apply.register
def _prevailed(event: Prevailed, world: World) -> Iterator[Piece]:
    yield world.get(Conflict, event.path)._replace(state="closed")
    yield event.stub


def shift(balance: int, roll: int) -> int:
    """A lead feeds itself: the further from the middle, the likelier it grows."""
    if roll < balance:
        return balance + 1
    if roll > balance:
        return balance - 1
    return balance


def roll_3d6(dice: Dice) -> tuple[int, ...]:
    return dice(6), dice(6), dice(6)


def roll_start(dice: Dice) -> tuple[int, ...]:
    """No conflict is won before it begins."""
    while sum(faces := roll_3d6(dice)) in (LOW, HIGH):
        pass
    return faces


def reconcile(world: World) -> Iterator[Event]:
    for conflict in world.awake(Conflict):
        if not conflict.opened:
            yield Opened(world.played, conflict.path)
        yield from roll_if_unbalanced(world, world.played, conflict)
        yield from end_if_won(world, world.played, conflict.path)


def roll_if_unbalanced(world: World, day: Day, conflict: Conflict) -> Iterator[Event]:
    if conflict.balance is None:
        faces = roll_start(world.dice(day, conflict.path, "balance"))
        yield BalanceRolled(day, conflict.path, faces)


def next_dawn(world: World, after: Day) -> Day | None:
    due = (conflict.cadence.next_after(world.calendar, after) for conflict in world.open(Conflict))
    return min(due, default=None)


def play(world: World, day: Day) -> Iterator[Event]:
    for conflict in world.open(Conflict):
        if conflict.balance and conflict.cadence.next_after(world.calendar, day - 1) == day:
            faces = roll_3d6(world.dice(day, conflict.path, "conflict"))
            yield Shifted(day, conflict.path, faces, shift(conflict.balance, sum(faces)))
            yield from end_if_won(world, day, conflict.path)


def end_if_won(world: World, day: Day, path: str) -> Iterator[Prevailed]:
    conflict = world.get(Conflict, path)
    if conflict.balance and conflict.winner:
        stub = new_stub(world, day, path, f"{conflict.winner.name} prevailed")
        yield Prevailed(day, path, conflict.balance, stub)
