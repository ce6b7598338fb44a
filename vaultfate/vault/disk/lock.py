"""One writer, and one watcher, at a time. These are OS locks, so they die with their process.

Obsidian can't take one. For its plugin, each writer also keeps a holder file fresh while it writes.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from vaultfate.ground.problems import Refusal
from vaultfate.vault.disk import files
from vaultfate.vault.disk.root import inside
from vaultfate.vault.journal.steps import STATE_FOLDER

WAIT_SECONDS = 5.0
WRITE_HOLDER = f"{STATE_FOLDER}/write.holder"
OBSIDIAN_HOLDER = f"{STATE_FOLDER}/obsidian.holder"
HOLDER_SECONDS = 10.0  # one that is older was left by a crash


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
    folder, deadline = state_folder(root), time.monotonic() + wait
    # Windows lets nobody read a locked file, so the holder signs a second one.
    holder = folder / f"{name}.holder"
    with open(inside(root, f"{STATE_FOLDER}/{name}.lock"), "ab") as file:
        while not _take(file.fileno()):
            if time.monotonic() >= deadline:
                who = (files.read(holder) or b"another vaultfate").decode(errors="replace")
                raise Busy(
                    f"This vault is locked by {who}, which is already running. "
                    "Let that finish, or stop it, and try again."
                )
            time.sleep(0.05)
        files.delete(holder)
        holder.write_bytes(f"`vaultfate {command}` (process {os.getpid()})".encode())
        with _in_turn_with_obsidian(root, wait) if name == "write" else nullcontext():
            yield


def _take(descriptor: int) -> bool:
    """Until the file is closed. The filelock package does the same, but is slow to import."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # A drive that has no locks gives some other error. Windows' codes can't be relied on.
        return sys.platform != "win32" and not isinstance(error, BlockingIOError | PermissionError)
    return True


@contextmanager
def _in_turn_with_obsidian(root: Path, wait: float) -> Iterator[None]:
    """Our holder is there before we look for the plugin's, and the plugin gives way to it."""
    from threading import Event, Thread

    def keep_fresh() -> None:
        while not done.wait(HOLDER_SECONDS / 5):
            with suppress(OSError):
                os.utime(root / WRITE_HOLDER)

    done, deadline = Event(), time.monotonic() + wait
    Thread(target=keep_fresh, daemon=True).start()
    try:
        while _is_fresh(root / OBSIDIAN_HOLDER):
            if time.monotonic() > deadline:
                raise Busy("Obsidian's plugin is changing this vault. Try again in a moment.")
            time.sleep(0.05)
        yield
    finally:
        done.set()
        with suppress(OSError):
            (root / WRITE_HOLDER).unlink()


def _is_fresh(holder: Path) -> bool:
    try:
        return abs(time.time() - holder.stat().st_mtime) <= HOLDER_SECONDS
    except FileNotFoundError:
        return False
