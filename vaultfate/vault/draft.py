"""A vault as it would be after a run: the source, with planned changes laid over it."""

from collections.abc import Sequence

from vaultfate.ground.markdown.edits import (
    BlockEdit,
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    apply_edits,
)
from vaultfate.ground.markdown.note import MAX_NOTE_BYTES, Note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.detect import Sign
from vaultfate.vault.source import Source


class Draft:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.version = 0  # goes up with each change, so that readers know to read again
        self._notes: dict[str, Note | None] = {}
        self._edits: dict[str, list[Edit]] = {}
        self.created: set[str] = set()
        self._settled: dict[str, tuple[str | None, int]] = {}  # texts, and how many edits in

    def exists(self, path: str) -> bool:
        if path in self._notes:
            return self._notes[path] is not None
        return self.source.names.has_path(path)

    def note(self, path: str) -> Note:
        return self._notes.get(path) or self.source.note(path)

    def signs(self) -> dict[str, Sign]:
        """Like the source's. A note that we plan to change is marked if it has a `fate`."""
        signs = {path: sign for path, sign in self.source.signs.items() if path not in self._notes}
        planned = (note for note in self._notes.values() if note and note.path.endswith(".md"))
        return signs | {note.path: Sign.MARKED for note in planned if note.find("fate")}

    def under(self, folder: str) -> set[str]:
        return {path for path in self.source.under(folder) if self._notes.get(path, True)}

    def carry_out(self, plan: Plan) -> None:
        for path, planned in plan.items():
            if planned.created is not None:
                self.create(path, planned.created)
            self.edit(path, planned.edits(self.note(path)))

    def create(self, path: str, text: str) -> None:
        self.created.add(path)
        self.put(Note(path, text))

    def edit(self, path: str, edits: Sequence[Edit]) -> list[Problem]:
        if not edits:
            return []
        note, left = apply_edits(self.note(path), edits)
        self.put(note, edits)
        return left

    def redraw(self, path: str, edit: BlockEdit) -> None:
        """Nothing is read from the dashboard's block, so readers needn't start again."""
        version = self.version
        self.edit(path, [edit])
        self.version = version

    def put(self, note: Note, edits: Sequence[Edit] = ()) -> None:
        """`edits` must lead to the same meaning, in case the GM types before this is written."""
        if len(note.text.encode()) > MAX_NOTE_BYTES:
            message = "this would take the note past the limit of 16 MB. Move its old lines out."
            raise Unreadable(note.path, 1, message)
        self._notes[note.path] = note
        known = self._edits.setdefault(note.path, [])
        known += [edit for edit in edits if not _amends(known, edit)]
        self.version += 1

    def delete(self, path: str) -> None:
        self._notes[path] = None
        self.version += 1

    def settle(self) -> None:
        """What has changed so far is written with the step, but is no part of it for undo."""
        for path, note in self._notes.items():
            self._settled[path] = (note.text if note else None), len(self._edits.get(path, ()))

    def changes(self, last: str, *, whole: bool = False) -> tuple[Change, ...]:
        """New notes first, so that no link dangles, and the world note `last`."""
        changes = []
        for path in sorted(self._notes, key=lambda p: (p == last, p not in self.created, p)):
            note = self._notes[path]
            if path in self._settled and not whole:
                before, done = self._settled[path]
            else:
                before, done = None if path in self.created else self.source.note(path).text, 0
            if before != (after := note.text if note else None):
                changes.append(Change(path, before, after, tuple(self._edits.get(path, ())[done:])))
        return tuple(changes)


def _amends(edits: list[Edit], new: Edit) -> bool:
    """A line that one step adds and then rewrites counts as added as it ends up."""
    if isinstance(new, PassageEdit):
        for at, old in enumerate(edits):
            if isinstance(old, LinesEdit) and old.adding and new.old in old.lines:
                lines = (new.new if line == new.old else line for line in old.lines)
                edits[at] = old._replace(lines=tuple(lines))
                return True
    return False
