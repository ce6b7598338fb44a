"""Carrying out effects, and all that follows from them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from vaultfate.core.effects.changes import CannotApply, changed
from vaultfate.core.effects.effects import (
    Adjust,
    After,
    Aimed,
    Effect,
    Interrupt,
    InTurn,
    OnPiece,
    RollRule,
    SetState,
    Stop,
    unwrapped,
)
from vaultfate.core.effects.turns import Turn, TurnPart
from vaultfate.core.events import Event, apply
from vaultfate.core.stubs import stub_of
from vaultfate.core.triggers.triggers import MAX_TRIGGERS, Trigger, triggers_in
from vaultfate.core.world import ENDED, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import add_span
from vaultfate.ground.dice.keyed import Dice
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts import rules as conflicts
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.threads import rules as threads
from vaultfate.play.pieces.threads.rules import Thread

MAX_DEPTH = 20
MAX_EFFECTS = 1000


class Cause(NamedTuple):
    by: Literal["Deed", "Trigger", "Rule"]
    path: str  # of the note that it is in
    words: str = ""


class Caused(Event):
    """An effect fell on the note at `path`."""

    cause: Cause
    pieces: tuple[Piece, ...]  # as it leaves them

    def outcomes(self) -> list[str]:
        return ["ends" for p in self.pieces if isinstance(p, Clock) and p.state == "closed"]


class Affected(Caused):
    effect: OnPiece

    def happenings(self) -> list[str]:
        return ["starts"] * (self.effect == SetState("start"))


class Pushed(Caused):
    """A turn that is none of a clock's own."""

    parts: tuple[TurnPart, ...]

    @property
    def pauses(self) -> bool:
        return Interrupt() in self.parts


class Delayed(Caused):
    trigger: Trigger


class Unaffected(Caused):
    reason: str


class Halted(Caused):
    """A chain passed a limit, and was cut short."""

    reason: str

    @property
    def pauses(self) -> bool:
        return True


@apply.register
def _caused(event: Caused, world: World) -> Iterable[Piece]:
    return event.pieces


class _Link(NamedTuple):
    cause: Cause
    effect: Effect
    depth: int


def carry_out(
    world: World, day: Day, cause: Cause, effects: Sequence[Effect], dice: Dice
) -> Iterator[Event]:
    """Each event must be applied as it is yielded."""
    waiting, followed = deque(_Link(cause, effect, 0) for effect in effects), 0
    while waiting:
        cause, effect, depth = waiting.popleft()
        path, onward = cause.path, list[Effect]()
        while isinstance(effect, Aimed):
            path, effect = effect.path, effect.effect
        followed += bool(depth)
        if depth > MAX_DEPTH or followed > MAX_EFFECTS:
            limit = f"{MAX_DEPTH} in a row" if depth > MAX_DEPTH else f"{MAX_EFFECTS:,} effects"
            yield _halted(world, day, cause, f"rules set each other off past the limit of {limit}")
            waiting = deque(link for link in waiting if not link.depth)
            continue
        try:
            if depth and _keeps_a_circle_going(world, cause, effect):
                raise CannotApply("would be set off again by a clock that is paused")
            yield from _fall(world, day, path, cause, effect, dice, onward)
        except CannotApply as why:
            yield Unaffected(day, path, cause, (), str(why))
        waiting.extendleft(_Link(Cause("Rule", path), e, depth + 1) for e in reversed(onward))


def _keeps_a_circle_going(world: World, cause: Cause, effect: Effect) -> bool:
    """Else the delays that wait would go on breeding after the limit had paused their clock."""
    clock = world.find(Clock, cause.path)
    feeds = isinstance(effect, After) and isinstance(unwrapped(effect, "")[1], Adjust | RollRule)
    return feeds and bool(clock and clock.state == "paused")


def _fall(
    world: World,
    day: Day,
    path: str,
    cause: Cause,
    effect: InTurn | OnPiece | After,
    dice: Dice,
    onward: list[Effect],
) -> Iterator[Event]:
    if not world.has(path):
        raise CannotApply("can't be read")
    if isinstance(effect, After):
        yield _delayed(world, day, path, cause, effect)
    elif isinstance(effect, InTurn):
        turn, pieces = _turn(world, path, effect, dice)
        onward += turn.onward
        yield Pushed(day, path, cause, (*pieces, *turn.stubs(world, day, path)), tuple(turn.parts))
    else:
        yield from _change(world, day, path, cause, effect, dice)


def _change(
    world: World, day: Day, path: str, cause: Cause, effect: OnPiece, dice: Dice
) -> Iterator[Event]:
    piece = world.player(path)
    if isinstance(piece, Conflict) and piece.state not in ENDED and effect != SetState("close"):
        yield from conflicts.roll_if_unbalanced(world, day, piece)
    piece = changed(world.player(path), effect, world, day, dice)
    stub = stub_of(world, path) if piece.state == "closed" else None
    yield Affected(day, path, cause, (piece, stub.settled()) if stub else (piece,), effect)
    if isinstance(piece, Thread) and piece.can_twist:
        yield from threads.twist_if_due(world, day, piece)
    elif isinstance(piece, Conflict) and piece.state not in ENDED:
        yield from conflicts.end_if_won(world, day, path)


def _turn(world: World, path: str, effect: InTurn, dice: Dice) -> tuple[Turn, list[Clock]]:
    clock = world.find(Clock, path)
    turn = Turn(clock.numbers if clock else {}, clock.state if clock else "open", dice)
    if not clock or not isinstance(effect, Adjust | RollRule | Stop):
        turn.do(effect)
        return turn, []
    if clock.state == "closed":
        raise CannotApply("is closed")
    if lack := lacking(clock, effect):
        raise CannotApply(f"has no number called {lack}")
    if isinstance(effect, RollRule) and effect.rule.path == clock.rule.path:
        turn.do(effect)
    else:
        turn.push(clock.rule, effect)
    turn.stall(clock.rule.fault(turn.numbers))
    numbers = {name: turn.numbers[name] for name in clock.numbers}
    return turn, [clock._replace(numbers=numbers, state=turn.state)]


def lacking(clock: Clock, effect: Effect) -> str:
    """A number that the effect needs and the clock doesn't have, if there is one."""
    needed = set[str]()
    if isinstance(effect, Adjust):
        needed = {effect.name, *effect.amount.names}
    elif isinstance(effect, RollRule):
        needed = {*effect.rule.counters, *(effect.rule.names - effect.rule.defaults.keys())}
    return min(needed - clock.numbers.keys(), default="")


def _delayed(world: World, day: Day, path: str, cause: Cause, after: After) -> Event:
    due, known = add_span(world.calendar, day, after.span), triggers_in(world, path)
    if len(known.lines) >= MAX_TRIGGERS:
        reason = f"the triggers that wait in one note passed the limit of {MAX_TRIGGERS}"
        return _halted(world, day, cause, reason)
    condition = f"On {world.calendar.format(due)}"
    trigger = Trigger(
        f"{condition}: {after.typed}", condition, after.typed, (after.effect,), day=due
    )
    return Delayed(day, path, cause, (known._replace(lines=(*known.lines, trigger)),), trigger)


def _halted(world: World, day: Day, cause: Cause, reason: str) -> Halted:
    clock = world.find(Clock, cause.path)
    paused = (clock._replace(state="paused"),) if clock and clock.state == "open" else ()
    return Halted(day, cause.path, cause, paused, reason)
