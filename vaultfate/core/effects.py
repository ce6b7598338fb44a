"""Effects: all that a deed, a trigger or a rule can do. A mechanic adds its own."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from vaultfate.core.kind import Writers
from vaultfate.core.lines import DEED, EFFECT
from vaultfate.core.players import remark_on_own_status
from vaultfate.core.recorder import Recorder
from vaultfate.core.records import Record
from vaultfate.core.stubs import Stub, stub_of
from vaultfate.core.world import ASLEEP, ENDED, Event, Piece, Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.dice.keyed import Dice
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.paths import name_of

if TYPE_CHECKING:
    from vaultfate.ground.dice.expressions import Expression

MAX_DEPTH = 20
MAX_EFFECTS = 1000
_STATES = {"paused": "**Put on hold.**", "open": "**Under way again.**"}
_DONE = {"start": "Started.", "pause": "Paused.", "close": "Closed."}


class CannotApply(Exception):
    """The message follows "it", as in: it is closed."""


class Cause(Record):
    by: Literal["Deed", "Trigger", "Rule"]
    path: str  # of the note that it is in
    words: str = ""


class Occasion(Record):
    world: World
    day: Day
    path: str  # of the note that the effect falls on
    cause: Cause
    dice: Dice
    depth: int  # how many rules have led to it
    onward: "list[Effect]"  # to add to: what is to follow it


class Effect(Record):
    sets_off_rules = False
    is_a_reroll = False  # so a deed that has it gets new dice, even after an undo

    def happen(self, at: Occasion) -> Iterable[Event]:
        """Each event is applied as it is yielded. May raise CannotApply."""
        raise NotImplementedError

    def check(self, path: str, world: World) -> None:
        """Raises BadValue if it can't fit that note. Every piece has been read by now."""

    def unwrapped(self, path: str) -> "tuple[str, Effect]":
        """Which note it falls on in the end, from the note at `path`, and what it does there."""
        return path, self


class Aimed(Effect):
    """An effect on another note than the one that it is in."""

    path: str
    effect: Effect

    def unwrapped(self, path: str) -> tuple[str, Effect]:
        return self.effect.unwrapped(self.path)


class Change(Effect):
    """An effect on one piece's own properties."""

    def change(self, piece: Any, at: Occasion) -> Player:
        raise NotImplementedError

    def logged(self, was: Any, now: Any, world: World) -> str:
        raise NotImplementedError

    def told(self, was: Any, now: Any, recorder: Recorder) -> list[str]:
        """Its sentences in the Chronicle."""
        return []

    def happen(self, at: Occasion) -> Iterator[Event]:
        world, day, path = at.world, at.day, at.path
        if (state := world.player(path).state) in ENDED:
            raise CannotApply(f"is {state}")
        if not (isinstance(self, SetState) and self.ends):
            yield from world.player(path).before_a_change(world, day)
        piece = self.change(world.player(path), at)
        stub = stub_of(world, path) if piece.state == "closed" else None
        yield Affected(day, path, at.cause, (piece, stub.settled()) if stub else (piece,), self)
        yield from piece.consequences(world, day)


class SetState(Change):
    verb: str  # start, pause, close or finish

    @property
    def ends(self) -> bool:
        return self.verb in ("close", "finish")

    def change(self, piece: Player, at: Occasion) -> Player:
        if self.ends:
            return piece.closed()
        if piece.state not in (ASLEEP if self.verb == "start" else ("open",)):
            raise CannotApply(f"is {'already ' * (piece.state in ('open', 'paused'))}{piece.state}")
        if self.verb == "pause":
            return piece._replace(state="paused")
        return piece.started(at.world, at.day)

    def logged(self, was: Player, now: Player, world: World) -> str:
        return _DONE.get(self.verb, "Finished by the party.") + now.news_since(was, world)

    def told(self, was: Player, now: Player, recorder: Recorder) -> list[str]:
        if self.verb == "finish":
            return ["**The party dealt with it.**"]
        if self.ends:
            return recorder.chronicle.ended(now.path)
        is_new = was.state == "dormant"
        return recorder.chronicle.began(now.path) if is_new else [_STATES[now.state]]


class Count(Change):
    """Moves a number that a piece's rules give it, within its limits."""

    name: str
    how: Literal["add", "set"]
    amount: "Expression"

    def counted(self, piece: Player, low: int, high: int, at: Occasion) -> int:
        was: int = getattr(piece, self.name)
        now = min(max(self.amount.roll(at.dice, {}).total + was * (self.how == "add"), low), high)
        if now == was:
            raise CannotApply(f"stays at {self.name} {was}")
        return now


class Acted(Event):
    """The party did something, and its effects follow."""

    why: str


class Caused(Event):
    """An effect fell on the note at `path`."""

    cause: Cause
    pieces: tuple[Piece, ...]  # as it leaves them

    def changes(self, world: World) -> Iterable[Piece]:
        return self.pieces

    def outcomes(self) -> list[str]:
        return ["ends" for piece in self.pieces[:1] if piece.state == "closed"]


class Affected(Caused):
    effect: Change

    def happenings(self) -> list[str]:
        return ["starts"] * (self.effect == SetState("start"))


class Noted(Caused):
    outcome: str  # for the log alone


class Unaffected(Noted):
    pass


class Halted(Caused):
    """A chain passed a limit, and was cut short."""

    reason: str

    pauses = True


def carry_out(
    world: World, day: Day, cause: Cause, effects: Sequence[Effect], dice: Dice
) -> Iterator[Event]:
    """With all that follows from them. Each event must be applied as it is yielded."""
    waiting, followed = deque((cause, effect, 0) for effect in effects), 0
    while waiting:
        cause, effect, depth = waiting.popleft()
        path, onward = cause.path, list[Effect]()
        while isinstance(effect, Aimed):
            path, effect = effect.path, effect.effect
        followed += bool(depth)
        if depth > MAX_DEPTH or followed > MAX_EFFECTS:
            limit = f"{MAX_DEPTH} in a row" if depth > MAX_DEPTH else f"{MAX_EFFECTS:,} effects"
            yield halted(world, day, cause, f"rules set each other off past the limit of {limit}")
            waiting = deque(link for link in waiting if not link[2])
            continue
        try:
            if not world.has(path):
                raise CannotApply("can't be read")
            yield from effect.happen(Occasion(world, day, path, cause, dice, depth, onward))
        except CannotApply as why:
            yield Unaffected(day, path, cause, (), f"No effect, as it {literal(str(why))}.")
        waiting.extendleft((Cause("Rule", path), each, depth + 1) for each in reversed(onward))


def halted(world: World, day: Day, cause: Cause, reason: str) -> Halted:
    piece = world.players().get(cause.path)
    if piece and piece.runs_rules and piece.state == "open":
        return Halted(day, cause.path, cause, (piece._replace(state="paused"),), reason)
    return Halted(day, cause.path, cause, (), reason)


def report_effect(event: Caused, recorder: Recorder, outcome: str, *told: str) -> None:
    """In the note that it fell on, and in the one that it came from."""
    by, source, words = event.cause.by, event.cause.path, event.cause.words
    world = recorder.world
    elsewhere = source != event.path and (by, source) != ("Deed", world.path)
    said = {"by": by, "cause": inline(words).rstrip("."), "outcome": outcome}
    applied = not isinstance(event, Unaffected | Halted)
    facts = {"by": by.lower(), "source": name_of(source), "cause": words, "applied": applied}
    if world.has(event.path):
        line = EFFECT.write(**said, source=recorder.link(source, world.title(source)) * elsewhere)
        told = (_following(event, recorder), *told) if any(told) else ()
        recorder.report(event, line, facts | {"outcome": outcome}, told)
    if elsewhere:
        target = recorder.link(event.path, world.title(event.path))
        recorder.log(event.day, source, EFFECT.write(**said, target=target).text)


def _following(event: Caused, recorder: Recorder) -> str:
    """The other piece that an effect came from, which a When names in its condition."""
    from vaultfate.core.chronicle import linked

    source, players = event.cause.path, recorder.world.players()
    stub = recorder.world.find(Stub, source)
    causes = (*linked(event.cause.words, source, recorder.names), stub.source if stub else source)
    cause = next((path for path in causes if path in players and path != event.path), None)
    return f"In the wake of {recorder.link(cause, players[cause].title)}:" if cause else ""


def _write_acted(event: Acted, recorder: Recorder) -> None:
    deed = recorder.chronicle.under(DEED, event.why, event.path)
    recorder.tell(event.day, event.path, deed)


def _write_affected(event: Affected, recorder: Recorder) -> None:
    now, effect = event.pieces[0], event.effect
    was = recorder.was(type(now), event.path)
    outcome = effect.logged(was, now, recorder.world)
    report_effect(event, recorder, outcome, *effect.told(was, now, recorder))
    if now.state == "closed":
        remark_on_own_status(event.path, recorder)


def _write_noted(event: Noted, recorder: Recorder) -> None:
    report_effect(event, recorder, event.outcome)


def _write_halted(event: Halted, recorder: Recorder) -> None:
    report_effect(event, recorder, f"**Paused**, because {event.reason}.")
    resume = ' Then set its fate_state to "open".' * bool(event.pieces)
    message = f"this was cut short, because {event.reason}. Break the circle.{resume}"
    recorder.warn(event.path, message)


WRITERS: Writers = {
    Acted: _write_acted,
    Affected: _write_affected,
    Noted: _write_noted,
    Unaffected: _write_noted,
    Halted: _write_halted,
}
