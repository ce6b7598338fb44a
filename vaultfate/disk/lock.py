"""One writer, and one watcher, at a time. These are OS locks, so they die with their process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vaultfate.disk import files
from vaultfate.disk.root import inside
from vaultfate.engine.steps import STATE_FOLDER
from vaultfate.notes.problems import Refusal

WAIT_SECONDS = 5.0


class Busy(Refusal):
    """Another process holds the lock."""


def state_folder(root: Path) -> Path:
    folder = inside(root, STATE_FOLDER)
    if files.read(folder / ".gitignore") != b"*\n":
        files.delete(folder / ".gitignore")
        files.create(folder / ".gitignore", b"*\n")
    return folder


@contextmanager
def locked(
    root: Path, command: str, name: str = "write", wait: float = WAIT_SECONDS
) -> Iterator[None]:
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    folder = state_folder(root)
    # Windows lets nobody read a locked file, so the holder signs a second one.
    holder = folder / f"{name}.holder"
    lock = FileLock(folder / f"{name}.lock")
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        who = (files.read(holder) or b"another vaultfate").decode(errors="replace")
        raise Busy(
            f"This vault is locked by {who}, which is already running. "
            "Let that finish, or stop it, and try again."
        ) from None
    try:
        files.delete(holder)
        holder.write_bytes(f"`vaultfate {command}` (process {os.getpid()})".encode())
        yield
    finally:
        lock.release()
