"""Finding a note that the GM has renamed since a step was planned."""

from vaultfate.notes.edits import Change, LinesEdit
from vaultfate.notes.marked_block import without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Unreadable
from vaultfate.vault.index import Index
from vaultfate.vault.steps import Step


def find_renamed(index: Index, step: Step, change: Change, *, landed: bool) -> str | None:
    """The one note, new since the step, that bears this one's marks.

    Those are the lines that we added if the change has `landed`, or else all of its text.
    """
    added = [line for edit in change.edits if isinstance(edit, LinesEdit) for line in edit.lines]
    text = (change.after if landed else change.before) or ""
    body = Note(change.path, without_block(text)).body.splitlines()
    marks = added if landed and added else [line for line in body if line.strip()]
    marks = marks or text.splitlines()
    known = {*step.known, *(other.path for other in step.changes)}
    folder = change.path[: change.path.rfind("/") + 1]
    unknown = {*index.signs, *index.loaded, *index.folders.get(folder, ())} - known
    fits = [path for path in unknown if marks and _bears(index, path, marks)]
    same_name = [path for path in fits if path.split("/")[-1] == change.path.split("/")[-1]]
    fits = same_name or fits
    return fits[0] if len(fits) == 1 else None


def _bears(index: Index, path: str, marks: list[str]) -> bool:
    try:
        text = index.note(path).text
    except Unreadable:
        return False
    return all(mark in text for mark in marks)
