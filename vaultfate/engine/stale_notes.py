"""An editor or a sync may put back a world note from before an undo.

Its dates would then pass for played, and the days that were undone would never roll. So this
device remembers which days it undid, until they have been played again.
"""

from vaultfate.calendars.calendar import DateError
from vaultfate.calendars.dates import read_date
from vaultfate.engine.transaction import Transaction
from vaultfate.game.dawns import play_until
from vaultfate.game.threads import Thread
from vaultfate.game.timeline import Corrected
from vaultfate.game.world import World
from vaultfate.kinds.world.read import last_checks
from vaultfate.notes.plan import Plan
from vaultfate.reading.world_notes import WorldNotes


def uphold_undo(tx: Transaction) -> None:
    memory = tx.recall()
    if tx.path not in memory.undone or tx.dashboard.take >= memory.takes.get(tx.path, 0):
        return
    world, undone = tx.world.fork(), _undone_days(tx)
    if not tx.dashboard.lines or world.timeline.rolled_through not in undone:
        return
    checks = last_checks(WorldNotes(tx.catalog, tx.path), world.calendar)
    played, was = max([undone.start - 1, *checks.values()]), world.timeline
    world.put(was._replace(played=played))
    if not _would_roll(world):
        return
    date, picks = world.calendar.format(played), memory.undone[tx.path][2:]
    today = played if was.today == was.rolled_through else was.today
    tx.record(Corrected(played, world.path, today, by_the_gm=False))
    if picks and not world.picks and played < undone.start:
        plan = Plan()
        plan[world.path].values["next_picks"] = tuple(picks)
        tx.draft.carry_out(plan)
    tx.say(f"{world.path} was a copy from before an undo, so is back at {date}.")


def days_undone(tx: Transaction) -> tuple[str, ...]:
    """What to remember as an undo ends. Undos in a row make one stretch of days."""
    now, was = tx.draft.note(tx.path), tx.source.note(tx.path)
    start, end, *_ = tx.recall().undone.get(tx.path, ("", ""))
    before = was.value("rolled_through")
    furthest = end if start == before else before
    return now.value("rolled_through"), furthest, *now.items("next_picks")


def forget_days_played(tx: Transaction, *, corrected: bool = False) -> None:
    """Call this once the clock has moved."""
    memory = tx.recall()
    if tx.path not in memory.undone:
        return
    undone = {path: days for path, days in memory.undone.items() if path != tx.path}
    days, world = _undone_days(tx), tx.world
    if not corrected and days and world.timeline.rolled_through < days[-1]:
        undone[tx.path] = tuple(
            map(world.calendar.format, (world.timeline.rolled_through, days[-1]))
        )
    tx.remember(memory._replace(undone=undone))


def _undone_days(tx: Transaction) -> range:
    try:
        start, end = (read_date(d, tx.world.calendar) for d in tx.recall().undone[tx.path][:2])
    except DateError:
        return range(0)  # the calendar has been changed since
    return range(start + 1, end + 1)


def _would_roll(world: World) -> bool:
    for thread in world.live(Thread):
        if thread.last_check is None:
            world.put(thread._replace(last_check=world.played))
    return bool(play_until(world, world.timeline.rolled_through, pause=True).events)
