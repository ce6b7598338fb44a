"""The world's date: how it moves, where an advance is going, and when it is in doubt."""

from collections.abc import Iterator
from typing import Literal

from vaultfate.core.events import Event, apply
from vaultfate.core.stubs import Stub
from vaultfate.core.world import Picks, Piece, Timeline, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span

DOUBTFUL_GAP = Span(weeks=10)
MAX_JOURNEY = Span(years=100)


class Moved(Event):
    """Time reached `day`, which falls short of the destination if the jump paused."""

    destination: Day
    playing: tuple[str, ...] = ()


class Corrected(Event):
    """The last day played is now `day`, with no rolls."""

    today: Day


class Redated(Event):
    """A note was dated after the corrected date, and is brought back to it."""


class Picked(Event):
    picks: Picks


class BroughtAlong(Event):
    """These clocks play during a jump, though they are paused or dormant."""

    playing: tuple[str, ...]


class SetOut(Event):
    until: Day
    doing: str


class Skipped(Event):
    until: Day


@apply.register
def _moved(event: Moved, world: World) -> Iterator[Piece]:
    was, day = world.timeline, event.day
    yield was._replace(
        today=day,
        rolled_through=max(was.rolled_through, day),
        played=max(was.played, day),
        witness=was.witness if day < was.played else "",
        heading_for=event.destination if event.destination > day else None,
        playing=event.playing if event.destination > day else (),
    )


@apply.register
def _corrected(event: Corrected, world: World) -> Iterator[Piece]:
    yield Timeline(world.path, event.today, event.day, event.day, picks=world.picks)


@apply.register
def _redated(event: Redated, world: World) -> Iterator[Piece]:
    if stub := world.find(Stub, event.path):
        yield stub._replace(day=event.day)
    elif player := world.players().get(event.path):
        yield player.checked_on(event.day)


@apply.register
def _picked(event: Picked, world: World) -> Iterator[Piece]:
    yield world.timeline._replace(picks=event.picks)


@apply.register
def _brought_along(event: BroughtAlong, world: World) -> Iterator[Piece]:
    yield world.timeline._replace(playing=event.playing)


def doubt(world: World) -> Literal["last_check", "ahead", "behind"] | None:
    """A gap this long is more likely a corrected date or a typo than time that passed."""

    def far(earlier: Day, later: Day) -> bool:
        return later > add_span(world.calendar, earlier, DOUBTFUL_GAP)

    if far(max(world.timeline.rolled_through, world.today), world.played):
        return "last_check" if far(world.timeline.rolled_through, world.played) else "behind"
    if far(world.played, world.today):
        return "ahead"
    return "behind" if far(world.today, world.played) else None


def paused_destination(world: World) -> Day | None:
    heading_for = world.timeline.heading_for
    return heading_for if heading_for is not None and heading_for > world.today else None


def default_destination(world: World) -> Day:
    """Resume a paused jump, catch up to `today`, or else go to the next check day."""
    if (paused := paused_destination(world)) is not None:
        return paused
    if world.today > world.timeline.rolled_through:
        return world.today
    return world.next_check_day(world.today)


def starting_day(world: World) -> Day:
    return min(world.today, world.timeline.rolled_through)


def too_far(world: World, end: Day) -> bool:
    return end > add_span(world.calendar, world.played, MAX_JOURNEY)
