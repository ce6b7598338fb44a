"""Threads of Fate: deadlines, selection, checks and twists."""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from vaultfate.core.events import Event, apply
from vaultfate.core.stubs import Stub, new_stub
from vaultfate.core.world import OnExpiry, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.deadlines import Deadline
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.threads.fate_check import (
    RANK,
    Die,
    Result,
    Status,
    result_of,
    roll_check,
)

TWIST_AT = 3
TwistCause: TypeAlias = Literal["3 successes", "3 failures", "expired"]


class Thread(NamedTuple):
    path: str
    title: str
    status: Status
    state: str = "open"
    deadline: Deadline | None = None
    successes: int = 0
    failures: int = 0
    last_check: Day | None = None  # None until it is opened
    on_expiry: OnExpiry = "twist"
    deadline_known: bool = False
    deadline_hint: str = ""
    waiting_deadline: str = ""  # as typed, if it counts from the day that a dormant thread starts

    @property
    def last_day(self) -> float:
        return self.deadline.last if self.deadline else inf

    @property
    def can_twist(self) -> bool:
        """A paused thread doesn't roll, but its deadline runs on."""
        return self.state in ("open", "paused")

    @property
    def ended_on(self) -> None:
        """Its note doesn't keep that."""

    @property
    def opened(self) -> bool:
        return self.last_check is not None

    def checked_on(self, day: Day) -> "Thread":
        return self._replace(last_check=day)


class ThreadOpened(Event):
    """A new thread, or one with a deadline that has yet to be pinned to a date."""

    is_new: bool

    def happenings(self) -> list[str]:
        return ["starts"] * self.is_new


class Checked(Event):
    dice: tuple[Die, ...]  # none when the GM rolled
    total: int
    result: Result


class Twisted(Event):
    cause: TwistCause
    stub: Stub

    def outcomes(self) -> Iterator[str]:
        yield "expired" if self.cause == "expired" else self.stub.twist

    def happenings(self) -> list[str]:
        how = "twists well" if self.stub.twist == "positive" else "twists badly"
        return ["twists", how] + ["expires"] * (self.cause == "expired")

    @property
    def pauses(self) -> bool:
        return True


class Faded(Event):
    def outcomes(self) -> Iterator[str]:
        yield "expired"

    def happenings(self) -> list[str]:
        return ["expires"]


class PickDropped(Event):
    """The thread was picked, but can no longer roll."""


@apply.register
def _opened(event: ThreadOpened, world: World) -> Iterator[Piece]:
    thread = world.get(Thread, event.path)
    opened = event.day if thread.last_check is None else thread.last_check
    yield thread._replace(last_check=opened, deadline=pinned(thread.deadline))


@apply.register
def _checked(event: Checked, world: World) -> Iterator[Piece]:
    thread = world.get(Thread, event.path)
    yield thread._replace(
        successes=thread.successes + (event.result == "success"),
        failures=thread.failures + (event.result == "failure"),
        last_check=event.day,
    )


@apply.register
def _twisted(event: Twisted, world: World) -> Iterator[Piece]:
    yield world.get(Thread, event.path)._replace(state="twisted", successes=0, failures=0)
    yield event.stub


@apply.register
def _faded(event: Faded, world: World) -> Iterator[Piece]:
    yield world.get(Thread, event.path)._replace(state="faded")


def pinned(deadline: Deadline | None) -> Deadline | None:
    return deadline and deadline._replace(relative=False)


def reconcile(world: World) -> Iterator[Event]:
    for thread in world.awake(Thread):
        deadline = thread.deadline
        if thread.last_check is None or (deadline and deadline.relative):
            yield ThreadOpened(world.played, thread.path, thread.last_check is None)
        if thread.can_twist:
            yield from twist_if_due(world, world.played, thread)


def next_dawn(world: World, after: Day) -> Day:
    last_days = (thread.last_day for thread in world.live(Thread) if thread.can_twist)
    expiry = max(min(last_days, default=inf), after) + 1
    return int(min(expiry, world.next_check_day(after)))


def play(world: World, day: Day) -> Iterator[Event]:
    for thread in sorted(expiring(world, day)):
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
        yield _check(world, day, thread)
        yield from twist_if_due(world, day, world.get(Thread, thread.path))


def expiring(world: World, day: Day) -> list[Thread]:
    return [thread for thread in world.live(Thread) if thread.last_day < day and thread.can_twist]


def select(world: World, day: Day) -> list[Thread]:
    """The GM's picks, then as many more as there are checks left."""
    waiting = {t.path: t for t in world.live(Thread) if t.state == "open" and t.last_day >= day}
    chosen = [waiting.pop(path) for path in world.picks if path in waiting]
    checks, selection = world.settings.checks, world.settings.selection
    if selection == "picked":
        return chosen
    if selection == "urgent" and checks >= 2 and waiting and not chosen:
        worst = min(
            waiting.values(), key=lambda thread: (RANK[thread.status], _place_in_queue(thread))
        )
        chosen.append(waiting.pop(worst.path))

    def lot(thread: Thread) -> tuple[int, str]:
        return world.dice(day, thread.path, "selection")(2**30), thread.path

    queue = sorted(waiting.values(), key=lot if selection == "random" else _place_in_queue)
    return chosen + queue[: max(checks - len(chosen), 0)]


def _place_in_queue(thread: Thread) -> tuple[Day | None, int, float, tuple[str, str]]:
    """Longest wait first, then worst status, nearest deadline, and name."""
    return thread.last_check, RANK[thread.status], thread.last_day, _by_name(thread.path)


@cache
def _by_name(path: str) -> tuple[str, str]:
    return name_of(path).casefold(), path


def _check(world: World, day: Day, thread: Thread) -> Checked:
    total = world.picks.get(thread.path)
    dice: tuple[Die, ...] = ()
    if total is None:
        dice = first, second = roll_check(thread.status, world.dice(day, thread.path, "check"))
        total = first.kept + second.kept
    return Checked(day, thread.path, dice, total, result_of(total))


def twist_if_due(world: World, day: Day, thread: Thread) -> Iterator[Twisted]:
    if thread.successes >= TWIST_AT:
        yield _twist(world, day, thread, "3 successes")
    elif thread.failures >= TWIST_AT:
        yield _twist(world, day, thread, "3 failures")


def _twist(world: World, day: Day, thread: Thread, cause: TwistCause) -> Twisted:
    twist = "positive" if cause == "3 successes" else "negative"
    return Twisted(day, thread.path, cause, new_stub(world, day, thread.path, cause, twist))
