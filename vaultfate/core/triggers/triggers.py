"""Triggers: lines in a note that wait for a tick, a happening or a date."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from vaultfate.core.effects.effects import Effect
from vaultfate.core.events import Event, apply
from vaultfate.core.world import ENDED, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.conflicts.rules import Conflict

MAX_TRIGGERS = 500


class Trigger(NamedTuple):
    """An If has neither a day nor a subject."""

    label: str  # all that follows its box
    condition: str  # as Markdown, with its If, When or On
    typed: str  # its effects, as Markdown
    effects: tuple[Effect, ...]
    ticked: bool = False
    day: Day | None = None
    subject: str = ""  # the path of the piece that a When watches
    happening: str = ""  # as in "twists badly". A win is "side_3" or "side_18"

    @property
    def is_if(self) -> bool:
        return self.day is None and not self.subject


class Triggers(NamedTuple):
    """Those in one note that have yet to fire."""

    path: str
    lines: tuple[Trigger, ...]
    # The world note's also has, with their paths, all those that a fault keeps from firing.
    held: tuple[tuple[str, Trigger], ...] = ()

    @property
    def state(self) -> str:
        return "open" if self.lines or self.held else "settled"


class Fired(Event):
    trigger: Trigger


class Owed(Event):
    """Its moment came while it was held. It is ticked, and so fires once it is mended."""

    trigger: Trigger


class Acted(Event):
    """The party did something, and its effects follow."""

    why: str


@apply.register
def _fired(event: Fired, world: World) -> Iterator[Piece]:
    known = world.get(Triggers, event.path)
    lines = list(known.lines)
    lines.remove(event.trigger)
    yield known._replace(lines=tuple(lines))


@apply.register
def _owed(event: Owed, world: World) -> Iterator[Piece]:
    known = world.get(Triggers, world.path)
    held = list(known.held)
    held.remove((event.path, event.trigger))
    yield known._replace(held=tuple(held))


def triggers_in(world: World, path: str) -> Triggers:
    return world.find(Triggers, path) or Triggers(path, ())


def waiting_triggers(world: World) -> Iterator[tuple[str, Trigger]]:
    """Each with its note's path, in the order in which they would fire."""
    return ((note.path, trigger) for note in world.open(Triggers) for trigger in note.lines)


def is_due(trigger: Trigger, world: World, day: Day, happened: Container[tuple[str, str]]) -> bool:
    if trigger.subject and not trigger.ticked:
        return (trigger.subject, trigger.happening) in happened or _has_come_about(trigger, world)
    return trigger.ticked or trigger.day == day


def _has_come_about(trigger: Trigger, world: World) -> bool:
    """An ending shows in the piece itself, so one that the GM typed by hand counts too."""
    piece = world.players().get(trigger.subject)
    if not piece:
        return False
    if trigger.happening == "ends":
        return piece.state in ENDED
    if isinstance(piece, Conflict):
        return piece.state == "closed" and trigger.happening == f"side_{piece.balance}"
    return trigger.happening == f"is {piece.state}"
