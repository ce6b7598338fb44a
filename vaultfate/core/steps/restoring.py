"""Checking each note against its history, before anything is read from it.

An editor or a sync may save an older copy over a note. Its history is in the ledger, and after
an undo also in this device's memory, since an undo puts the ledger back as it was.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from vaultfate.core.steps.ledger import DATE_KEYS, Ledger, LedgerEntry, has_mark, key_of
from vaultfate.core.steps.lost_edits import Edits, fitted, misfit, name_of_property
from vaultfate.ground.markdown.edits import PropertyEdit, meaning
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.draft import Draft

# Whoever sees an old date and asks for the next week means the one that was played. So the date
# stays as they see it, and those days pass with no rolls.
_THE_DATE = ("today", "rolled_through", "heading_for", "heading_with", "next_picks")


class Restored(NamedTuple):
    note: Note  # as it should have been
    edits: int  # how many that took
    label: str  # of the first step that it lacked
    left: list[Problem]


class _Lost(NamedTuple):
    misfit: int
    label: str
    edits: Edits


def restore(
    draft: Draft, world: str, ledger: Ledger, undone: Sequence[LedgerEntry]
) -> dict[str, Restored]:
    restored = {}
    for key in sorted({key for entry in (*ledger.entries, *undone) for key in entry.notes}):
        path = folder_of(world) + key
        if not draft.exists(path) or path in draft.created:
            continue
        with suppress(Unreadable):  # reading the world will say what is wrong with it
            note = draft.note(path)
            fits = [*_behind(note, key, ledger, path == world), *_ahead(note, key, ledger, undone)]
            if lost := min(fits, key=lambda lost: lost.misfit, default=None):
                edits = fitted(note, lost.edits)
                left = draft.edit(path, edits)
                restored[path] = Restored(draft.note(path), len(edits), lost.label, left)
    return restored


def undo_stands(
    draft: Draft, world: str, ledger: Ledger, undone: Sequence[LedgerEntry], *, is_old_copy: bool
) -> bool:
    """An older vaultfate may have played the days again, unknown to the ledger, and alike.

    `is_old_copy` says that the world note is from before the undo, so its date shows nothing.
    """
    history = _since(len(undone) - 1, undone, ledger)

    def as_left(key: str) -> bool:
        path = folder_of(world) + key
        with suppress(Unreadable):
            note = draft.note(path)
            return has_mark(note, _last_mark(key, history)) and not _lost(note, key, history)
        return False

    ours = key_of(world, world)
    return any(map(as_left, undone[-1].notes.keys() - {ours})) if is_old_copy else as_left(ours)


def _behind(note: Note, key: str, ledger: Ledger, is_world: bool) -> Iterator[_Lost]:
    for at in range(len(ledger.entries)):
        if lost := _lost(note, key, ledger.entries[at:]):
            properties, text = lost.edits
            kept = [e for e in properties if not is_world or name_of_property(e) not in _THE_DATE]
            if kept or text:
                yield lost._replace(edits=Edits(kept, text))


def _ahead(note: Note, key: str, ledger: Ledger, undone: Sequence[LedgerEntry]) -> Iterator[_Lost]:
    for at in range(len(undone)):
        if lost := _lost(note, key, _since(at, undone, ledger)):
            # The GM may set a state again by hand, but would not bring back a date or a line.
            dated = any(name_of_property(edit) in DATE_KEYS for edit in lost.edits.properties)
            if dated or -lost.edits.lines:
                yield lost


def _since(at: int, undone: Sequence[LedgerEntry], ledger: Ledger) -> list[LedgerEntry]:
    """An undo, and all that followed it. Each has the number of the step that it took back."""
    history = [undone[at]]
    for later in undone[at + 1 :]:
        if later.number == history[-1].number - 1:
            history.append(later)
    return history + [entry for entry in ledger.entries if entry.number >= history[-1].number]


def _lost(note: Note, key: str, history: Sequence[LedgerEntry]) -> _Lost | None:
    """If the note is as it was before the first of these steps."""
    if key not in history[0].notes or not has_mark(note, history[0].notes[key].mark):
        return None
    steps = [entry.notes[key] for entry in history if key in entry.notes]
    if not all(written.encoded for written in steps):
        return None
    edits = Edits.of(edit for written in steps for edit in written.edits)
    count = misfit(note, edits)
    return None if count is None else _Lost(count, history[0].label, edits)


def _last_mark(key: str, history: Sequence[LedgerEntry]) -> str:
    last = next((entry.notes[key] for entry in reversed(history) if key in entry.notes), None)
    for edit in reversed(last.edits if last else ()):
        if isinstance(edit, PropertyEdit) and name_of_property(edit) in DATE_KEYS:
            return "".join(meaning(edit.new)) or " "
    return last.mark if last else ""
