"""The Fate Check, whose turn it is, deadlines and twists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import inf, prod
from typing import Literal, TypeAlias

from vaultfate.core.effects import CannotApply
from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.world import Event, OnExpiry, Piece, Player, World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.deadlines import Deadline, read_deadline
from vaultfate.ground.dice.keyed import Dice
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.paths import name_of

Status: TypeAlias = Literal["Great", "Good", "Neutral", "Stable", "Bad", "Dire"]
Result: TypeAlias = Literal["failure", "no change", "success"]
Edge: TypeAlias = Literal["advantage", "plain", "disadvantage"]
TwistCause: TypeAlias = Literal["3 successes", "3 failures", "expired"]

DICE: dict[Status, tuple[Edge, Edge]] = {
    "Great": ("advantage", "advantage"),
    "Good": ("plain", "advantage"),
    "Neutral": ("plain", "plain"),
    "Stable": ("plain", "plain"),
    "Bad": ("plain", "disadvantage"),
    "Dire": ("disadvantage", "disadvantage"),
}
LADDER: tuple[Status, ...] = ("Dire", "Bad", "Neutral", "Good", "Great")
RANK: dict[Status, int] = {status: rank for rank, status in enumerate(LADDER)} | {"Stable": 2}
TOTALS = range(2, 21)
TWIST_AT = 3


class Thread(Player):
    status: Status
    deadline: Deadline | None = None
    successes: int = 0
    failures: int = 0
    on_expiry: OnExpiry = "twist"
    deadline_known: bool = False
    deadline_hint: str = ""
    waiting_deadline: str = ""  # as typed, if it counts from the day that a dormant thread starts
    ahead: frozenset[Day] = frozenset()  # its checks on days that the world has yet to reach

    @property
    def last_day(self) -> float:
        return self.deadline.last if self.deadline else inf

    @property
    def can_twist(self) -> bool:
        """A paused thread doesn't roll, but its deadline runs on."""
        return self.state in ("open", "paused")

    def after(self, result: Result, day: Day) -> "Thread":
        return self._replace(
            successes=self.successes + (result == "success"),
            failures=self.failures + (result == "failure"),
            last_check=day,
        )

    def consequences(self, world: World, day: Day) -> Iterator[Event]:
        if self.can_twist and self.successes >= TWIST_AT:
            yield _twist(world, day, self, "3 successes")
        elif self.can_twist and self.failures >= TWIST_AT:
            yield _twist(world, day, self, "3 failures")

    def started(self, world: World, day: Day) -> "Thread":
        thread, typed = super().started(world, day), self.waiting_deadline
        return thread.with_deadline(typed, world, day) if typed else thread

    def with_deadline(self, typed: str, world: World, day: Day) -> "Thread":
        try:
            deadline = read_deadline(typed, world.calendar, day)
        except DateError as error:
            raise CannotApply(f"can't take that deadline now: {str(error).rstrip('.')}") from None
        if self.state == "dormant" and deadline and deadline.relative:
            return self._replace(deadline=None, waiting_deadline=typed)
        return self._replace(deadline=pinned(deadline), waiting_deadline="")

    def deadline_shown(self, world: World) -> str:
        dated = self.deadline.format(world.calendar) if self.deadline else ""
        return inline(dated or self.waiting_deadline or "none")

    def news_since(self, was: "Thread", world: World) -> str:
        return f" Deadline {self.deadline_shown(world)}." * (self.deadline != was.deadline)


class Die(Record):
    kept: int
    edge: Edge
    faces: tuple[int, ...]


def roll_die(edge: Edge, dice: Dice) -> Die:
    if edge == "plain":
        face = dice(10)
        return Die(face, edge, (face,))
    faces = dice(10), dice(10)
    return Die(max(faces) if edge == "advantage" else min(faces), edge, faces)


def roll_check(status: Status, dice: Dice) -> tuple[Die, Die]:
    first, second = DICE[status]
    return roll_die(first, dice), roll_die(second, dice)


def result_of(total: int) -> Result:
    if total <= 9:
        return "failure"
    if total <= 12:
        return "no change"
    return "success"


@cache
def odds_of(status: Status) -> dict[Result, float]:
    in_100: dict[Edge, Sequence[int]] = {
        "plain": [10] * 10,
        "advantage": range(1, 20, 2),
        "disadvantage": range(19, 0, -2),
    }
    odds: defaultdict[Result, float] = defaultdict(float)
    for (a, of_a), (b, of_b) in product(*(enumerate(in_100[edge], 1) for edge in DICE[status])):
        odds[result_of(a + b)] += of_a * of_b / 100**2
    return odds


@cache
def lasting(status: Status, successes: int = 0, failures: int = 0) -> list[float]:
    """The chance that a thread has yet to twist after no checks, one, two, and so on."""
    if max(successes, failures) >= TWIST_AT:
        return [0] * 20
    odds, chances = odds_of(status), [1.0]
    won, lost = lasting(status, successes + 1, failures), lasting(status, successes, failures + 1)
    for a, b in zip(won, lost, strict=False):
        chances.append(odds["success"] * a + odds["failure"] * b + odds["no change"] * chances[-1])
    return chances


def checks_until_a_twist(threads: list[Thread]) -> float:
    """How many rounds of checks to expect until the first of these twists."""
    each = (lasting(thread.status, thread.successes, thread.failures) for thread in threads)
    return sum(map(prod, zip(*each, strict=False)))


def one_step(status: Status, positive: bool) -> Status:
    """The status that a twist suggests. At either end of the ladder it stays."""
    rank = RANK[status] + (1 if positive else -1)
    return LADDER[min(max(rank, 0), len(LADDER) - 1)]


class ThreadOpened(Event):
    """A new thread, or one with a deadline that has yet to be pinned to a date."""

    is_new: bool

    def changes(self, world: World) -> Iterator[Piece]:
        thread = world.get(Thread, self.path)
        opened = self.day if thread.last_check is None else thread.last_check
        yield thread._replace(last_check=opened, deadline=pinned(thread.deadline))

    def happenings(self) -> list[str]:
        return ["starts"] * self.is_new


class Checked(Event):
    dice: tuple[Die, ...]  # none when the GM rolled
    total: int
    result: Result

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Thread, self.path).after(self.result, self.day)


class Twisted(Event):
    cause: TwistCause
    stub: Stub

    pauses = True

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Thread, self.path)._replace(state="twisted", successes=0, failures=0)
        yield self.stub

    def outcomes(self) -> Iterator[str]:
        yield "expired" if self.cause == "expired" else self.stub.twist

    def happenings(self) -> list[str]:
        how = "twists well" if self.stub.twist == "positive" else "twists badly"
        return ["twists", how] + ["expires"] * (self.cause == "expired")


class Faded(Event):
    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Thread, self.path)._replace(state="faded")

    def outcomes(self) -> Iterator[str]:
        yield "expired"

    def happenings(self) -> list[str]:
        return ["expires"]


class PickDropped(Event):
    """The thread was picked, but can no longer roll."""


def pinned(deadline: Deadline | None) -> Deadline | None:
    return deadline and deadline._replace(relative=False)


def reconcile(world: World) -> Iterator[Event]:
    for thread in world.awake(Thread):
        if not thread.opened or (thread.deadline and thread.deadline.relative):
            yield ThreadOpened(world.played, thread.path, not thread.opened)
        yield from thread.consequences(world, world.played)


def next_dawn(world: World, after: Day) -> Day | None:
    last_days = [t.deadline.last for t in world.live(Thread) if t.deadline and t.can_twist]
    return max(min(last_days), after) + 1 if last_days else None


def play(world: World, day: Day) -> Iterator[Event]:
    for thread in sorted(expiring(world, day), key=lambda thread: thread.path):
        if thread.on_expiry == "fade":
            yield Faded(day, thread.path)
        else:
            yield _twist(world, day, thread, "expired")
    if not world.is_check_day(day):
        return
    for path in world.picks:
        if (picked := world.find(Thread, path)) and picked.state != "open":
            yield PickDropped(day, path)
    for thread in select(world, day):
        yield fate_check(
            thread, day, world.dice(day, thread.path, "check"), world.picks.get(thread.path)
        )
        yield from world.get(Thread, thread.path).consequences(world, day)


def expiring(world: World, day: Day) -> list[Thread]:
    return [thread for thread in world.live(Thread) if thread.last_day < day and thread.can_twist]


def may_roll(world: World, day: Day) -> list[Thread]:
    threads = world.live(Thread)
    return [t for t in threads if t.state == "open" and t.last_day >= day and not t.has_played(day)]


def select(world: World, day: Day) -> list[Thread]:
    """The GM's picks, then as many more as there are checks left.

    A thread whose note already has that day's check has used one.
    """
    waiting = {thread.path: thread for thread in may_roll(world, day)}
    done = [thread for thread in world.every(Thread) if day in thread.ahead]
    chosen = [waiting.pop(path) for path in world.picks if path in waiting]
    checks, selection = world.settings.checks, world.settings.selection
    if selection == "picked":
        return chosen
    if selection == "urgent" and checks >= 2 and waiting and not chosen:
        worst = min(waiting.values(), key=lambda t: (RANK[t.status], _place_in_queue(t)))
        if len(done) < checks and all(RANK[worst.status] < RANK[t.status] for t in done):
            chosen.append(waiting.pop(worst.path))

    def lot(thread: Thread) -> tuple[int, str]:
        return world.dice(day, thread.path, "selection")(2**30), thread.path

    queue = sorted(waiting.values(), key=lot if selection == "random" else _place_in_queue)
    return chosen + queue[: max(checks - len(chosen) - len(done), 0)]


def _place_in_queue(thread: Thread) -> tuple[Day | None, int, float, tuple[str, str]]:
    """Longest wait first, then worst status, nearest deadline, and name."""
    return thread.last_check, RANK[thread.status], thread.last_day, _by_name(thread.path)


@cache
def _by_name(path: str) -> tuple[str, str]:
    return name_of(path).casefold(), path


def fate_check(thread: Thread, day: Day, dice: Dice, total: int | None = None) -> Checked:
    """`total` is what the GM's own dice came to, if they rolled."""
    rolled = roll_check(thread.status, dice) if total is None else ()
    total = total or sum(die.kept for die in rolled)
    return Checked(day, thread.path, rolled, total, result_of(total))


def _twist(world: World, day: Day, thread: Thread, cause: TwistCause) -> Twisted:
    twist = "positive" if cause == "3 successes" else "negative"
    return Twisted(day, thread.path, cause, new_stub(world, day, thread.path, cause, twist))
