"""What the watcher does for one world once its notes have settled."""

from collections.abc import Callable, Container
from contextlib import suppress

from vaultfate.actions.advance import Advance, correct_date, move
from vaultfate.actions.outcome import Outcome
from vaultfate.actions.place import Place, worlds_meant
from vaultfate.actions.run import Run
from vaultfate.actions.transaction import disk_errors, finish_interrupted, seal, write
from vaultfate.actions.undoing import fingerprint, last_step, take_back
from vaultfate.actions.upkeep import keep_up
from vaultfate.game import journey
from vaultfate.notes.dashboard import UNDO, parse_dashboard
from vaultfate.notes.escaping import literal
from vaultfate.notes.marked_block import read_block, without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, Refusal, Unreadable
from vaultfate.notes.prose import unticked, without_stamps
from vaultfate.reading.folders import folder_of
from vaultfate.vault import files, journal
from vaultfate.vault.index import Index
from vaultfate.vault.lock import Busy, locked
from vaultfate.writing.boxes import time_boxes


class Unsettled(Exception):
    """A note that this would write to is being typed in. Try again when it has settled."""


def worlds_in(index: Index, place: Place) -> list[str]:
    return worlds_meant(Run(index, place).catalog, place)


def just_ticked(old: str, new: str) -> bool:
    """Whether a save changed nothing but boxes, so that nobody is in mid-sentence."""
    return unticked(without_stamps(old)) == unticked(without_stamps(new))


def just_redrawn(old: str, new: str) -> bool:
    """Whether another device drew the dashboard. To answer it would start an endless rally."""
    if without_block(old) != without_block(new):
        return False
    with suppress(Unreadable):
        dashboard = parse_dashboard(read_block(Note("", new)))
        return not dashboard.ticked and not dashboard.typed_in
    return False


def recover(place: Place) -> list[str]:
    with disk_errors(place.root), locked(place.root, "watch"):
        _, said, left = finish_interrupted(place.root)
    return [*said, *map(str, left)]


def tend(index: Index, path: str, busy: Container[str], auto: bool) -> Outcome | None:
    """None if there was nothing to do. Raises Unsettled, or journal.Stale, to be tried again."""
    place = Place(index.root, folder_of(path))

    def attempt(act: Callable[[Run], None], extra: tuple[Problem, ...] = ()) -> Outcome | None:
        run = Run(index, place, path)
        act(run)
        step = seal(run, "watch", extra=extra)
        if not step.changes and not step.memory:
            return None
        if any(change.path in busy for change in step.changes):
            raise Unsettled
        with disk_errors(place.root), locked(place.root, "watch"):
            # Every command changes the world note, so this shows that none ran meanwhile.
            moved_on = files.read(index.root / path) != index.note(path).text.encode()
            if moved_on or journal.is_unfinished(place.root):
                raise journal.Stale(path)
            return write(run, step)

    try:
        return attempt(lambda run: _obey(run, auto))
    except Busy:
        raise
    except Refusal as refusal:
        reason = refusal
    if journal.is_unfinished(place.root):
        raise reason
    return attempt(lambda run: _decline(run, reason), reason.problems)


def _obey(run: Run, auto: bool) -> None:
    ticks = run.fresh_ticks()
    if undo := next((label for label in ticks if label.startswith(UNDO)), None):
        last = last_step(run)
        if last is None or UNDO + literal(last[1].label) != undo:
            latest = f'The last change made here is "{last[1].label}".' if last else ""
            raise Refusal(f"That is not the last change made on this device. {latest}".strip())
        run.spent_ticks.add(undo)
        take_back(run)
        return
    world, held = run.world, _still_as_undone(run)
    asked = [box for box in time_boxes(world, run.reading.calendarium_today) if box.label in ticks]
    run.spent_ticks.update(box.label for box in asked)
    if len(asked) > 1:
        raise Refusal("Several boxes that move time were ticked. Tick just one.")
    follows = auto and world.today > world.played and not journey.doubt(world)
    if asked and asked[0].to is None:
        correct_date(run)
    elif asked and asked[0].to is not None:
        move(run, Advance(to=world.calendar.format(asked[0].to)))
    elif follows and world.path not in held and not run.reading.errors:
        move(run, Advance(to="today"))
    else:
        keep_up(run, leave=held)


def _decline(run: Run, reason: Refusal) -> None:
    """Clear the ticks and say why. The problems themselves are listed below the receipt."""
    if ticks := run.fresh_ticks():
        run.spent_ticks.update(ticks)
        why = "Mend the problem below, then tick it again." if reason.problems else reason.message
        run.messages.append(f"Nothing was done for that tick. {why}")


def _still_as_undone(run: Run) -> set[str]:
    """Notes that stand as an undo left them. Once the GM edits one, it is theirs to play again."""
    memory = run.recall()
    mine = {path for path in memory.held if run.catalog.world_of(path) == run.path}
    held = {p for p in mine if p in run.catalog.kinds and fingerprint(run, p) == memory.held[p]}
    if released := mine - held:
        run.memory = memory._replace(
            held={p: f for p, f in memory.held.items() if p not in released}
        )
    return held
