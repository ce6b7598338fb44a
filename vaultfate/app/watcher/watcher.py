"""The watcher's loop: wait, let notes settle, and respond for each world."""

import signal
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from vaultfate.app.access import disk_errors
from vaultfate.app.commit import Recovered, finish_interrupted, write
from vaultfate.app.respond import Response, decline, respond
from vaultfate.app.watcher.debounce import Debouncer
from vaultfate.app.watcher.observer import EVERYTHING, Listener
from vaultfate.core.steps.report import Report
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Refusal
from vaultfate.vault.disk import files
from vaultfate.vault.disk.journal import is_unfinished
from vaultfate.vault.disk.lock import Busy, locked
from vaultfate.vault.disk.root import Location, usual
from vaultfate.vault.disk.scan import DiskSource, sniff
from vaultfate.vault.journal.journal import Stale
from vaultfate.vault.place import worlds_meant

SWEEP_SECONDS = 5.0
RETRY_SECONDS = 3.0
_WAKE_SECONDS = 1.0  # on Windows, Ctrl-C gets through only when a wait ends
_BREATH_SECONDS = 0.05  # so that notes which settle together are taken in together
_LOCK_SECONDS = 0.5  # the loop will try again, and must keep listening meanwhile
_THE_VAULT = ""  # stands for a world, in a trouble that belongs to none


class Reporter(NamedTuple):
    say: Callable[[str], None]
    done: Callable[[Report], None]
    refused: Callable[[Refusal], None]


def watch(location: Location, reporter: Reporter, *, auto: bool, poll: bool) -> None:
    """Runs until Ctrl-C, or until the system asks it to stop."""
    with ExitStack() as stack:
        listener = Listener(location.root, poll)
        stack.callback(listener.stop)
        listener.start()  # before the scan, so that no save falls between the two
        with disk_errors(location.root):
            watcher = Watcher(location, listener, reporter, auto)
            if not is_unfinished(location.root):
                tx = Transaction(watcher.vault.source, location.place)
                worlds_meant(tx.catalog, tx.place)  # refuses a folder with no world
            try:
                stack.enter_context(locked(location.root, "watch", name="watch", wait=0))
            except Busy as busy:
                raise Refusal(f"One watcher is enough. {busy.message}") from None
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, watcher.stop))
        reporter.say(f"Watching {usual(location.root)}. Tick the boxes in Fate.md. Ctrl-C stops.")
        while not watcher.stopping:
            watcher.turn()


class Watcher:
    def __init__(
        self, location: Location, listener: Listener, reporter: Reporter, auto: bool
    ) -> None:
        self.location = location
        self.listener = listener
        self.reporter = reporter
        self.auto = auto
        self.vault = Debouncer(location.root)
        self.stopping = False
        self._respond_at = 0.0  # infinite while there is nothing to do
        self._sweep_at = time.monotonic() + SWEEP_SECONDS
        self._troubles: dict[str, str] = {}  # by world, so that each is told just once

    def stop(self, *_: object) -> None:
        """Ends after this turn, so that no run is left half written. Asked twice, ends at once."""
        if self.stopping:
            raise KeyboardInterrupt
        self.stopping = True
        self.listener.wake()

    def turn(self) -> None:
        heard = self.listener.wait(self._seconds_to_wait())
        if self.stopping:
            return
        with self._surviving(_THE_VAULT):
            self._take_in(heard)
            if self._next_response() <= time.monotonic():
                self._respond_at = inf
                self._respond()
                self._troubles.pop(_THE_VAULT, None)

    @contextmanager
    def _surviving(self, world: str) -> Iterator[None]:
        """Nothing that goes wrong may end the GM's evening, or cost another world its turn."""
        try:
            yield
        except Exception as error:
            self._tell_once(world, as_refusal(error))
            self._respond_in(RETRY_SECONDS)

    def _tell_once(self, world: str, trouble: Refusal) -> None:
        if self._troubles.get(world) != str(trouble):
            self._troubles[world] = str(trouble)
            self.reporter.refused(trouble)

    def _respond_in(self, seconds: float) -> None:
        self._respond_at = min(self._respond_at, time.monotonic() + seconds)

    def _next_response(self) -> float:
        return inf if EVERYTHING in self.vault.busy else self._respond_at

    def _seconds_to_wait(self) -> float:
        soonest = min(self._next_response(), self._sweep_at, *self.vault.busy.values())
        return min(max(soonest - time.monotonic(), _BREATH_SECONDS), _WAKE_SECONDS)

    def _take_in(self, heard: set[str]) -> None:
        for path in heard:
            self.vault.hear(path)
        if self._sweep_at <= time.monotonic():
            self._sweep_at = time.monotonic() + SWEEP_SECONDS
            self._sweep()
        if self.vault.settle():
            self._respond_in(0)

    def _sweep(self) -> None:
        if not self.location.root.is_dir():
            raise Refusal(f"{usual(self.location.root)} is gone. Waiting for it to come back.")
        self.vault.sweep()
        if not self.listener.listening:
            self.listener.start()
            self.vault.hear(EVERYTHING)
        if is_unfinished(self.location.root):
            self._respond_in(0)

    def _respond(self) -> None:
        self._sweep()
        if is_unfinished(self.location.root):
            for message in recover(self.location.root):
                self.reporter.say(message)
            self.vault.sweep()
        tx = Transaction(self.vault.source, self.location.place)
        worlds = worlds_meant(tx.catalog, tx.place)
        self.vault.wait_for_fresh_saves()
        for world in worlds:
            with self._surviving(world):
                self._respond_for(world, tx if world == worlds[0] else None)

    def _respond_for(self, world: str, tx: Transaction | None) -> None:
        vault = self.vault
        try:
            response = answer(vault.source, world, vault.busy, self.auto, tx)
        except Unsettled:
            self._respond_in(min(vault.busy.values()) - time.monotonic())
            return
        except Stale as stale:
            vault.doubt(stale.args[0])
            self._respond_in(_WAKE_SECONDS)
            return
        changes, report = response.planned.step.changes, response.planned.report
        for change in changes:
            vault.wrote(change.path, change.after or "")
        if changes and response.ticked:
            self._respond_in(0)
        if changes and (report.label or report.messages):
            self.reporter.done(report)
        if trouble := response.trouble:
            self._tell_once(world, trouble)
            # The disk's trouble, or our own, may end with no note changing.
            if not trouble.problems or not set(trouble.problems) <= set(report.problems):
                self._respond_in(RETRY_SECONDS)
        else:
            self._troubles.pop(world, None)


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
    if is_unfinished(source.root):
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
        if not is_as_read or is_unfinished(root):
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
