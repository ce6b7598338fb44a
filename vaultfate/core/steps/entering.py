"""Entering a step in the ledger, or an undo in this device's memory."""

from collections.abc import Sequence

from vaultfate.core.steps import ledger
from vaultfate.core.steps.hand_edits import standings
from vaultfate.core.steps.ledger import Ledger, LedgerEntry, NoteEdits, key_of
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import Change, Edit, PropertyEdit
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of

MAX_UNDOS = 5


def enter_step(tx: Transaction, label: str) -> None:
    path = ledger.ledger_path(tx.catalog, tx.path)
    if not tx.reading.world or (not path and tx.catalog.may_be("ledger", tx.path)):
        return
    old = tx.ledger
    entry = LedgerEntry.of(old.last.number + 1, label, _written(tx))
    new = Ledger((*old.entries, entry), standings(tx.recorder(), old.values, tx.leave))
    text = tx.draft.note(path).text if path else None
    path = path or tx.source.names.free_path(folder_of(tx.path), ledger.NAME)
    tx.draft.keep_record(ledger.with_lines(path, text, new.lines()), is_new=text is None)
    tx.ledger = new


def enter_undo(tx: Transaction, label: str) -> None:
    """Call this once the ledger is back as it was."""
    notes = _written(tx)
    if tx.draft.exists(tx.path):  # its date shows whether anyone has played since
        unchanged = [PropertyEdit("today", None, None)]
        notes.setdefault(key_of(tx.path, tx.path), NoteEdits.of(tx.draft.note(tx.path), unchanged))
    memory, entry = tx.recall(), LedgerEntry.of(tx.ledger.last.number + 1, label, notes)
    lines = [*memory.undone.get(tx.path, ()), entry.line][-MAX_UNDOS:]
    tx.remember(memory._replace(undone={**memory.undone, tx.path: lines}))


def in_writing_order(tx: Transaction) -> tuple[Change, ...]:
    """The ledger goes before the notes that it covers, so any device can finish what it began."""
    path = tx.draft.record or ledger.ledger_path(tx.catalog, tx.path)

    def turn(change: Change) -> int:
        if change.path == path:
            return 1
        return 2 * (change.path == tx.path or (bool(change.before) and _is_covered(tx, change)))

    return tuple(sorted(tx.draft.changes(tx.path), key=turn))


def _is_covered(tx: Transaction, change: Change) -> bool:
    """Not the chronicle or the news, where a missing line is as likely the GM's doing."""
    kind = tx.catalog.kinds.get(change.path)
    is_ours = kind == "world" or (kind in tx.catalog.types and kind != "brief")
    return is_ours and tx.catalog.world_of(change.path) == tx.path


def _written(tx: Transaction) -> dict[str, NoteEdits]:
    notes = {}
    for change in (change for change in tx.draft.changes(tx.path) if _is_covered(tx, change)):
        key, before = key_of(change.path, tx.path), Note(change.path, change.before or "")
        edits: Sequence[Edit] = change.edits
        if restored := tx.restored.get(change.path):
            before, edits = restored.note, edits[restored.edits :]
        if change.before is None:
            notes[key] = NoteEdits("", [])
        elif edits:
            notes[key] = NoteEdits.of(before, edits)
    return notes
