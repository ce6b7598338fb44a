"""When a conflict or a clock is next due: read, written and shown."""

from vaultfate.core.kind import Properties
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.world import World
from vaultfate.ground.calendars.cadence import Cadence
from vaultfate.ground.calendars.spans import Span
from vaultfate.vault.fields import Fields, read_period


def read_every(fields: Fields, world: World) -> Span | None:
    return fields.read("every", lambda typed: read_period(typed, world.calendar))


def read_cadence(fields: Fields, world: World, every: Span) -> tuple[Cadence, bool]:
    """Also whether the note has been opened. If not, it counts from now."""
    last = fields.date("last_check", world.calendar)
    day_of_month = fields.number("day_of_month", 1, 10_000, edited=True) or 0
    return Cadence(every, world.played if last is None else last, day_of_month), last is not None


def cadence_properties(cadence: Cadence, opened: bool, recorder: Recorder) -> Properties:
    last_check = recorder.date(cadence.last) if opened else None
    return {"last_check": last_check, "day_of_month": cadence.day_of_month}


def next_roll(cadence: Cadence, state: str, world: World) -> str:
    """Its date, or else the state that keeps it from rolling."""
    if state != "open":
        return state
    return world.calendar.format(cadence.next_after(world.calendar, world.played))
