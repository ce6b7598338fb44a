"""A vault's notes, as they lie on disk."""

import os
import stat
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.detect import FIRST_READ, Sign, detect, is_surely_not_ours
from vaultfate.vault.disk.files import patiently
from vaultfate.vault.disk.root import dot_folders, inside, usual
from vaultfate.vault.obsidian import CALENDARIUM, CONFIGS, MAX_CONFIG_BYTES, Site
from vaultfate.vault.source import Source, cannot_open

_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_NOTE_ENDINGS = (".md", ".MD", ".Md", ".mD")
_THE_SYSTEMS_OWN = ("lost+found/", "System Volume Information/")  # at the top of a drive


class Stamp(NamedTuple):
    device: int
    inode: int
    modified_ns: int
    size: int


def sniff(file: str) -> Sign | None:
    descriptor = os.open(file, _READING)
    try:
        raw = os.read(descriptor, FIRST_READ)
        return None if is_surely_not_ours(raw) else detect(partial(os.read, descriptor), raw)
    finally:
        os.close(descriptor)


class DiskSource(Source):
    """One scan of a vault. `refresh` keeps it current one path at a time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.stamps: dict[str, Stamp | None] = {}  # of loaded notes, as they were read
        self._prefix = os.path.join(root, "")
        self._symlinks: set[str] = set()
        self._refused: set[str] = set()  # files that are there, and would not open
        super().__init__(root.name, usual(root), sorted(dot_folders(root), key=self._disuse))
        self._walk()

    def file(self, path: str) -> str:
        """Quicker than `root / path`, which counts in a scan."""
        return self._prefix + path.replace("/", os.sep)

    def read(self, path: str, limit: int | None = None) -> bytes | None:
        try:
            with patiently(lambda: open(self.file(path), "rb", buffering=0)) as file:
                fits = limit is None or os.fstat(file.fileno()).st_size <= limit
                return file.read() if fits else None
        except PermissionError:
            self._refused.add(path)
            raise

    def any_now_opens(self) -> bool:
        """Whether a file that would not open now does. No event tells of that."""
        for path in self._refused:
            with suppress(OSError):
                sniff(self.file(path))
                return True
        return False

    def has_file(self, path: str) -> bool:
        return os.path.isfile(self.file(path))

    def files_in(self, folder: str) -> list[str]:
        return [file.name for file in inside(self.root, folder).glob("*")]

    def quartz_site(self) -> Site | None:
        for config in (folder / name for folder in self.root.parents for name in CONFIGS):
            if os.path.isfile(config):
                text = b""
                with suppress(OSError), config.open("rb") as file:
                    text = file.read(MAX_CONFIG_BYTES)
                return Site(
                    config.name, text, f"{self.root.relative_to(config.parent).as_posix()}/"
                )
        return super().quartz_site()

    def _disuse(self, folder: str) -> tuple[int, str]:
        """Of several devices' settings, those in which Calendarium was saved last have the date."""
        stamp = self.stamp(f"{folder}/{CALENDARIUM}")
        return -stamp.modified_ns if stamp else 0, folder

    def sign_of(self, path: str) -> Sign | None:
        """A sync client may have it open. Once a few have stayed shut, waiting won't help."""
        try:
            try:
                return sniff(self._prefix + path if os.sep == "/" else self.file(path))
            except PermissionError:
                if len(self.unopened) >= 2:
                    raise
                return patiently(partial(sniff, self.file(path)))
        except FileNotFoundError:
            return None
        except OSError as error:
            self._refused.add(path)
            self.unopened[path] = Problem(path, 1, cannot_open(error))
            return None

    def _load(self, path: str) -> Note | Unreadable:
        self.stamps[path] = self.stamp(path)
        return super()._load(path)

    def twins(self, paths: list[str]) -> dict[str, str]:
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
            status = os.stat(self.file(path))
        except OSError:
            return None
        return Stamp(status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)

    def refresh(self, path: str) -> None:
        for known in (self.signs, self.filtered, self.unopened, self.loaded, self.stamps):
            known.pop(path, None)
        self.names.remove(path)
        self._refused.discard(path)
        folder = folder_of(path)
        for paths in (self.folders.get(folder, set()), *self._subtrees.values()):
            paths.discard(path)
        if self.has_file(path):
            self.enter(folder, [path[len(folder) :]])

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
                elif name[-3:] in _NOTE_ENDINGS and entry.is_file(follow_symlinks=False):
                    names.append(name)
                elif entry.is_dir():
                    pending += [f"{folder}{name}/"] * (
                        not _is_link(entry) or _is_new(entry, followed)
                    )
                elif name[-3:] in _NOTE_ENDINGS and entry.is_file():
                    names.append(name)
                    self._symlinks.add(folder + name)
                elif name[-3:] in _NOTE_ENDINGS and entry.is_symlink():
                    message = "this links to a file that isn't there. Mend or delete the link."
                    self.unopened[folder + name] = Problem(folder + name, 1, message, False)
            self.enter(folder, names)

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            return list(os.scandir(self.file(folder)))
        except FileNotFoundError:  # just deleted, or a vault that `init` is about to make
            return []
        except OSError as error:
            may_hold_notes = folder not in _THE_SYSTEMS_OWN
            self.unopened[folder] = Problem(folder, 1, cannot_open(error), may_hold_notes)
            return []

    def _notice_placeholder(self, folder: str, name: str) -> None:
        if name.endswith(".md.icloud"):
            path = folder + name[1 : -len(".icloud")]
            message = "iCloud has not downloaded this note. Open it once, or keep it downloaded."
            self.unopened[path] = Problem(path, 1, message)


def _is_link(folder: os.DirEntry[str]) -> bool:
    """Windows' usual link to a folder is a junction, which Python doesn't call a symlink."""
    if sys.platform == "win32":
        tag = folder.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_MOUNT_POINT, stat.IO_REPARSE_TAG_SYMLINK)
    return folder.is_symlink()


def _is_new(link: os.DirEntry[str], followed: list[Path]) -> bool:
    target = Path(link.path).resolve()
    if any(target.is_relative_to(seen) or seen.is_relative_to(target) for seen in followed):
        return False
    followed.append(target)
    return True
