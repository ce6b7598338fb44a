"""What the watcher does for one world once its notes have settled."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultfate.app.access import disk_errors
from vaultfate.app.commit import Recovered, finish_interrupted, write
from vaultfate.app.dashboard.ticks import decline, obey
from vaultfate.app.finish import finish
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.ledger import ledger_path
from vaultfate.core.steps.place import Place, worlds_meant
from vaultfate.core.steps.report import Report
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk import files, journal
from vaultfate.vault.disk.lock import Busy, locked
from vaultfate.vault.disk.scan import DiskSource, sniff
from vaultfate.vault.journal.journal import Stale

_LOCK_SECONDS = 0.5  # the loop will try again, and must keep listening meanwhile


class Unsettled(Exception):
    """A note that this depends on is being typed in. Try again when it has settled."""


class Response(NamedTuple):
    report: Report | None = None  # None if nothing needed writing
    written: tuple[tuple[str, str], ...] = ()  # each path and its new text, "" if it is deleted
    more_to_do: bool = False  # a tick took this turn, so something else may have had to wait
    trouble: Refusal | None = None  # for the terminal
    may_pass: bool = False  # the trouble is the disk's or ours, so may end with no note changing


def worlds_in(source: DiskSource, place: Place) -> list[str]:
    return worlds_meant(Transaction(source, place).catalog, place)


def recover(root: Path) -> list[str]:
    recovered = Recovered([], [])
    with disk_errors(root), locked(root, "watch", wait=_LOCK_SECONDS):
        finish_interrupted(root, recovered)
    return [*recovered.said, *map(str, recovered.left)]


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal(f"vaultfate met an error of its own ({error!r}). Please report it.")


def respond(source: DiskSource, path: str, busy: Collection[str], auto: bool) -> Response:
    """Raises Unsettled, Stale or Busy, to be tried again."""
    found = Transaction(source, Place(folder_of(path)), path)
    ticks = found.fresh_ticks()
    if ticks and _scan_is_behind(source, found, busy):
        raise Unsettled

    def attempt(act: Callable[[Transaction], Done], extra: tuple[Problem, ...] = ()) -> Response:
        tx = Transaction(source, found.place, path)
        response = _commit(source, tx, act(tx), busy, extra)
        return response._replace(more_to_do=bool(ticks and response.written))

    try:
        return attempt(lambda tx: obey(tx, auto))
    except (Unsettled, Stale, Busy):
        raise
    except Exception as error:
        reason = as_refusal(error)
    if journal.is_unfinished(source.root):
        raise reason
    if ticks and (declined := attempt(lambda tx: decline(tx, reason))).written:
        return declined
    shown = reason.problems or (Problem(path, 1, reason.message),)
    may_pass = not set(shown) <= set(found.reading.problems)
    return attempt(lambda tx: Done(), shown)._replace(trouble=reason, may_pass=may_pass)


def _commit(
    source: DiskSource, tx: Transaction, done: Done, busy: Collection[str], extra: Sequence[Problem]
) -> Response:
    planned, root = finish(tx, done, "watch", extra=extra), source.root
    changes = planned.step.changes
    if not changes and not planned.step.memory:
        return Response()
    needs_all = done.journey or tx.restored
    if any(change.path in busy for change in changes) or (
        needs_all and _scan_is_behind(source, tx, busy)
    ):
        raise Unsettled
    with disk_errors(root), locked(root, "watch", wait=_LOCK_SECONDS):
        # Every command changes both of these, so they show that none ran meanwhile.
        for path in filter(None, (tx.path, ledger_path(tx.catalog, tx.path))):
            if files.read(root / path) != source.note(path).text.encode():
                raise Stale(path)
        if journal.is_unfinished(root):
            raise Stale(tx.path)
        report = write(root, planned)
    return Response(report, tuple((change.path, change.after or "") for change in changes))


def _scan_is_behind(source: DiskSource, tx: Transaction, busy: Collection[str]) -> bool:
    """Whether the scan is behind on any note that this world plays. Days are played just once."""
    catalog, world = tx.catalog, tx.reading.world
    thread_folders = (world.settings.folders["thread"],) if world else ()

    def matters(path: str) -> bool:
        if catalog.kinds.get(path) in ("rule", "calendar"):  # worlds may share these
            return True
        if catalog.world_of(path) != tx.path or not path.lower().endswith(".md"):
            return False
        if path in source.loaded or path.startswith(thread_folders):
            return True
        with suppress(OSError):
            return path not in source.excluded and sniff(source.file(path)) is not None
        return False

    return any(map(matters, busy))
