"""Where the engine gets its notes: the names of all, and the text of those that concern us."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.note import MAX_NOTE_BYTES, Note
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.detect import Sign, aliases_in
from vaultfate.vault.obsidian import (
    CALENDARIUM,
    CONFIGS,
    MAX_CONFIG_BYTES,
    USUAL_FOLDER,
    Exclusions,
    NotJson,
    Site,
    is_settings_folder,
    read_settings,
)


class NotUtf8(Unreadable):
    def __init__(self, path: str, error: UnicodeDecodeError) -> None:
        line = error.object.count(b"\n", 0, error.start) + 1
        super().__init__(path, line, "this note is not UTF-8. Save it again as UTF-8.")
        # Never played or written: it only shows whether the note claims to be ours.
        self.glimpse = Note(path, error.object.decode("ascii", "ignore").replace("\0", ""))


def cannot_open(error: OSError) -> str:
    fix = "Check that it may be read, and that no other program holds it."
    return f"this can't be opened ({error.strerror}). {fix}"


class Source(ABC):
    """One look at a vault. A host supplies the abstract methods, and calls `enter`."""

    def __init__(self, name: str, location: str, dot_folders: Iterable[str] = ()) -> None:
        """`dot_folders` are those at the vault's top, the likeliest to be in use first."""
        self.name = name  # as Obsidian calls the vault
        self.location = location  # for messages
        candidates = dict.fromkeys([*dot_folders, USUAL_FOLDER])
        self.settings_folders = [f for f in candidates if is_settings_folder(f, self.has_file)]
        self.excluded = Exclusions(self.read, self.settings_folders)
        self.names = Names()
        self.signs: dict[str, Sign] = {}
        self.filtered: dict[str, Sign | None] = {}  # the notes among Obsidian's excluded files
        self.unopened: dict[str, Problem] = {}  # can't tell whether they hold anything of ours
        self.folders: dict[str, set[str]] = {}  # "" or "Threads/": the notes right in it
        self.loaded: dict[str, Note | Unreadable] = {}
        self._subtrees: dict[str, set[str]] = {}

    @abstractmethod
    def read(self, path: str, limit: int | None = None) -> bytes | None:
        """Any file, or None if it has more than `limit` bytes. Raises OSError."""

    @abstractmethod
    def has_file(self, path: str) -> bool: ...

    @abstractmethod
    def files_in(self, folder: str) -> list[str]:
        """The names of all, for folders that hold no notes."""

    @abstractmethod
    def sign_of(self, path: str) -> Sign | None: ...

    def twins(self, paths: list[str]) -> dict[str, str]:
        """Each path that is just a link to another of them, and that other."""
        return {}

    @property
    def calendarium(self) -> str:
        """The path of that plugin's settings."""
        paths = (f"{folder}/{CALENDARIUM}" for folder in self.settings_folders)
        return next(filter(self.has_file, paths), f"{self.settings_folders[0]}/{CALENDARIUM}")

    def settings(self, file: str) -> list[dict[str, Any]]:
        """What that file says in each settings folder that has it."""
        found = []
        for path in filter(self.has_file, (f"{f}/{file}" for f in self.settings_folders)):
            with suppress(NotJson):
                found.append(read_settings(self.read, path))
        return found

    def quartz_site(self) -> Site | None:
        """The one that this vault is. A host that can look above the vault does so too."""
        for name in filter(self.has_file, CONFIGS):
            config = None
            with suppress(OSError):
                config = self.read(name, MAX_CONFIG_BYTES)
            return Site(name, config or b"")
        return None

    def enter(self, folder: str, names: list[str]) -> None:
        """Take in notes that lie right in one folder."""
        paths = self.names.add_files(folder, names)
        self.folders.setdefault(folder, set()).update(paths)
        everything, paths = paths, self.excluded.others(folder, paths)
        if len(paths) < len(everything) and not self.excluded.is_template(folder):
            self.filtered.update((p, self.sign_of(p)) for p in set(everything).difference(paths))
        for subtree, inside in self._subtrees.items():
            if fold_name(folder).startswith(subtree):
                inside.update(paths)
        self.signs.update({path: sign for path in paths if (sign := self.sign_of(path))})

    def load(self, path: str) -> Note | Unreadable:
        if path not in self.loaded:
            self.loaded[path] = self._load(path)
        return self.loaded[path]

    def _load(self, path: str) -> Note | Unreadable:
        try:
            if (content := self.read(path, MAX_NOTE_BYTES)) is not None:
                return Note(path, content.decode())
        except OSError as error:
            return Unreadable(path, 1, cannot_open(error))
        except UnicodeDecodeError as error:
            return NotUtf8(path, error)
        message = "this note is past the limit of 16 MB. Move part of it to another note."
        return Unreadable(path, 1, message)

    def note(self, path: str) -> Note:
        found = self.load(path)
        if isinstance(found, Unreadable):
            raise found.with_traceback(None)
        return found

    def under(self, folder: str) -> set[str]:
        """The notes in a folder and below it, whatever its letter case."""
        key = fold_name(folder)
        if key not in self._subtrees:
            inside = (name for name in self.folders if fold_name(name).startswith(key))
            paths = (path for name in inside for path in self.folders[name])
            self._subtrees[key] = {path for path in paths if path not in self.excluded}
        return self._subtrees[key]

    def aliases(self, paths: Iterable[str] | None = None) -> dict[str, tuple[str, ...]]:
        """With any title. This opens each note, unless a host knows better."""
        if paths is None:
            listed = (self.excluded.others(f, list(inside)) for f, inside in self.folders.items())
            paths = (path for inside in listed for path in inside)
        found = dict.fromkeys(paths, tuple[str, ...]())
        for path in found:
            with suppress(OSError):  # the scan has reported it
                found[path] = aliases_in(self.read(path, MAX_NOTE_BYTES) or b"")
        return found

    def mentioning(self, paths: Collection[str]) -> dict[str, list[str]]:
        """For each of these notes, the others that may link to it. This opens every note."""
        found: dict[str, list[str]] = {path: [] for path in paths}
        spellings = {
            (spelling.encode().lower(), path)
            for path in paths
            for spelling in (name_of(path), name_of(path).replace(" ", "%20"), quote(name_of(path)))
        }
        canvases = (f + n for f in self.folders for n in self.files_in(f) if n.endswith(".canvas"))
        for other in [*(path for inside in self.folders.values() for path in inside), *canvases]:
            with suppress(OSError):
                text = (self.read(other, MAX_NOTE_BYTES) or b"").lower()
                for path in {path for spelling, path in spellings if spelling in text} - {other}:
                    found[path].append(other)
        return found

    def concerns_us(self, path: str) -> bool:
        if path in self.signs or self.filtered.get(path):
            return True
        return any(path in paths for paths in self._subtrees.values())

    def real_folder(self, folder: str) -> str:
        """As it is spelled on disk, if it is there, so that no `threads/` gains a `Threads/`."""
        if folder in self.folders:
            return folder
        wanted = fold_name(folder)
        return next((name for name in self.folders if fold_name(name) == wanted), folder)
