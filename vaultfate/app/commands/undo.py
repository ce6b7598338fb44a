"""Take back the last change; again, the one before.

Whatever you have typed since stays, and is listed.
"""

from contextlib import suppress
from itertools import islice
from zlib import crc32

from vaultfate.app.dashboard.block import parse_dashboard
from vaultfate.app.table import Command
from vaultfate.core.steps import ledger
from vaultfate.core.steps.command import Done, Request, Undoing
from vaultfate.core.steps.overtaking import later_line
from vaultfate.core.steps.place import worlds_meant
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.edits import Change, LinesEdit, PassageEdit, inverse, line_edits
from vaultfate.ground.markdown.escaping import inline, one_line
from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.marked_block import read_block, with_block, without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description, unticked
from vaultfate.ground.markdown.trigger_lines import was_ticked_by_hand, with_mark
from vaultfate.ground.problems import Problem, Refusal, quoted
from vaultfate.play.story.stubs.read import ticked_boxes
from vaultfate.vault.journal.renames import RenamedNotes, with_mended_links
from vaultfate.vault.journal.shortening import lengthened
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.journal.undo_store import Memory, newest_first
from vaultfate.vault.sorter import require_intact


def undo() -> Request:
    return Request("undo", (), take_back)


def last_step(tx: Transaction) -> tuple[str, Step] | None:
    """In the world that was named or that the GM stands in, or else in any."""
    worlds = tx.catalog.worlds
    if tx.place.world:
        worlds = worlds_meant(tx.catalog, tx.place)
    elif here := tx.catalog.world_of(tx.place.folder):
        worlds = [here]
    return next(iter(_steps(tx, worlds, 1)), None)


def take_back(tx: Transaction) -> Done:
    last = last_step(tx)
    if last is None:
        raise Refusal("There is nothing to undo. Only changes made on this device can be.")
    file, step = last
    worlds = tx.catalog.worlds
    tx.path = worlds[0] if len(worlds) == 1 else step.world
    if tx.path in worlds and (world := tx.dates()):  # which also refuses a newer format
        _refuse_if_overtaken(tx, step, world)
    before = _steps(tx, [tx.path], 2)[1:]
    undoing = Undoing(file, before[0][1].label if before else "")
    stubs = {path for path, kind in tx.catalog.kinds.items() if kind in ("twist", "stub")}
    renamed = RenamedNotes(tx.source, step)
    touched = [path for change in step.changes if (path := _revert(tx, step, change, renamed))]
    for path in sorted(stubs.intersection(touched)):
        _untick(tx, path)
    takes, held, undone = tx.recall()
    take = max(takes.get(tx.path, 0), tx.dashboard.take) + 1
    left_as = {path: fingerprint(tx, path) for path in touched if tx.draft.exists(path)}
    del tx.ledger  # to be read again
    tx.remember(Memory({**takes, tx.path: take}, {**held, **left_as}, undone))
    return Done(f'Undo "{step.label}"', undoing=undoing)


def fingerprint(tx: Transaction, path: str) -> str:
    """How a note stands, as far as the watcher would act on it unasked."""
    note = tx.draft.note(path)
    return note.value("today") if path == tx.path else str(crc32(note.text.encode()))


def _steps(tx: Transaction, worlds: list[str], how_many: int) -> list[tuple[str, Step]]:
    others = set(tx.catalog.worlds) - set(worlds)
    steps = newest_first(tx.source)
    return list(islice((pair for pair in steps if pair[1].world not in others), how_many))


def _refuse_if_overtaken(tx: Transaction, step: Step, world: World) -> None:
    """What another device did since was built on this step, and is not ours to take back."""
    number, checksum = step.entry
    for entry in reversed(tx.ledger.entries):
        if entry.number >= number and entry.checksum != checksum:
            raise _overtaken(step, f"the last change was {quoted(entry.label)}")
    date = step.played
    played = world.played if date else world.timeline.rolled_through
    for change in (change for change in step.changes if change.path == step.world):
        date = date or Note(change.path, change.after or "").value("rolled_through")
    with suppress(DateError):  # the calendar has been changed since
        if played > read_date(date, world.calendar):
            raise _overtaken(step, f"the world is played to {world.calendar.format(played)}")


def _overtaken(step: Step, sign: str) -> Refusal:
    return Refusal(
        f'"{step.label}" can\'t be undone, as another device has played since: {sign}. '
        "Undo that on the device that did it, let it sync, and try again."
    )


def _revert_ledger(tx: Transaction, note: Note, change: Change) -> None:
    before, after, now = ([*ledger.our_lines(text or "")] for text in (*change[1:3], note.text))
    kept = [line for line in now if line in before or line not in after]
    lines = [line for line in before if line not in after] + kept
    tx.draft.put(ledger.with_lines(note.path, note.text, lines))


def _revert(tx: Transaction, step: Step, change: Change, renamed: RenamedNotes) -> str | None:
    """Gives the path at which the note was found."""
    path: str | None = change.path
    if not tx.source.has_file(change.path):
        path = tx.path if change.path == step.world and tx.path != step.world else None
        path = path or renamed.after(lengthened(change))
    if path is None:
        if change.before is not None and not ledger.is_ledger(change):
            _leave(tx, change.path, "this note can't be found, so its changes were not undone.")
        return None
    note = require_intact(tx.draft.note(path))
    change = with_mended_links(lengthened(change, note.text), note.text, tx.source.names)
    if line := later_line(change, note):
        raise _overtaken(step, f"{path} has a later line, {quoted(line)}")
    untouched = without_block(note.text) == without_block(change.after or "")
    if change.before is None and untouched and path == change.path and not _typed_in(note):
        tx.draft.delete(path)
        return None
    if change.before is not None and untouched and not _typed_in(Note(path, change.before)):
        restored, block = Note(path, change.before), read_block(note) if path == tx.path else ""
        tx.draft.put(with_block(restored, block) if block else restored, inverse(change.edits))
    elif ledger.is_ledger(change):
        _revert_ledger(tx, note, change)
    else:
        tx.warn(*tx.draft.edit(path, inverse(change.edits)))
        _keep_old_description(tx, path, change)
        if change.before is None:
            _leave(tx, path, "you have written in this note or renamed it, so it stays.")
    for edit in change.edits:  # a ticked trigger would fire all over again
        if isinstance(edit, PassageEdit) and was_ticked_by_hand(edit.old, edit.new):
            tx.draft.edit(path, [PassageEdit(edit.old, with_mark(edit.old, " "), edit.skip)])
    return path


def _keep_old_description(tx: Transaction, path: str, change: Change) -> None:
    """Where it could not be put back, its last copy would go with our log line or our stub."""
    logged = [e.lines for e in change.edits if isinstance(e, LinesEdit) and e.heading == LOG]
    if change.before is None or not logged:
        return
    old, ours = (one_line(description(Note(path, text or ""))) for text in change[1:3])
    now = tx.draft.note(path)
    if old not in (ours, one_line(description(now))) and old not in one_line(now.text):
        date = logged[0][0].partition(": ")[0]
        line = f'{date}: Before a rewrite that was undone, it read: "{inline(old)}"'
        tx.draft.edit(path, [LinesEdit(LOG, (line,))])
        _leave(tx, path, "its description could not be put back, so the old one is in its log.")


def _typed_in(note: Note) -> bool:
    return note.text != without_block(note.text) and parse_dashboard(read_block(note)).typed_in


def _untick(tx: Transaction, path: str) -> None:
    """A ticked box would settle the stub all over again."""
    note = tx.draft.note(path)
    if lines := {box.line: unticked(note.line(box.line)) for _, box in ticked_boxes(note)}:
        tx.draft.edit(path, line_edits(note, lines))


def _leave(tx: Transaction, path: str, message: str) -> None:
    tx.warn(Problem(path, 1, message, blocking=False))


COMMAND = Command(
    "Undo", play=lambda tx, values: take_back(tx), dry_run=True, examples=("undo --dry-run", "undo")
)
