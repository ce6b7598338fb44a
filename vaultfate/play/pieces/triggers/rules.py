"""Triggers: lines in a note that wait for a tick, a happening or a date."""

from collections.abc import Container, Iterator, Sequence

from vaultfate.core.effects import CannotApply, Cause, Caused, Effect, Occasion, carry_out, halted
from vaultfate.core.records import Record
from vaultfate.core.world import Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span

MAX_TRIGGERS = 500


class Trigger(Record):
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


class Triggers(Record):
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

    def changes(self, world: World) -> Iterator[Piece]:
        known = world.get(Triggers, self.path)
        lines = list(known.lines)
        lines.remove(self.trigger)
        yield known._replace(lines=tuple(lines))


class Owed(Event):
    """Its moment came while it was held. It is ticked, and so fires once it is mended."""

    trigger: Trigger

    def changes(self, world: World) -> Iterator[Piece]:
        known = world.get(Triggers, world.path)
        held = list(known.held)
        held.remove((self.path, self.trigger))
        yield known._replace(held=tuple(held))


def triggers_in(world: World, path: str) -> Triggers:
    return world.find(Triggers, path) or Triggers(path, ())


def waiting_triggers(world: World) -> Iterator[tuple[str, Trigger]]:
    """Each with its note's path, in the order in which they would fire."""
    return ((note.path, trigger) for note in world.open(Triggers) for trigger in note.lines)


def next_dawn(world: World, after: Day) -> Day | None:
    days = [trigger.day for note in world.live(Triggers) for trigger in note.lines]
    days += [trigger.day for _, trigger in triggers_in(world, world.path).held]
    return min((day for day in days if day is not None and day > after), default=None)


def react(
    world: World, day: Day, events: Sequence[Event], leave: Container[str]
) -> Iterator[Event]:
    while due := _due(world, day, events, leave):
        for path, trigger in due:
            yield from fire(world, day, path, trigger)
    if held := triggers_in(world, world.path).held:
        happened = _happened(events)
        for path, trigger in held:
            has_happened = (trigger.subject, trigger.happening) in happened
            if has_happened or trigger.day == day > world.played:
                yield Owed(day, path, trigger)


def fire(world: World, day: Day, path: str, trigger: Trigger) -> Iterator[Event]:
    yield Fired(day, path, trigger)
    twins = triggers_in(world, path).lines.count(trigger)
    dice = world.dice(day, path, f"trigger {trigger.label} {twins}")
    cause = Cause("Trigger", path, trigger.condition)
    yield from carry_out(world, day, cause, trigger.effects, dice)


def _happened(events: Sequence[Event]) -> set[tuple[str, str]]:
    found = ((event.path, each) for event in events for each in event.happenings())
    return {(path, each) if isinstance(each, str) else each for path, each in found}


def _due(
    world: World, day: Day, events: Sequence[Event], leave: Container[str]
) -> list[tuple[str, Trigger]]:
    if not world.live(Triggers):
        return []
    happened = _happened(events)
    return [
        (path, trigger)
        for path, trigger in waiting_triggers(world)
        if is_due(trigger, world, day, happened)
        # A happening won't come again, so it can't wait for a note to be free.
        and (path not in leave or (trigger.subject, trigger.happening) in happened)
    ]


def is_due(trigger: Trigger, world: World, day: Day, happened: Container[tuple[str, str]]) -> bool:
    if trigger.ticked or not trigger.subject:
        return trigger.ticked or trigger.day == day
    if (trigger.subject, trigger.happening) in happened:
        return True
    piece = world.players().get(trigger.subject)
    return bool(piece and piece.has_come_about(trigger.happening))


class After(Effect):
    """It waits as a trigger, in the note that it falls on."""

    span: Span
    effect: Effect
    typed: str  # that effect, for the line in which it waits

    def unwrapped(self, path: str) -> tuple[str, Effect]:
        return self.effect.unwrapped(path)

    def happen(self, at: Occasion) -> Iterator[Event]:
        world, source = at.world, at.world.players().get(at.cause.path)
        # Else the delays that wait would go on breeding after the limit had paused their clock.
        is_halted = source and source.runs_rules and source.state == "paused"
        if at.depth and is_halted and self.unwrapped("")[1].sets_off_rules:
            raise CannotApply("would be set off again by a clock that is paused")
        known = triggers_in(world, at.path)
        if len(known.lines) >= MAX_TRIGGERS:
            reason = f"the triggers that wait in one note passed the limit of {MAX_TRIGGERS}"
            yield halted(world, at.day, at.cause, reason)
            return
        # A deed that is recorded late may have been due already.
        due = max(add_span(world.calendar, at.day, self.span), world.played + 1)
        on = f"On {world.calendar.format(due)}"
        trigger = Trigger(f"{on}: {self.typed}", on, self.typed, (self.effect,), day=due)
        known = known._replace(lines=(*known.lines, trigger))
        yield Delayed(at.day, at.path, at.cause, (known,), trigger)


class Delayed(Caused):
    trigger: Trigger
