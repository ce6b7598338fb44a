"""What the watcher does for one world once its notes have settled."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.commands.advance import Advance, correct_date, move
from vaultfate.commands.undo import fingerprint, last_step, take_back
from vaultfate.dashboard.block import UNDO, parse_dashboard
from vaultfate.dashboard.boxes import time_boxes
from vaultfate.disk import files, journal
from vaultfate.disk.access import disk_errors
from vaultfate.disk.commit import finish_interrupted, write
from vaultfate.disk.lock import Busy, locked
from vaultfate.disk.scan import Index
from vaultfate.engine.finish import seal
from vaultfate.engine.gm_edits import apply_gm_edits
from vaultfate.engine.place import Place, worlds_meant
from vaultfate.engine.redraw import nothing_done
from vaultfate.engine.report import Outcome
from vaultfate.engine.transaction import Transaction
from vaultfate.game import journey
from vaultfate.notes.detect import sniff
from vaultfate.notes.escaping import literal
from vaultfate.notes.marked_block import read_block, without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, Unreadable
from vaultfate.notes.problems import Refusal as Refusal  # the watcher's one kind of error
from vaultfate.notes.prose import unticked, without_stamps
from vaultfate.paths import folder_of

_LOCK_SECONDS = 0.5  # the loop will try again, and must keep listening meanwhile


class Unsettled(Exception):
    """A note that this depends on is being typed in. Try again when it has settled."""


class Tended(NamedTuple):
    outcome: Outcome | None = None  # None if nothing needed writing
    written: tuple[tuple[str, str], ...] = ()  # each path and its new text, "" if it is deleted
    more_to_do: bool = False  # a tick took this turn, so something else may have had to wait
    trouble: Refusal | None = None  # for the terminal
    may_pass: bool = False  # the trouble is the disk's or ours, so may end with no note changing


def worlds_in(index: Index, place: Place) -> list[str]:
    return worlds_meant(Transaction(index, place).catalog, place)


def just_ticked(old: str, new: str) -> bool:
    """Whether a save changed nothing but boxes, so that nobody is in mid-sentence."""
    return old != new and unticked(without_stamps(old)) == unticked(without_stamps(new))


def just_redrawn(old: str, new: str) -> bool:
    """Whether another device drew the dashboard. To answer it would start an endless rally."""
    if old == new or without_block(old) != without_block(new):
        return False
    with suppress(Unreadable):
        dashboard = parse_dashboard(read_block(Note("", new)))
        return bool(dashboard.lines) and not dashboard.ticked and not dashboard.typed_in
    return False


def recover(place: Place) -> list[str]:
    with disk_errors(place.root), locked(place.root, "watch", wait=_LOCK_SECONDS):
        _, said, left = finish_interrupted(place.root)
    return [*said, *map(str, left)]


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal(f"vaultfate met an error of its own ({error!r}). Please report it.")


def tend(index: Index, path: str, busy: Collection[str], auto: bool) -> Tended:
    """Raises Unsettled, journal.Stale or Busy, to be tried again."""
    found = Transaction(index, Place(index.root, folder_of(path)), path)
    ticks = found.fresh_ticks()
    if ticks and _in_flux(found, busy):
        raise Unsettled

    def attempt(act: Callable[[Transaction], None], extra: tuple[Problem, ...] = ()) -> Tended:
        tx = Transaction(index, found.place, path)
        act(tx)
        tended = _commit(tx, busy, extra)
        return tended._replace(more_to_do=bool(ticks and tended.written))

    try:
        return attempt(lambda tx: _obey(tx, auto))
    except (Unsettled, journal.Stale, Busy):
        raise
    except Exception as error:
        reason = as_refusal(error)
    if journal.is_unfinished(index.root):
        raise reason
    if ticks and (declined := attempt(lambda tx: _decline(tx, reason))).written:
        return declined
    shown = reason.problems or (Problem(path, 1, reason.message),)
    may_pass = not set(shown) <= set(found.reading.problems)
    return attempt(lambda tx: None, shown)._replace(trouble=reason, may_pass=may_pass)


def _commit(tx: Transaction, busy: Collection[str], extra: tuple[Problem, ...]) -> Tended:
    step, root = seal(tx, "watch", extra=extra), tx.place.root
    if not step.changes and not step.memory:
        return Tended()
    if any(change.path in busy for change in step.changes) or (tx.journey and _in_flux(tx, busy)):
        raise Unsettled
    with disk_errors(root), locked(root, "watch", wait=_LOCK_SECONDS):
        # Every command changes the world note, so this shows that none ran meanwhile.
        moved_on = files.read(root / tx.path) != tx.draft.index.note(tx.path).text.encode()
        if moved_on or journal.is_unfinished(root):
            raise journal.Stale(tx.path)
        outcome = write(tx, step)
    return Tended(outcome, tuple((change.path, change.after or "") for change in step.changes))


def _in_flux(tx: Transaction, busy: Collection[str]) -> bool:
    """Whether the index is behind on any note that this world plays. Days are played just once."""
    index, catalog, world = tx.draft.index, tx.catalog, tx.reading.world
    thread_folders = (world.settings.folders["thread"],) if world else ()

    def matters(path: str) -> bool:
        if catalog.kinds.get(path) in ("rule", "calendar"):  # worlds may share these
            return True
        if catalog.world_of(path) != tx.path or not path.lower().endswith(".md"):
            return False
        if path in index.loaded or path.startswith(thread_folders):
            return True
        with suppress(OSError):
            return path not in index.excluded and sniff(f"{index.root}/{path}") is not None
        return False

    return any(map(matters, busy))


def _obey(tx: Transaction, auto: bool) -> None:
    ticks = tx.fresh_ticks()
    if tx.dashboard.undo_label and (undo := UNDO + tx.dashboard.undo_label) in ticks:
        _undo(tx, undo)
        return
    world, held = tx.world, _still_as_undone(tx)
    asked = [box for box in time_boxes(world, tx.reading.calendarium_today) if box.label in ticks]
    tx.spent_ticks.update(box.label for box in asked)
    if len(asked) > 1:
        raise Refusal("Several boxes that move time were ticked. Tick just one.")
    follows = auto and world.today > world.played and not journey.doubt(world)
    if asked and asked[0].to is None:
        correct_date(tx)
    elif asked and asked[0].to is not None:
        _advance(tx, asked[0].to)
    elif follows and world.path not in held and not tx.reading.errors:
        move(tx, Advance(to="today"))
    else:
        apply_gm_edits(tx, leave=held)


def _undo(tx: Transaction, label: str) -> None:
    last = last_step(tx)
    if last is None or UNDO + literal(last[1].label) != label:
        latest = f'The last change made here is "{last[1].label}".' if last else ""
        raise Refusal(f"That is not the last change made on this device. {latest}".strip())
    tx.spent_ticks.add(label)
    take_back(tx)


def _advance(tx: Transaction, to: Day) -> None:
    """An old copy of the world note may bring a tick again. That must not run on past a pause."""
    world = tx.world
    is_old_copy = world.today <= world.rolled_through < world.played
    end = min(to, world.played) if is_old_copy else to
    move(tx, Advance(to=world.calendar.format(end)))
    if end < to:
        with tx.writing() as recorder:
            recorder.set(world.path, heading_for=recorder.date(to))


def _decline(tx: Transaction, reason: Refusal) -> None:
    """Clear the ticks and say why, in words that stay true once the problem is mended."""
    why = reason.message
    if reason.problems:
        first, more = reason.problems[0], len(reason.problems) - 1
        why = f"{first.path}, line {first.line}: {first.message}"
        why += f" (And {more} more.)" * bool(more) + " Once that is mended, tick it again."
    ticks = tx.fresh_ticks()
    tx.spent_ticks.update(ticks)
    tx.messages.append(f"{nothing_done(*ticks)}. {why}")


def _still_as_undone(tx: Transaction) -> set[str]:
    """Notes that stand as an undo left them. Once the GM edits one, it is theirs to play again."""
    memory = tx.recall()
    mine = {path for path in memory.held if tx.catalog.world_of(path) == tx.path}
    held = {p for p in mine if p in tx.catalog.kinds and fingerprint(tx, p) == memory.held[p]}
    if released := mine - held:
        tx.memory = memory._replace(
            held={p: f for p, f in memory.held.items() if p not in released}
        )
    return held
