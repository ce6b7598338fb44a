"""What a deed, a trigger or a rule can do to a thread."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from vaultfate.core.effects import (
    CannotApply,
    Change,
    Count,
    Effect,
    Noted,
    Occasion,
)
from vaultfate.core.recorder import Recorder
from vaultfate.core.scope import Phrase, Scope
from vaultfate.core.world import Event, World
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.spans import Span, add_span, find_span, read_span
from vaultfate.ground.dice.expressions import parse_expression
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.play.pieces.threads.note import check_line, looks, read_status
from vaultfate.play.pieces.threads.rules import (
    TWIST_AT,
    Status,
    Thread,
    fate_check,
    one_step,
)

_COUNTERS = {"success": "successes", "failure": "failures"}
_TWISTED = "has twisted, and waits to be settled"


class Tally(Count):
    def change(self, thread: Thread, at: Occasion) -> Thread:
        if thread.state == "twisted":
            raise CannotApply(_TWISTED)
        return thread._replace(**{self.name: self.counted(thread, 0, TWIST_AT, at)})

    def logged(self, was: Thread, now: Thread, world: World) -> str:
        old, new = getattr(was, self.name), getattr(now, self.name)
        return f"{self.name.capitalize()} {old} → {new} of {TWIST_AT}."

    def told(self, was: Thread, now: Thread, recorder: Recorder) -> list[str]:
        gain = (now.successes - was.successes) - (now.failures - was.failures)
        return [f"Things got {'better' if gain > 0 else 'worse'}."]


class SetStatus(Change):
    status: Status | Literal["better", "worse"]

    def change(self, thread: Thread, at: Occasion) -> Thread:
        status = self.status
        if status == "better" or status == "worse":
            status = one_step(thread.status, status == "better")
        if status == thread.status:
            raise CannotApply(f"is already {status}")
        return thread._replace(status=status)

    def logged(self, was: Thread, now: Thread, world: World) -> str:
        return f"Status {was.status} → {now.status}."

    def told(self, was: Thread, now: Thread, recorder: Recorder) -> list[str]:
        return [looks(now.status)]


class _OnDeadline(Change):
    def logged(self, was: Thread, now: Thread, world: World) -> str:
        return f"Deadline {was.deadline_shown(world)} → {now.deadline_shown(world)}."

    def told(self, was: Thread, now: Thread, recorder: Recorder) -> list[str]:
        until = f"until {recorder.date(now.deadline.last)}" if now.deadline else "no deadline"
        told = f"It now has {'only ' * (now.last_day < was.last_day)}{until}."
        return [told] * (now.deadline != was.deadline)


class SetDeadline(_OnDeadline):
    typed: str  # a span, or a date with no year, counts from the day on which it is set

    def change(self, thread: Thread, at: Occasion) -> Thread:
        return thread.with_deadline(self.typed, at.world, at.day)


class MoveDeadline(_OnDeadline):
    by: Span  # may be negative

    def change(self, thread: Thread, at: Occasion) -> Thread:
        if thread.waiting_deadline:
            return thread._replace(waiting_deadline=self._added(thread.waiting_deadline, at.world))
        if not thread.deadline:
            raise CannotApply("has no deadline")
        first, last = (add_span(at.world.calendar, day, self.by) for day in thread.deadline[:2])
        return thread._replace(deadline=thread.deadline._replace(first=min(first, last), last=last))

    def _added(self, typed: str, world: World) -> str:
        """To a dormant thread's span, which has yet to be counted from any day."""
        words, bracket, remark = typed.partition("(")
        with suppress(DateError):
            if span := find_span(words, world.calendar):
                total = Span(*(was + more for was, more in zip(span, self.by, strict=True)))
                if any(total) and min(total) >= 0:
                    read_deadline(str(total), world.calendar, world.played)
                    return f"{total} {bracket}{remark}".strip()
        raise CannotApply("has no date for its deadline until it starts")


class Check(Effect):
    """One more Fate Check, now. It takes no other thread's turn."""

    is_a_reroll = True

    def happen(self, at: Occasion) -> Iterator[Event]:
        thread = at.world.get(Thread, at.path)
        if not thread.can_twist:
            raise CannotApply(_TWISTED if thread.state == "twisted" else f"is {thread.state}")
        checked = fate_check(thread, at.day, at.dice)
        thread = thread.after(checked.result, max(at.day, thread.last_check or at.day))
        yield Noted(at.day, at.path, at.cause, (thread,), check_line(checked, thread).text)
        yield from thread.consequences(at.world, at.day)


def read_effect(phrase: Phrase, scope: Scope) -> Effect | None:
    text, verb = phrase.text, phrase.verb
    if tally := re.fullmatch(r"(?:(\d) |an? )?(success|failure)(?:e?s)?", text):
        scope.require(phrase.typed, "thread")
        return Tally(_COUNTERS[tally[2]], "add", parse_expression(tally[1] or "1"))
    if text in ("better", "worse", "check", "fate check"):
        scope.require(phrase.typed, "thread")
        return Check() if "check" in text else SetStatus("better" if text == "better" else "worse")
    if verb in ("status", "deadline") and phrase.rest:
        scope.require(phrase.typed, "thread")
        value = unformatted(re.sub(r"(?i)^(?:[=:→]|to |is )\s*", "", phrase.rest).rstrip("."))
        return SetStatus(read_status(value)) if verb == "status" else _deadline(value, scope)
    count = phrase.count(scope, "thread", *_COUNTERS, *_COUNTERS.values())
    return count and Tally(_COUNTERS.get(count[0], count[0]), *count[1:])


def _deadline(typed: str, scope: Scope) -> Effect:
    if signed := re.fullmatch(r"([-+–−])\s*(\w+\s*[^\W\d].*)", typed):
        span = read_span(signed[2], scope.calendar)
        return MoveDeadline(span if signed[1] == "+" else span.times(-1))
    read_deadline(typed, scope.calendar, scope.today)
    return SetDeadline(typed)
