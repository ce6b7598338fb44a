"""Where an advance is going, and when the clock's own dates are in doubt."""

from typing import Literal

from vaultfate.calendars.calendar import Day
from vaultfate.calendars.spans import Span, add_span
from vaultfate.game.world import World

DOUBTFUL_GAP = Span(weeks=10)
MAX_JOURNEY = Span(years=100)


def doubt(world: World) -> Literal["last_check", "ahead", "behind"] | None:
    """A gap this long is more likely a corrected date or a typo than time that passed."""

    def far(earlier: Day, later: Day) -> bool:
        return later > add_span(world.calendar, earlier, DOUBTFUL_GAP)

    if far(max(world.rolled_through, world.today), world.played):
        return "last_check" if far(world.rolled_through, world.played) else "behind"
    if far(world.played, world.today):
        return "ahead"
    return "behind" if far(world.today, world.played) else None


def paused_destination(world: World) -> Day | None:
    heading_for = world.heading_for
    return heading_for if heading_for is not None and heading_for > world.today else None


def default_destination(world: World) -> Day:
    """Resume a paused jump, catch up to `today`, or else go to the next check day."""
    if (paused := paused_destination(world)) is not None:
        return paused
    if world.today > world.rolled_through:
        return world.today
    return world.next_check_day(world.today)


def starting_day(world: World) -> Day:
    return min(world.today, world.rolled_through)


def too_far(world: World, end: Day) -> bool:
    return end > add_span(world.calendar, world.played, MAX_JOURNEY)
