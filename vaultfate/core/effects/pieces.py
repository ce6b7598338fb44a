"""Reading the effects that fit only some kinds of piece."""

import re
from typing import Literal, cast

from vaultfate.core.effects.effects import (
    Adjust,
    Count,
    MoveDeadline,
    OnPiece,
    SetDeadline,
    SetState,
    SetStatus,
    Stop,
)
from vaultfate.core.effects.scope import Scope
from vaultfate.core.effects.spelling import read_adjustment, tidy
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.spans import read_span
from vaultfate.ground.dice.expressions import DiceError, parse_expression
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.ground.problems import quoted
from vaultfate.play.pieces.conflicts.rules import HIGH
from vaultfate.play.pieces.threads.read import read_status
from vaultfate.vault.fields import BadValue

WORDS = (
    "success",
    "failure",
    "better",
    "worse",
    "status",
    "deadline",
    "toward",
    "stop",
    "start",
    "pause",
    "close",
)
_STATES: dict[str, Literal["start", "pause", "close"]] = {
    "start": "start",
    "pause": "pause",
    "close": "close",
}
_COUNTS = {
    **dict.fromkeys(("success", "successes"), ("successes", "thread")),
    **dict.fromkeys(("failure", "failures"), ("failures", "thread")),
    "tier": ("tier", "quest"),
    "balance": ("balance", "conflict"),
}
_TALLY = re.compile(r"(?:(\d) |an? )?(success|failure)(?:e?s)?")
_STEPS = re.compile(r"(.+?),? +(?:by |\+|x)?(\d{1,2})\.?")


def read_change(part: str, verb: str, rest: str, scope: Scope) -> OnPiece | Adjust | Stop | None:
    """None if it is no such effect."""
    text, on_clock = tidy(part), scope.kind in ("clock", "rule")
    if text == "stop" or (text.removesuffix("s") == "close" and on_clock):
        scope.require(part, "clock", "rule")
        return Stop()
    if state := _STATES.get(text.removesuffix("s")):
        scope.require(part, *scope.notes.catalog.played)
        return SetState(state)
    if verb in ("toward", "towards") and rest:
        scope.require(part, "conflict")
        return _toward(unformatted(rest), scope)
    try:
        # A clock's number may have any name, "deadline" too.
        adjustment = read_adjustment(text) if on_clock else None
    except DiceError:
        if verb not in ("deadline", "status"):
            raise
    else:
        if adjustment:
            return adjustment
    return _on_thread(part, text, verb, rest, scope) or _count(part, text, scope)


def _on_thread(part: str, text: str, verb: str, rest: str, scope: Scope) -> OnPiece | None:
    if text not in ("better", "worse") and not (verb in ("status", "deadline") and rest):
        return None
    scope.require(part, "thread")
    value = unformatted(re.sub(r"(?i)^(?:[=:→]|to |is )\s*", "", rest).rstrip("."))
    if verb == "status":
        return SetStatus(read_status(value))
    if verb != "deadline":
        return SetStatus("better" if text == "better" else "worse")
    if signed := re.fullmatch(r"([-+–−])\s*(\w+\s*[^\W\d].*)", value):
        span = read_span(signed[2], scope.calendar)
        return MoveDeadline(span if signed[1] == "+" else span.times(-1))
    read_deadline(value, scope.calendar, scope.today)
    return SetDeadline(value)


def _count(part: str, text: str, scope: Scope) -> Count | None:
    tally = _TALLY.fullmatch(text)
    adjustment = read_adjustment(f"{tally[2]} +{tally[1] or 1}" if tally else text)
    if not adjustment:
        return None
    name, kind = _COUNTS.get(adjustment.name, ("", "clock"))
    scope.require(part, kind)
    if adjustment.amount.names:
        raise BadValue(f"has {quoted(part)}, but only a clock has numbers to use. Give a number.")
    counter = cast(Literal["successes", "failures", "tier", "balance"], name)
    return Count(counter, adjustment.how, adjustment.amount)


def _toward(typed: str, scope: Scope) -> Count:
    """A side's own name may end in a number, as Legion 9's does."""
    found = (
        None if scope.sides_named(typed) and not typed.startswith("[") else _STEPS.fullmatch(typed)
    )
    side, steps = (found[1], found[2]) if found else (typed, "1")
    sign = "+" if scope.side(side) == HIGH else "-"
    return Count("balance", "add", parse_expression(sign + steps))
