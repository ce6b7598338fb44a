"""Writing down that a conflict or a clock has had its turn, and saying when its next is."""

from vaultfate.calendars.cadence import Cadence
from vaultfate.game.world import World
from vaultfate.history.recorder import Recorder


def record_cadence(path: str, before: Cadence, after: Cadence, recorder: Recorder) -> None:
    recorder.set(path, last_check=recorder.date(after.last))
    if after.day_of_month != before.day_of_month:
        recorder.set(path, day_of_month=after.day_of_month)


def next_roll(cadence: Cadence, state: str, world: World) -> str:
    """Its date, or else the state that keeps it from rolling."""
    if state != "open":
        return state
    return world.calendar.format(cadence.next_after(world.calendar, world.played))
