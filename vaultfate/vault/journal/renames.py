"""Following a rename: finding the note, and the links to it that Obsidian mended."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from vaultfate.ground.markdown.edits import Change, LinesEdit
from vaultfate.ground.markdown.links import Link, Names, read_link
from vaultfate.ground.markdown.marked_block import without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.source import Source

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\\\n]+")


class RenamedNotes:
    """Finds a step's notes among those that weren't ours at the time. Each is read just once."""

    def __init__(self, source: Source, step: Step) -> None:
        self._source = source
        self._known = {*step.known, *(change.path for change in step.changes)}
        self._texts: dict[str, str] = {}
        self._holders: dict[str, dict[str, list[str]]] = {}

    def before(self, change: Change) -> str | None:
        """A note that the change has yet to reach. Nothing less than its whole text tells it."""
        wanted = _unlinked(change.before or "")
        lines = [change.before or "", *wanted.splitlines()]
        return self._only(change, lines, lambda text: text == wanted)

    def after(self, change: Change) -> str | None:
        """A note with all the lines that the change added, and half or more of its other prose."""
        edits = (edit for edit in change.edits if isinstance(edit, LinesEdit))
        added = [_unlinked(line) for edit in edits for line in edit.lines]
        body = Note(change.path, _unlinked(without_block(change.after or ""))).body.splitlines()
        prose = [line for line in body if line.strip() and not line.startswith(("#", "- "))]
        if change.before is None and added:
            prose = []  # ours, and there to be replaced

        def fits(text: str) -> bool:
            if not added and not prose:
                return text == _unlinked(change.after or "")
            if not all(line in text for line in added):
                return False
            return 2 * sum(line in text for line in prose) >= len(prose)

        return self._only(change, [change.after or "", *added, *prose], fits)

    def _only(self, change: Change, lines: list[str], fits: Callable[[str], bool]) -> str | None:
        """Of those with its name, else with the rarest of its `lines`, else of all."""
        folder = folder_of(change.path)
        name = change.path.removeprefix(folder).removesuffix(".md")
        moved = self._source.names.resolve(Link(name), change.path)
        for paths in self._suspects(moved, folder, lines):
            fitting = (p for p in paths if p not in self._known and fits(self._text(p)))
            if found := list(islice(fitting, 2)):
                return found[0] if len(found) == 1 else None
        return None

    def _suspects(self, moved: list[str], folder: str, lines: list[str]) -> Iterator[Iterable[str]]:
        yield moved
        holders = self._holders.get(folder) or self._index(folder)
        yield from sorted((holders[line] for line in lines if line in holders), key=len)[:1]
        yield holders[""]

    def _index(self, folder: str) -> dict[str, list[str]]:
        """By line, the notes that hold it. All hold the empty one.

        A note's whole text counts as a line too, since notes may differ only in their links.
        """
        source = self._source
        paths = {*source.signs, *source.loaded, *source.folders.get(folder, ())} - self._known
        holders = self._holders[folder] = defaultdict(list, {"": []})
        for path in paths:
            note = source.load(path)
            whole = "" if isinstance(note, Unreadable) else note.text
            for line in {"", whole, *self._text(path).splitlines()}:
                holders[line].append(path)
        return holders

    def _text(self, path: str) -> str:
        if path not in self._texts:
            note = self._source.load(path)
            self._texts[path] = "\0" if isinstance(note, Unreadable) else _unlinked(note.text)
        return self._texts[path]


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
