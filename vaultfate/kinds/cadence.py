"""Reading when a conflict or a clock is next due."""

from vaultfate.calendars.cadence import Cadence
from vaultfate.calendars.spans import Span
from vaultfate.game.world import World
from vaultfate.reading.fields import Fields, read_period


def read_every(fields: Fields, world: World) -> Span | None:
    return fields.read("every", lambda typed: read_period(typed, world.calendar))


def read_cadence(fields: Fields, world: World, every: Span) -> tuple[Cadence, bool]:
    """Also whether the note has been opened. If not, it counts from now."""
    last = fields.date("last_check", world.calendar)
    day_of_month = fields.number("day_of_month", 1, 10_000, edited=True) or 0
    return Cadence(every, world.played if last is None else last, day_of_month), last is not None
