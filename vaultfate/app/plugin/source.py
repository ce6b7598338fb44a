"""A Source over the few files that the plugin has handed us.

Obsidian reads files asynchronously, and the engine can't wait. So a file that we lack is taken
for missing and noted; then all those are fetched, and the work is done again from the start.
"""

from collections.abc import Callable, Collection, Iterable
from errno import ENOENT
from typing import TypeVar

from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.host import Content, Talk, ask
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.detect import Sign
from vaultfate.vault.source import Source, cannot_open

_T = TypeVar("_T")


def with_source(files: Files, work: Callable[[Source], _T]) -> Talk[_T]:
    """`work` may be run several times, so must change nothing."""
    while True:
        source = files.scan = files.scan or _Partial(files)
        assert isinstance(source, _Partial)
        source.loaded.clear()
        try:
            result = work(source)
            if not (source.lacks or source.unlisted or source.unsought):
                return result
        except Exception:
            if not (source.lacks or source.unlisted or source.unsought):
                raise
        lacks, unlisted, unsought = source.lacks, source.unlisted, source.unsought
        source.lacks, source.unlisted, source.unsought = set(), set(), set()
        yield from files.fetch(lacks, needed=True)
        yield from files.fetch_listings(unlisted)
        if unsought:
            files.mentions |= yield from ask("mentioning", paths=sorted(unsought))


class _Partial(Source):
    def __init__(self, files: Files) -> None:
        self.files = files
        self.lacks: set[str] = set()
        self.unlisted: set[str] = set()
        self.unsought: set[str] = set()
        self._real_folders: dict[str, str] = {}
        super().__init__(files.name, "This vault", files.dot_folders)
        for folder, names in files.folders.items():
            self.enter(folder, list(names))
        for path, content in files.contents.items():
            if isinstance(content, OSError) and path in files.aliases:
                self.unopened[path] = Problem(path, 1, cannot_open(content))

    def read(self, path: str, limit: int | None = None) -> bytes | None:
        content = self._content(path)
        if content is None:
            raise FileNotFoundError(ENOENT, "No such file or directory", path)
        if isinstance(content, OSError):
            raise OSError(*content.args, path)
        return content if limit is None or len(content) <= limit else None

    def has_file(self, path: str) -> bool:
        return path in self.files.aliases or self._content(path) is not None

    def files_in(self, folder: str) -> list[str]:
        if folder not in self.files.listings:
            self.unlisted.add(folder)
        return self.files.listings.get(folder, [])

    def sign_of(self, path: str) -> Sign | None:
        return self.files.signs.get(path)

    def real_folder(self, folder: str) -> str:
        """It is asked for at each reading, and a scan's folders never change."""
        if folder not in self._real_folders:
            self._real_folders[folder] = super().real_folder(folder)
        return self._real_folders[folder]

    def aliases(self, paths: Iterable[str] | None = None) -> dict[str, tuple[str, ...]]:
        known = self.files.aliases
        return {path: known.get(path, ()) for path in (known if paths is None else paths)}

    def mentioning(self, paths: Collection[str]) -> dict[str, list[str]]:
        """From Obsidian's index, and not by opening every note."""
        self.unsought |= set(paths) - self.files.mentions.keys()
        return {path: self.files.mentions.get(path, []) for path in paths}

    def _load(self, path: str) -> Note | Unreadable:
        """A note is parsed just once for as long as it stays the same."""
        note = self.files.notes.get(path) or super()._load(path)
        if path not in self.lacks:
            self.files.notes[path] = note
        return note

    def _content(self, path: str) -> Content:
        if path not in self.files.contents:
            self.lacks.add(path)
        return self.files.contents.get(path)
