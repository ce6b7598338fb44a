"""Every write that vaultfate makes goes through here, unbuffered and synced."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from vaultfate.ground.markdown.edits import shared_length
from vaultfate.vault.journal.merging import PADDING

_T = TypeVar("_T")
_BINARY = getattr(os, "O_BINARY", 0)
_RETRY_DELAYS = (0.05, 0.1, 0.2, 0.4, 0.8)


def patiently(action: Callable[[], _T]) -> _T:
    """Windows refuses a file for a moment while a sync client or a virus scanner has it open."""
    for delay in _RETRY_DELAYS:
        try:
            return action()
        except PermissionError:
            time.sleep(delay)
    try:
        return action()
    except PermissionError as error:
        if os.name == "nt":  # Python says "Permission denied" for both
            error.strerror = "another program has it open, or you have no permission"
        raise


def read(file: Path) -> bytes | None:
    try:
        return patiently(file.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return None


def check_writable(file: Path) -> None:
    # The mode is checked too, because an administrator may open a read-only file.
    if not file.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise PermissionError(0, "it is read-only", str(file))
    with _opened(file, os.O_RDWR):
        pass


def create(file: Path, content: bytes) -> None:
    """Fails if the file exists."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with _opened(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL) as descriptor:
        _write(descriptor, 0, content)
        _sync(descriptor)
    _sync_folder(file.parent)


def overwrite(file: Path, old: bytes, new: bytes) -> None:
    """In place, so that the note stays the same file: grow, overwrite, and trim last.

    A full disk fails while growing, when no byte of the old text has been touched. Between
    any two steps, the file is the whole old or new text with some spaces after it.
    """
    width = max(len(old), len(new))
    same = shared_length(old, new)
    with _opened(file, os.O_RDWR) as descriptor:
        try:
            _write(descriptor, len(old), PADDING * (width - len(old)))
        except OSError:
            os.ftruncate(descriptor, len(old))
            raise
        _write(descriptor, same, new.ljust(width, PADDING)[same:])
        if len(new) < width:
            os.ftruncate(descriptor, len(new))
        _sync(descriptor)


def append(file: Path, content: bytes, *, sync: bool) -> None:
    with _opened(file, os.O_WRONLY) as descriptor:
        _write(descriptor, os.fstat(descriptor).st_size, content)
        if sync:
            _sync(descriptor)


def publish(file: Path, content: bytes) -> None:
    """All or nothing, by rename. For our own files: a note would lose its identity."""
    draft = file.with_suffix(".draft")
    delete(draft)
    create(draft, content)
    move(draft, file)
    _sync_folder(file.parent)


def move(file: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    patiently(lambda: os.replace(file, target))


def delete(file: Path) -> None:
    patiently(lambda: file.unlink(missing_ok=True))


@contextmanager
def _opened(file: Path, flags: int) -> Iterator[int]:
    descriptor = patiently(lambda: os.open(file, flags | _BINARY, 0o666))
    try:
        yield descriptor
    except OSError as error:
        error.filename = error.filename or str(file)
        raise
    finally:
        os.close(descriptor)


def _write(descriptor: int, offset: int, content: bytes) -> None:
    os.lseek(descriptor, offset, os.SEEK_SET)
    rest = memoryview(content)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def _sync(descriptor: int) -> None:
    """macOS's fsync leaves the bytes in the drive's cache, which may write them in any order."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network drives lack it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows and some network drives can't do this."""
    if os.name != "nt":
        with suppress(OSError), _opened(folder, os.O_RDONLY) as descriptor:
            _sync(descriptor)
