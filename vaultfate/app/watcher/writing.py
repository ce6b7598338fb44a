"""Writing a response to the disk, once the notes that it depends on have settled."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from vaultfate.app.access import disk_errors
from vaultfate.app.commit import Recovered, finish_interrupted, write
from vaultfate.app.respond import Response, decline, respond
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Refusal
from vaultfate.vault.disk import files, journal
from vaultfate.vault.disk.lock import Busy, locked
from vaultfate.vault.disk.scan import DiskSource, sniff
from vaultfate.vault.journal.journal import Stale

_LOCK_SECONDS = 0.5  # the loop will try again, and must keep listening meanwhile


class Unsettled(Exception):
    """A note that this depends on is being typed in. Try again when it has settled."""


def recover(root: Path) -> list[str]:
    recovered = Recovered([], [])
    with disk_errors(root), locked(root, "watch", wait=_LOCK_SECONDS):
        finish_interrupted(root, recovered)
    return [*recovered.said, *map(str, recovered.left)]


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal(f"vaultfate met an error of its own ({error!r}). Please report it.")


def answer(
    source: DiskSource, world: str, busy: Collection[str], auto: bool, tx: Transaction | None = None
) -> Response:
    """Raises Unsettled, Stale or Busy, to be tried again."""
    try:
        return _written(source, respond(source, world, auto, tx), busy)
    except (Unsettled, Stale, Busy):
        raise
    except Exception as error:
        reason = as_refusal(error)
    if journal.is_unfinished(source.root):
        raise reason
    return _written(source, decline(source, world, reason), busy)


def _written(source: DiskSource, response: Response, busy: Collection[str]) -> Response:
    planned, tx, root = response.planned, response.tx, source.root
    if not planned.step.changes and not planned.step.store:
        return response
    needs_all = response.ticked or planned.report.journey
    if any(change.path in busy for change in planned.step.changes) or (
        needs_all and _scan_is_behind(source, tx, busy)
    ):
        raise Unsettled
    with disk_errors(root), locked(root, "watch", wait=_LOCK_SECONDS):
        # Every command changes the world note, so it shows that none ran meanwhile.
        is_as_read = files.read(root / tx.path) == source.note(tx.path).text.encode()
        if not is_as_read or journal.is_unfinished(root):
            raise Stale(tx.path)
        return response._replace(planned=planned._replace(report=write(root, planned)))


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
