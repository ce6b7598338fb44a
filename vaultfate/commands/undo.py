"""Taking back the last step: only what is still ours, and never a word of the GM's."""

from itertools import islice
from zlib import crc32

from vaultfate.dashboard.block import parse_dashboard
from vaultfate.engine.command import Command, Done, Undoing
from vaultfate.engine.place import worlds_meant
from vaultfate.engine.renames import find_after, with_mended_links
from vaultfate.engine.stale_notes import days_undone, uphold_undo
from vaultfate.engine.steps import Step
from vaultfate.engine.transaction import Transaction
from vaultfate.engine.undo_store import Memory, newest_first
from vaultfate.kinds.stubs.read import ticked_boxes
from vaultfate.notes.edits import Change, LinesEdit, PassageEdit, inverse, passage_spans
from vaultfate.notes.escaping import inline, one_line
from vaultfate.notes.layout import LOG
from vaultfate.notes.marked_block import read_block, with_block, without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.notes.prose import description, unticked
from vaultfate.notes.trigger_lines import was_ticked_by_hand, with_mark


def undo() -> Command:
    return Command("undo", (), take_back)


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
    if tx.path in worlds and tx.reading.world:  # reading it also refuses a newer format
        uphold_undo(tx)
    before = _steps(tx, [tx.path], 2)[1:]
    undoing = Undoing(file, before[0][1].label if before else "")
    stubs = {path for path, kind in tx.catalog.kinds.items() if kind in ("twist", "stub")}
    touched = [path for change in step.changes if (path := _revert(tx, step, change))]
    for path in sorted(stubs.intersection(touched)):
        _untick(tx, path)
    takes, held, undone = tx.recall()
    take = max(takes.get(tx.path, 0), tx.dashboard.take) + 1
    left_as = {path: fingerprint(tx, path) for path in touched if tx.draft.exists(path)}
    if tx.path in left_as:
        undone = {**undone, tx.path: days_undone(tx)}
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


def _revert(tx: Transaction, step: Step, change: Change) -> str | None:
    """Gives the path at which the note was found."""
    path: str | None = change.path
    if not tx.source.has_file(change.path):
        path = tx.path if change.path == step.world and tx.path != step.world else None
        path = path or find_after(tx.source, step, change)
    if path is None:
        if change.before is not None:
            _leave(tx, change.path, "this note can't be found, so its changes were not undone.")
        return None
    note = tx.draft.note(path)
    change = with_mended_links(change, note.text, tx.source.names)
    untouched = without_block(note.text) == without_block(change.after or "")
    if change.before is None and untouched and path == change.path and not _typed_in(note):
        tx.draft.delete(path)
        return None
    if change.before is not None and untouched and not _typed_in(Note(path, change.before)):
        restored, block = Note(path, change.before), read_block(note) if path == tx.path else ""
        tx.draft.put(with_block(restored, block) if block else restored, inverse(change.edits))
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
    for _, box in reversed(ticked_boxes(note)):
        line = note.view.split("\n")[box.line - 1].rstrip()
        earlier = sum(note.line_at(at) < box.line for at, _ in passage_spans(note, line))
        tx.draft.edit(path, [PassageEdit(line, unticked(line), earlier)])


def _leave(tx: Transaction, path: str, message: str) -> None:
    tx.warn(Problem(path, 1, message, blocking=False))
