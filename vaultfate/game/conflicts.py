"""Faction conflicts: a balance that slides toward 3 or 18."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.calendars.cadence import Cadence
from vaultfate.calendars.calendar import Day
from vaultfate.dice.keyed import Dice
from vaultfate.game.events import Opened
from vaultfate.game.world import Event, World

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

    @property
    def leader(self) -> Side:
        """The middle is 10.5, so somebody always leads."""
        return self.side_18 if (self.balance or 0) > 10 else self.side_3

    @property
    def trailer(self) -> Side:
        return self.side_3 if (self.balance or 0) > 10 else self.side_18

    @property
    def winner(self) -> Side | None:
        return self.leader if self.balance in (LOW, HIGH) else None


class BalanceRolled(NamedTuple):
    day: Day
    path: str
    conflict: Conflict
    faces: tuple[int, ...]


class Shifted(NamedTuple):
    day: Day
    path: str
    before: Conflict
    conflict: Conflict
    faces: tuple[int, ...]


class Prevailed(NamedTuple):
    day: Day
    path: str
    conflict: Conflict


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
    day = world.played
    for conflict in world.live(Conflict):
        if not conflict.opened:
            yield Opened(day, conflict.path, conflict.title)
        if conflict.balance is None:
            faces = roll_start(world.dice(day, conflict.path, "balance"))
            yield BalanceRolled(day, conflict.path, conflict._replace(balance=sum(faces)), faces)
        yield from _end_if_won(world, day, conflict)


def next_dawn(world: World, after: Day) -> Day | None:
    due = (conflict.cadence.next_after(world.calendar, after) for conflict in world.open(Conflict))
    return min(due, default=None)


def play(world: World, day: Day) -> Iterator[Event]:
    for before in world.open(Conflict):
        if before.balance is None or before.cadence.next_after(world.calendar, day - 1) != day:
            continue
        faces = roll_3d6(world.dice(day, before.path, "conflict"))
        conflict = before._replace(
            balance=shift(before.balance, sum(faces)),
            cadence=before.cadence.played_on(world.calendar, day),
        )
        world.put(conflict)
        yield Shifted(day, conflict.path, before, conflict, faces)
        yield from _end_if_won(world, day, conflict)


def _end_if_won(world: World, day: Day, conflict: Conflict) -> Iterator[Prevailed]:
    if conflict.winner:
        world.put(conflict._replace(state="closed"))
        yield Prevailed(day, conflict.path, conflict)
