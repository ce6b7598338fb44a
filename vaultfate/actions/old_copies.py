"""An editor or a sync may put back a world note from before an undo.

Its dates would then pass for played, and the days that were undone would never roll. So this
device remembers which days it undid, until they have been played again.
"""

from vaultfate.actions.run import Run
from vaultfate.calendars.calendar import DateError
from vaultfate.calendars.dates import read_date
from vaultfate.game.dawns import play_until
from vaultfate.game.threads import Thread
from vaultfate.game.world import World
from vaultfate.reading.shelf import Shelf
from vaultfate.reading.world import last_checks


def uphold_undo(run: Run) -> None:
    memory = run.recall()
    if run.path not in memory.undone or run.dashboard.take >= memory.takes.get(run.path, 0):
        return
    world, undone = run.world.fork(), _undone_days(run)
    if not run.dashboard.lines or world.rolled_through not in undone:
        return
    checks = last_checks(Shelf(run.catalog, run.path), world.calendar)
    world.played = max([undone.start - 1, *checks.values()])
    if not _would_roll(world):
        return
    date, picks = world.calendar.format(world.played), memory.undone[run.path][2:]
    with run.writing() as scribe:
        scribe.set(world.path, rolled_through=date)
        if world.today == world.rolled_through:
            scribe.set(world.path, today=date)
        if picks and not world.picks and world.played < undone.start:
            scribe.set(world.path, next_picks=tuple(picks))
    run.messages.append(f"{world.path} was a copy from before an undo, so is back at {date}.")


def days_undone(run: Run) -> tuple[str, ...]:
    """What to remember as an undo ends. Undos in a row make one stretch of days."""
    now, was = run.draft.note(run.path), run.draft.index.note(run.path)
    start, end, *_ = run.recall().undone.get(run.path, ("", ""))
    before = was.value("rolled_through")
    furthest = end if start == before else before
    return now.value("rolled_through"), furthest, *now.items("next_picks")


def forget_days_played(run: Run, *, corrected: bool = False) -> None:
    """Call this once the clock has moved."""
    memory = run.recall()
    if run.path not in memory.undone:
        return
    undone = {path: days for path, days in memory.undone.items() if path != run.path}
    days, world = _undone_days(run), run.world
    if not corrected and days and world.rolled_through < days[-1]:
        undone[run.path] = tuple(map(world.calendar.format, (world.rolled_through, days[-1])))
    run.memory = memory._replace(undone=undone)


def _undone_days(run: Run) -> range:
    try:
        start, end = (read_date(d, run.world.calendar) for d in run.recall().undone[run.path][:2])
    except DateError:
        return range(0)  # the calendar has been changed since
    return range(start + 1, end + 1)


def _would_roll(world: World) -> bool:
    for thread in world.live(Thread):
        if thread.last_check is None:
            world.put(thread._replace(last_check=world.played))
    return bool(play_until(world, world.rolled_through, pause=True).events)
