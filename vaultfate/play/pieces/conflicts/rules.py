"""Faction conflicts: a balance that slides toward 3 or 18."""

from collections.abc import Iterator

from vaultfate.core.effects import Count, Occasion
from vaultfate.core.lines import BEGAN
from vaultfate.core.players import Opened, Recurring
from vaultfate.core.recorder import Recorder
from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.world import ENDED, Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.dice.keyed import Dice
from vaultfate.ground.markdown.escaping import inline, literal

LOW, HIGH = 3, 18


class Side(Record):
    name: str
    typed: str  # as the GM wrote it, which may be a link


class Conflict(Recurring):
    side_3: Side
    side_18: Side
    balance: int | None
    course: tuple[int, ...] = ()  # its earlier balances, as its log has them, until it ends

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

    @property
    def sides(self) -> tuple[str, ...]:
        return self.side_3.typed, self.side_18.typed

    @property
    def beginning(self) -> str:
        return f"{BEGAN} {' against '.join(map(inline, self.sides))}."

    def moved_to(self, balance: int) -> "Conflict":
        return self._replace(balance=balance, course=(*self.course, balance))

    def closed(self, reason: str = "") -> "Conflict":
        return self._replace(state="closed", course=())

    def has_come_about(self, happening: str) -> bool:
        return self.state == "closed" and happening in ("ends", f"side_{self.balance}")

    def before_a_change(self, world: World, day: Day) -> Iterator[Event]:
        if self.balance is None:
            yield BalanceRolled(day, self.path, roll_start(world.dice(day, self.path, "balance")))

    def consequences(self, world: World, day: Day) -> Iterator[Event]:
        if self.balance and self.winner and self.state not in ENDED:
            stub = new_stub(world, day, self.path, f"{self.winner.name} prevailed")
            yield Prevailed(day, self.path, self.balance, stub)


class BalanceRolled(Event):
    faces: tuple[int, ...]

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Conflict, self.path).moved_to(sum(self.faces))


class Shifted(Event):
    faces: tuple[int, ...]
    balance: int

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Conflict, self.path).moved_to(self.balance).rolled_on(world, self.day)


class Prevailed(Event):
    balance: int
    stub: Stub

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Conflict, self.path).closed()
        yield self.stub

    def outcomes(self) -> Iterator[str]:
        yield f"side_{self.balance}"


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
        yield from conflict.before_a_change(world, world.played)
        yield from world.get(Conflict, conflict.path).consequences(world, world.played)


def next_dawn(world: World, after: Day) -> Day | None:
    return min((each.next_roll(world, after) for each in world.open(Conflict)), default=None)


def play(world: World, day: Day) -> Iterator[Event]:
    for conflict in world.open(Conflict):
        if conflict.balance and conflict.next_roll(world, day - 1) == day:
            faces = roll_3d6(world.dice(day, conflict.path, "conflict"))
            yield Shifted(day, conflict.path, faces, shift(conflict.balance, sum(faces)))
            yield from world.get(Conflict, conflict.path).consequences(world, day)


class Push(Count):
    def change(self, conflict: Conflict, at: Occasion) -> Conflict:
        return conflict.moved_to(self.counted(conflict, LOW, HIGH, at))

    def logged(self, was: Conflict, now: Conflict, world: World) -> str:
        return f"Balance {was.balance} → {now.balance}, toward {literal(gainer(was, now).name)}."

    def told(self, was: Conflict, now: Conflict, recorder: Recorder) -> list[str]:
        return [f"{inline(gainer(was, now).typed)} gained ground."]


def gainer(was: Conflict, now: Conflict) -> Side:
    return now.side(rising=(now.balance or 0) > (was.balance or 0))
