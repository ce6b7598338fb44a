"""What an effect on a piece's counters, status, deadline or state makes of that piece."""

from contextlib import suppress
from typing import Any

from vaultfate.core.effects.effects import (
    Count,
    MoveDeadline,
    OnPiece,
    SetDeadline,
    SetState,
    SetStatus,
)
from vaultfate.core.world import ASLEEP, ENDED, Player, World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.deadlines import Deadline, read_deadline
from vaultfate.ground.calendars.spans import Span, add_span, find_span
from vaultfate.ground.dice.keyed import Dice
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts import rules as conflicts
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.threads.fate_check import one_step
from vaultfate.play.pieces.threads.rules import TWIST_AT, Thread, pinned


class CannotApply(Exception):
    """The message follows "it", as in: it is closed."""


def changed(piece: Player, effect: OnPiece, world: World, day: Day, dice: Dice) -> Player:
    if piece.state in ENDED:
        raise CannotApply(f"is {piece.state}")
    if isinstance(effect, SetState):
        return _in_state(piece, effect.verb, world, day)
    if isinstance(effect, Count):
        return _counted(piece, effect, world, dice)
    assert isinstance(piece, Thread)
    if isinstance(effect, SetStatus):
        return _with_status(piece, effect)
    if isinstance(effect, SetDeadline):
        return _with_deadline(piece, effect.typed, world, day)
    if piece.waiting_deadline:
        return piece._replace(waiting_deadline=_lengthened(piece.waiting_deadline, effect, world))
    return piece._replace(deadline=_moved(piece, effect, world))


def _in_state(piece: Player, verb: str, world: World, day: Day) -> Player:
    if verb == "close":
        return piece._replace(state="closed")
    if piece.state not in (ASLEEP if verb == "start" else ("open",)):
        raise CannotApply(f"is {'already ' * (piece.state in ('open', 'paused'))}{piece.state}")
    if verb == "pause":
        return piece._replace(state="paused")
    if isinstance(piece, Clock) and (fault := piece.rule.fault(piece.numbers)):
        raise CannotApply(f"can't roll: {fault.rstrip('.')}")
    piece = (piece.checked_on(day) if piece.state == "dormant" else piece)._replace(state="open")
    if isinstance(piece, Thread) and piece.waiting_deadline:
        return _with_deadline(piece, piece.waiting_deadline, world, day)
    return piece


def _counted(piece: Any, count: Count, world: World, dice: Dice) -> Player:
    if piece.state == "twisted":
        raise CannotApply("has twisted, and waits to be settled")
    low, high = {
        "tier": (1, world.settings.quest_levels),
        "balance": (conflicts.LOW, conflicts.HIGH),
    }.get(count.name, (0, TWIST_AT))
    was = getattr(piece, count.name)
    now = min(max(count.amount.roll(dice, {}).total + was * (count.how == "add"), low), high)
    if now == was:
        raise CannotApply(f"stays at {count.name} {was}")
    moved: Player = (
        piece.moved_to(now) if isinstance(piece, Conflict) else piece._replace(**{count.name: now})
    )
    return moved


def _with_status(thread: Thread, effect: SetStatus) -> Thread:
    status = effect.status
    if status == "better" or status == "worse":
        status = one_step(thread.status, status == "better")
    if status == thread.status:
        raise CannotApply(f"is already {status}")
    return thread._replace(status=status)


def _with_deadline(thread: Thread, typed: str, world: World, day: Day) -> Thread:
    try:
        deadline = read_deadline(typed, world.calendar, day)
    except DateError as error:
        raise CannotApply(f"can't take that deadline now: {str(error).rstrip('.')}") from None
    if thread.state == "dormant" and deadline and deadline.relative:
        return thread._replace(deadline=None, waiting_deadline=typed)
    return thread._replace(deadline=pinned(deadline), waiting_deadline="")


def _lengthened(typed: str, effect: MoveDeadline, world: World) -> str:
    """A dormant thread's span, which has yet to be counted from any day."""
    words, bracket, remark = typed.partition("(")
    with suppress(DateError):
        if span := find_span(words, world.calendar):
            total = Span(*(was + more for was, more in zip(span, effect.by, strict=True)))
            if any(total) and min(total) >= 0:
                read_deadline(str(total), world.calendar, world.played)
                return f"{total} {bracket}{remark}".strip()
    raise CannotApply("has no date for its deadline until it starts")


def _moved(thread: Thread, effect: MoveDeadline, world: World) -> Deadline:
    if not thread.deadline:
        raise CannotApply("has no deadline")
    first, last = (add_span(world.calendar, day, effect.by) for day in thread.deadline[:2])
    return thread.deadline._replace(first=min(first, last), last=last)
