"""The end of a dawn: what the rules that played set off in other notes, and then triggers."""

from collections.abc import Container, Iterator, Sequence

from vaultfate.core.effects.chains import Cause, carry_out
from vaultfate.core.events import Event
from vaultfate.core.triggers.triggers import (
    Fired,
    Owed,
    Trigger,
    Triggers,
    is_due,
    triggers_in,
    waiting_triggers,
)
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.clocks.play import Ticked


def next_dawn(world: World, after: Day) -> Day | None:
    days = [trigger.day for note in world.live(Triggers) for trigger in note.lines]
    days += [trigger.day for _, trigger in triggers_in(world, world.path).held]
    return min((day for day in days if day is not None and day > after), default=None)


def react(
    world: World, day: Day, events: Sequence[Event], leave: Container[str] = ()
) -> Iterator[Event]:
    """Each event must be applied, and added to `events`, as it is yielded."""
    for event in [event for event in events if isinstance(event, Ticked) and event.onward]:
        dice = world.dice(day, event.path, "onward")
        yield from carry_out(world, day, Cause("Rule", event.path), event.onward, dice)
    while due := _due(world, day, events, leave):
        for path, trigger in due:
            yield Fired(day, path, trigger)
            twins = triggers_in(world, path).lines.count(trigger)
            dice = world.dice(day, path, f"trigger {trigger.label} {twins}")
            cause = Cause("Trigger", path, trigger.condition)
            yield from carry_out(world, day, cause, trigger.effects, dice)
    if held := triggers_in(world, world.path).held:
        happened = _happened(events)
        for path, trigger in held:
            has_happened = (trigger.subject, trigger.happening) in happened
            if has_happened or trigger.day == day > world.played:
                yield Owed(day, path, trigger)


def _happened(events: Sequence[Event]) -> set[tuple[str, str]]:
    return {(event.path, words) for event in events for words in event.happenings()}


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
