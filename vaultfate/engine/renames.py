"""Following a rename: finding the note, and the links to it that Obsidian mended."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from vaultfate.engine.steps import Step
from vaultfate.notes.edits import Change, LinesEdit
from vaultfate.notes.links import Link, Names, read_link
from vaultfate.notes.marked_block import without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Unreadable
from vaultfate.notes.source import Source
from vaultfate.paths import folder_of

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\\\n]+")


def find_before(source: Source, step: Step, change: Change) -> str | None:
    """A note that the change has yet to reach. Nothing less than its whole text tells it."""
    wanted = _unlinked(change.before or "")
    return _only_new_note(source, step, change, lambda text: _unlinked(text) == wanted)


def find_after(source: Source, step: Step, change: Change) -> str | None:
    """A note with all the lines that the change added, and half or more of its other prose."""
    edits = (edit for edit in change.edits if isinstance(edit, LinesEdit))
    added = [_unlinked(line) for edit in edits for line in edit.lines]
    body = Note(change.path, _unlinked(without_block(change.after or ""))).body.splitlines()
    prose = [line for line in body if line.strip() and not line.startswith(("#", "- "))]
    if change.before is None and added:
        prose = []  # ours, and there to be replaced

    def fits(text: str) -> bool:
        if not added and not prose:
            return text == change.after
        text = _unlinked(text)
        kept = sum(line in text for line in prose)
        return all(line in text for line in added) and 2 * kept >= len(prose)

    return _only_new_note(source, step, change, fits)


def with_mended_links(change: Change, text: str, names: Names) -> Change:
    """The change as it would read had its notes always borne the names that `text` links to."""
    renamed = {
        old: new
        for old, new in _changed_targets(change.after or "", text)
        if not names.resolve(read_link(old), change.path)
    }

    def mended(value: Any) -> Any:
        if isinstance(value, str):
            return _TARGET.sub(lambda target: renamed.get(target[0], target[0]), value)
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(mended, value))
        return value

    return Change(change.path, *mended(change[1:])) if renamed else change


def _changed_targets(old: str, new: str) -> Iterator[tuple[str, str]]:
    """From lines that differ in nothing else."""
    old_lines, new_lines = dict.fromkeys(old.splitlines()), dict.fromkeys(new.splitlines())
    arrivals: defaultdict[str, deque[str]] = defaultdict(deque)
    for line in new_lines:
        if line not in old_lines:
            arrivals[_unlinked(line)].append(line)
    for line in old_lines:
        if line not in new_lines and (twins := arrivals[_unlinked(line)]):
            yield from zip(_TARGET.findall(line), _TARGET.findall(twins.popleft()), strict=False)


def _unlinked(text: str) -> str:
    return _TARGET.sub("", text)


def _only_new_note(
    source: Source, step: Step, change: Change, fits: Callable[[str], bool]
) -> str | None:
    """The one note that fits, of those that weren't ours at the time of the step."""
    known = {*step.known, *(other.path for other in step.changes)}

    def fitting(paths: Iterable[str]) -> list[str]:
        notes = map(source.load, set(paths) - known)
        return [n.path for n in notes if not isinstance(n, Unreadable) and fits(n.text)]

    folder = folder_of(change.path)
    name, beside = change.path.removeprefix(folder), source.folders.get(folder, ())
    moved = fitting(source.names.resolve(Link(name.removesuffix(".md")), change.path))
    found = moved or fitting([*source.signs, *source.loaded, *beside])
    return found[0] if len(found) == 1 else None
