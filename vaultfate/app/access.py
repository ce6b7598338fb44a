"""Reaching the disk safely: a read never sees half a run, and a failure is a clear refusal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk import journal
from vaultfate.vault.disk.lock import WAIT_SECONDS
from vaultfate.vault.disk.root import Location, usual
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.journal.journal import JOURNAL
from vaultfate.vault.journal.steps import STATE_FOLDER

_T = TypeVar("_T")


def look(location: Location, command: Callable[[Transaction], _T]) -> _T:
    """Run a command that only reads."""
    root, place = location
    return consistently(root, lambda: command(Transaction(DiskSource(root), place)))


def consistently(root: Path, read: Callable[[], _T]) -> _T:
    """Read without the lock, and without ever seeing half of a run."""
    deadline = time.monotonic() + WAIT_SECONDS / 2

    def stamp() -> int:
        return (root / STATE_FOLDER).stat().st_mtime_ns if (root / STATE_FOLDER).exists() else 0

    with disk_errors(root):
        while True:
            before = stamp()
            if not journal.is_unfinished(root):
                result = read()
                if stamp() == before and not journal.is_unfinished(root):
                    return result
            elif time.monotonic() > deadline:
                message = "a run is unfinished, so the notes may show only part of a change."
                raise Refusal(
                    "`vaultfate advance` will finish it, with the same dice, and go no further.",
                    [Problem(JOURNAL, 1, message)],
                )
            time.sleep(0.05)


@contextmanager
def disk_errors(root: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        file = Path(error.filename or root)
        where = file.relative_to(root).as_posix() if file.is_relative_to(root) else usual(file)
        problem = Problem(where, 1, f"this can't be written or read: {error.strerror or error}.")
        state = "No note was changed. Put that right, then try again."
        if journal.is_unfinished(root):
            state = "The run is unfinished, and nothing is lost. Put that right, then run it again."
        raise Refusal(state, [problem]) from None
    except UnicodeEncodeError as error:
        text = error.object[max(error.start - 30, 0) : error.end + 30]
        raise Refusal(
            f"{text!a} is not valid text. Type or name it again. Nothing was changed."
        ) from None
