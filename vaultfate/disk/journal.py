"""The one commit path: write the plan down, carry it out, and finish it after any crash.

The journal's first line is the step. Later lines mark each note as done, or amend the plan for
a note that the GM edited meanwhile, so that a torn write can always be told from an edit.
"""

from contextlib import suppress
from pathlib import Path

from vaultfate.disk import files
from vaultfate.disk.root import inside
from vaultfate.disk.scan import DiskSource
from vaultfate.disk.undo_store import UndoStore
from vaultfate.engine.merging import lost_lines, rebase
from vaultfate.engine.renames import find_before
from vaultfate.engine.steps import STATE_FOLDER, Step, decode_change, decode_step, encode
from vaultfate.engine.torn import is_torn
from vaultfate.engine.undo_steps import UNDO_FOLDER
from vaultfate.notes.edits import Change
from vaultfate.notes.problems import Problem, Refusal

JOURNAL = f"{STATE_FOLDER}/journal.json"


class Stale(Exception):
    """A note changed between reading and writing. Nothing was written, so plan again."""


def is_unfinished(root: Path) -> bool:
    return (root / JOURNAL).exists()


def commit(root: Path, step: Step) -> list[Problem]:
    """Call this holding the lock. Gives a warning for whatever was left as the GM has it."""
    for change in step.changes:
        file = inside(root, change.path) if change.before is None else root / change.path
        if files.read(file) != _bytes(change.before):
            raise Stale(change.path)
        if change.before is not None:
            files.check_writable(file)
        elif not next(folder for folder in file.parents if folder.exists()).is_dir():
            raise Refusal(f"{change.path} can't be made: a file has its folder's name. Rename it.")
    inside(root, UNDO_FOLDER)
    files.publish(root / JOURNAL, encode(step))
    return _Run(root, step).finish(list(step.changes), done=0)


def recover(root: Path) -> tuple[Step, list[Problem]] | None:
    """Finish an interrupted run, forward and with no new dice. Call this holding the lock."""
    journal = files.read(root / JOURNAL)
    if journal is None:
        return None
    first, *later = journal.split(b"\n")
    try:
        step = decode_step(first)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Refusal(
            f"A run is unfinished, and its plan in {JOURNAL} is damaged. "
            "Look over the notes that changed last, then delete that file."
        ) from None
    changes, done = list(step.changes), 0
    for line in later:
        if line == b"done %d." % done:
            done += 1
        elif line.startswith(b"["):
            with suppress(ValueError):  # cut short, so its write never began
                changes[done] = decode_change(line)
    return step, _Run(root, step).finish(changes, done)


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode()


class _Run:
    def __init__(self, root: Path, step: Step) -> None:
        self.root = root
        self.step = step
        self.journal = root / JOURNAL
        self.left: list[Problem] = []

    def finish(self, changes: list[Change], done: int) -> list[Problem]:
        for number in range(done, len(changes)):
            self._apply(changes[number], may_be_torn=number == done)
            files.append(self.journal, b"\ndone %d." % number, sync=False)
        store = UndoStore(self.root)
        if self.step.memory:
            store.remember(self.step.memory)
        if self.step.undoes:
            store.forget(self.step.undoes)
        if self.step.undoable:
            store.keep(self.journal)
        else:
            files.delete(self.journal)
        return self.left

    def _apply(self, change: Change, *, may_be_torn: bool) -> None:
        file = self.root / change.path
        found, old, new = files.read(file), _bytes(change.before), _bytes(change.after)
        if found == new:
            return
        if found is None and old is not None:
            self._follow_rename(change)
        elif found is None and new is not None:
            files.create(inside(self.root, change.path), new)
        elif new is None and found == old:
            files.delete(file)
        elif new is None or found is None:
            self._leave(change, "you have written in this note, so it stays.")
        elif found == old or is_torn(found, old or b"", new):
            files.check_writable(file)
            files.overwrite(file, found, new)
        elif old is None:
            self._leave(change, "a note of this name is already there, and is left as you have it.")
        else:
            self._merge(change, found, may_be_torn)

    def _follow_rename(self, change: Change) -> None:
        if path := find_before(DiskSource(self.root), self.step, change):
            self._apply(change._replace(path=path), may_be_torn=False)
        else:
            self._leave(change, "this note is gone, so its part of the change was left out.")

    def _merge(self, change: Change, found: bytes, may_be_torn: bool) -> None:
        if may_be_torn and lost_lines(change, found.decode(errors="replace")):
            copy = f"{STATE_FOLDER}/rescued/{change.path.replace('/', ' - ')}"
            files.publish(inside(self.root, copy), (change.after or "").encode())
            self._leave(
                change,
                "this was being written when a run stopped, and has been edited since. "
                f"Your text is kept. If any is missing, it is in {copy}.",
            )
        text, left = rebase(change, found)
        self.left += left
        if text.encode() != found:
            amended = change._replace(before=found.decode(errors="replace"), after=text)
            files.check_writable(self.root / change.path)
            files.append(self.journal, b"\n" + encode(amended), sync=True)
            files.overwrite(self.root / change.path, found, text.encode())

    def _leave(self, change: Change, message: str) -> None:
        self.left.append(Problem(change.path, 1, message, blocking=False))
