"""A vault's notes: the names of all, and the text of those that concern us."""

import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vaultfate.disk.files import patiently
from vaultfate.notes.detect import Sign, sniff
from vaultfate.notes.links import Names
from vaultfate.notes.note import MAX_NOTE_BYTES, Note
from vaultfate.notes.obsidian import Exclusions
from vaultfate.notes.problems import Problem, Unreadable
from vaultfate.paths import fold_name, folder_of

_NOTE_ENDINGS = (".md", ".MD", ".Md", ".mD")


class Stamp(NamedTuple):
    device: int
    inode: int
    modified_ns: int
    size: int


class NotUtf8(Unreadable):
    def __init__(self, path: str, error: UnicodeDecodeError) -> None:
        line = error.object.count(b"\n", 0, error.start) + 1
        super().__init__(path, line, "this note is not UTF-8. Save it again as UTF-8.")
        # Never played or written: it only shows whether the note claims to be ours.
        self.glimpse = Note(path, error.object.decode("ascii", "ignore").replace("\0", ""))


def load_note(root: Path, path: str) -> Note:
    try:
        with patiently(lambda: open(f"{root}/{path}", "rb")) as file:
            if os.fstat(file.fileno()).st_size > MAX_NOTE_BYTES:
                message = "this note is past the limit of 16 MB. Move part of it to another note."
                raise Unreadable(path, 1, message)
            return Note(path, file.read().decode())
    except OSError as error:
        raise Unreadable(path, 1, _cannot_open(error)) from None
    except UnicodeDecodeError as error:
        raise NotUtf8(path, error) from None


def _cannot_open(error: OSError) -> str:
    return f"this can't be opened ({error.strerror}). Check that it is there and may be read."


class Index:
    """One scan of a vault. `refresh` keeps it current one path at a time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.excluded = Exclusions(root)
        self.names = Names()
        self.signs: dict[str, Sign] = {}
        self.unopened: dict[str, Problem] = {}  # can't tell whether they hold anything of ours
        self.folders: dict[str, set[str]] = {}  # "" or "Threads/": the notes right in it
        self.loaded: dict[str, Note | Unreadable] = {}
        self.stamps: dict[str, Stamp | None] = {}  # of loaded notes, as they were read
        self._symlinks: set[str] = set()
        self._subtrees: dict[str, set[str]] = {}
        self._walk()

    def load(self, path: str) -> Note | Unreadable:
        if path not in self.loaded:
            self.stamps[path] = self.stamp(path)
            try:
                self.loaded[path] = load_note(self.root, path)
            except Unreadable as error:
                self.loaded[path] = error
        return self.loaded[path]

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

    def concerns_us(self, path: str) -> bool:
        return path in self.signs or any(path in paths for paths in self._subtrees.values())

    def real_folder(self, folder: str) -> str:
        """As it is spelled on disk, if it is there, so that no `threads/` gains a `Threads/`."""
        if folder in self.folders:
            return folder
        return next((name for name in self.folders if fold_name(name) == fold_name(folder)), folder)

    def twins(self, paths: list[str]) -> dict[str, str]:
        """Each path that is just a link to another of them, and that other."""
        first: dict[tuple[int, int], str] = {}
        twins = {}
        for path in sorted(paths, key=self._symlinks.__contains__):
            stamp = self.stamps.get(path)
            if stamp and stamp.inode and first.setdefault(stamp[:2], path) != path:
                twins[path] = first[stamp[:2]]
        return twins

    def stamp(self, path: str) -> Stamp | None:
        """As the file is now."""
        try:
            status = os.stat(f"{self.root}/{path}")
        except OSError:
            return None
        return Stamp(status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)

    def refresh(self, path: str) -> None:
        for known in (self.signs, self.unopened, self.loaded, self.stamps):
            known.pop(path, None)
        self.names.remove(path)
        folder = folder_of(path)
        for paths in (self.folders.get(folder, set()), *self._subtrees.values()):
            paths.discard(path)
        if (self.root / path).is_file():
            self._enter(folder, [path[len(folder) :]])

    def _enter(self, folder: str, names: list[str]) -> None:
        paths = self.names.add_files(folder, names)
        self.folders.setdefault(folder, set()).update(paths)
        paths = self.excluded.others(folder, paths)
        for subtree, inside in self._subtrees.items():
            if fold_name(folder).startswith(subtree):
                inside.update(paths)
        root = f"{self.root}/"
        for path in paths:
            try:
                sign = sniff(root + path)
            except OSError:
                sign = self._sniff_again(path)
            if sign:
                self.signs[path] = sign

    def _sniff_again(self, path: str) -> Sign | None:
        """A sync client may have it open. Once a few have stayed shut, waiting won't help."""
        attempt = partial(sniff, f"{self.root}/{path}")
        try:
            return patiently(attempt) if len(self.unopened) < 2 else attempt()
        except FileNotFoundError:
            return None
        except OSError as error:
            self.unopened[path] = Problem(path, 1, _cannot_open(error), blocking=False)
            return None

    def _walk(self) -> None:
        # Obsidian follows linked folders, unless they lead back into the vault or in a circle.
        followed = [self.root.resolve()]
        pending = [""]
        while pending:
            folder, names = pending.pop(), []
            for entry in self._entries(folder):
                name = entry.name
                if name[0] == ".":
                    self._notice_placeholder(folder, name)
                elif name.endswith(_NOTE_ENDINGS) and entry.is_file():
                    names.append(name)
                    if entry.is_symlink():
                        self._symlinks.add(folder + name)
                elif entry.is_dir() and (not entry.is_symlink() or _is_new(entry, followed)):
                    pending.append(f"{folder}{name}/")
                elif name.endswith(_NOTE_ENDINGS) and entry.is_symlink():
                    message = "this links to a file that isn't there. Mend or delete the link."
                    self.unopened[folder + name] = Problem(folder + name, 1, message, False)
            self._enter(folder, names)

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            return list(os.scandir(self.root / folder))
        except OSError as error:
            self.unopened[folder] = Problem(folder, 1, _cannot_open(error), blocking=False)
            return []

    def _notice_placeholder(self, folder: str, name: str) -> None:
        if name.endswith(".md.icloud"):
            path = folder + name[1 : -len(".icloud")]
            message = "iCloud has not downloaded this note. Open it once, or keep it downloaded."
            self.unopened[path] = Problem(path, 1, message, blocking=False)


def _is_new(link: os.DirEntry[str], followed: list[Path]) -> bool:
    target = Path(link.path).resolve()
    if any(target.is_relative_to(seen) or seen.is_relative_to(target) for seen in followed):
        return False
    followed.append(target)
    return True
