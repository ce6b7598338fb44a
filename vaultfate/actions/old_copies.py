"""An editor or a sync may put back a world note from before an undo.

Its dates would then pass for played, and the days that were undone would never roll.
"""

from vaultfate.actions.run import Run
from vaultfate.calendars.calendar import DateError
from vaultfate.calendars.dates import read_date
from vaultfate.game.dawns import play_until
from vaultfate.reading.shelf import Shelf
from vaultfate.reading.world import last_checks


def uphold_undo(run: Run) -> None:
    memory = run.recall()
    if run.path not in memory.undone or run.dashboard.take >= memory.takes.get(run.path, 0):
        return
    world = run.world.fork()
    try:
        start, end = (read_date(day, world.calendar) for day in memory.undone[run.path])
    except DateError:
        return  # the calendar has been changed since
    if not run.dashboard.lines or not start < world.rolled_through <= end:
        return
    checks = last_checks(Shelf(run.catalog, run.path), world.calendar)
    world.played = max([start, *checks.values()])
    if not play_until(world, world.rolled_through, pause=True).events:
        return
    date = world.calendar.format(world.played)
    with run.writing() as scribe:
        scribe.set(world.path, rolled_through=date)
        if world.today == world.rolled_through:
            scribe.set(world.path, today=date)
    run.messages.append(f"{world.path} was a copy from before an undo, so is back at {date}.")
