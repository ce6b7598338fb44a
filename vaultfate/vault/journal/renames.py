"""Following a rename: finding the note, and the links to it that Obsidian mended."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.markdown.links import Link, Names, read_link
from vaultfate.ground.markdown.logs import LINK_TARGET, date_of, line_key
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of, name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.journal.steps import Kept, Step
from vaultfate.vault.source import Source


class _Traits(NamedTuple):
    log: set[str]
    prose: set[str]  # its words
    lines: set[str]

    @classmethod
    def of(cls, note: Note) -> "_Traits":
        body = [line for line in note.body.splitlines() if not line.startswith(("#", "\0"))]
        prose = (word for line in body if not date_of(line) for word in line_key(line).split())
        return cls({line_key(x) for x in body if date_of(x)}, {*prose}, {*note.text.splitlines()})

    def likeness(self, other: "_Traits") -> tuple[int, int, int] | None:
        """None unless the other has half of our log, and one of our rolls or half of our words."""
        log, prose = self.log & other.log, self.prose & other.prose
        has_roll = any(re.search(r" = \d|rolled by|d\d+: \d", line) for line in log)
        if 2 * len(log) < len(self.log) or not (has_roll or 2 * len(prose) >= len(self.prose)):
            return None
        if not (log or prose or self.lines <= other.lines):
            return None
        return len(log), len(prose), len(self.lines & other.lines)


class RenamedNotes:
    """Knows a step's notes by their logs, among those that weren't ours at the time."""

    def __init__(self, source: Source, step: Step | Kept) -> None:
        self._source = source
        self._known = {*step.known, *(change.path for change in step.changes)}
        self._traits: dict[str, _Traits] = {}

    def find(self, path: str, text: str) -> str | None:
        """The one note that is most like this text, which was at that path."""
        wanted = _Traits.of(Note(path, text))
        for paths in self._suspects(path, wanted):
            scores = ((wanted.likeness(self._of(p)), p) for p in paths if p not in self._known)
            if fits := sorted((score, p) for score, p in scores if score)[-2:]:
                return None if fits[1:] and fits[0][0] == fits[1][0] else fits[-1][1]
        return None

    def _suspects(self, path: str, wanted: _Traits) -> Iterator[Iterable[str]]:
        """Those with its name, then those with the rarest of its lines, then all."""
        yield self._source.names.resolve(Link(name_of(path)), path)
        holders = (self._holders[line] for line in sorted(wanted.lines) if line in self._holders)
        yield from sorted(holders, key=len)[:1]
        yield self._holders[""]

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        holders = defaultdict[str, list[str]](list, {"": []})
        folders = {folder_of(path) for path in self._known}
        source = self._source
        beside = (path for folder in folders if folder for path in source.folders.get(folder, ()))
        for path in {*source.signs, *source.loaded, *beside}:
            for line in {"", *self._of(path).lines} if path not in self._known else ():
                holders[line].append(path)
        return holders

    def _of(self, path: str) -> _Traits:
        if path not in self._traits:
            note = self._source.load(path)
            self._traits[path] = _Traits.of(
                Note(path, "") if isinstance(note, Unreadable) else note
            )
        return self._traits[path]


def with_mended_links(change: Change, text: str, names: Names) -> Change:
    """The change as it would read had its notes always borne the names that `text` links to."""
    if text == change.after:
        return change
    renamed = {
        old: new
        for old, new in _changed_targets(change.after or "", text)
        if not names.resolve(read_link(old), change.path)
    }

    def mended(value: Any) -> Any:
        if isinstance(value, str):
            return LINK_TARGET.sub(lambda target: renamed.get(target[0], target[0]), value)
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
            yield from zip(
                LINK_TARGET.findall(line), LINK_TARGET.findall(twins.popleft()), strict=False
            )


def _unlinked(text: str) -> str:
    return LINK_TARGET.sub("", text)
