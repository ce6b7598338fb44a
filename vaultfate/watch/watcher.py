"""The watcher's loop: wait, let notes settle, and tend each world."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from vaultfate.actions.outcome import Outcome
from vaultfate.actions.place import Place
from vaultfate.actions.tending import Unsettled, recover, tend, worlds_in
from vaultfate.actions.transaction import disk_errors
from vaultfate.notes.problems import Refusal
from vaultfate.vault.index import Index
from vaultfate.vault.journal import Stale, is_unfinished
from vaultfate.vault.lock import Busy, locked
from vaultfate.watch.observer import EVERYTHING, Ears
from vaultfate.watch.settling import SettledVault

SWEEP_SECONDS = 5.0
RETRY_SECONDS = 3.0
_WAKE_SECONDS = 1.0  # on Windows, Ctrl-C gets through only when a wait ends


class Reporter(NamedTuple):
    say: Callable[[str], None]
    done: Callable[[Outcome], None]
    refused: Callable[[Refusal], None]


def watch(place: Place, reporter: Reporter, *, auto: bool, poll: bool) -> None:
    """Runs until it is interrupted."""
    with ExitStack() as stack:
        with disk_errors(place.root):
            if not is_unfinished(place.root):
                worlds_in(Index(place.root), place)  # refuses a folder with no world
            try:
                stack.enter_context(locked(place.root, "watch", name="watch", wait=0))
            except Busy as busy:
                raise Refusal(f"One watcher is enough. {busy.message}") from None
        ears = Ears(place.root, poll)
        stack.callback(ears.stop)
        _listen(ears, reporter)
        watcher = Watcher(place, ears, reporter, auto)
        reporter.say(f"Watching {place.root}. Tick the boxes in Fate.md. Ctrl-C stops.")
        while True:
            watcher.turn()


def _listen(ears: Ears, reporter: Reporter) -> None:
    try:
        ears.start()
    except OSError as error:
        reporter.say(f"The system can't report changes here ({error}), so polling instead.")
        ears.poll = True
        ears.start()


class Watcher:
    def __init__(self, place: Place, ears: Ears, reporter: Reporter, auto: bool) -> None:
        self.place = place
        self.ears = ears
        self.reporter = reporter
        self.auto = auto
        self.vault = SettledVault(place.root)
        self._tend_at: float | None = 0  # None while there is nothing to do
        self._sweep_at = time.monotonic() + SWEEP_SECONDS
        self._minded: Index | None = None
        self._trouble = ""

    def turn(self) -> None:
        """Nothing that goes wrong in one turn may end the GM's evening."""
        try:
            self._turn()
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Refusal(f"Trouble: {error!r}")
            if str(refusal) != self._trouble:
                self.reporter.refused(refusal)
            self._trouble = str(refusal)
            self._tend_at = time.monotonic() + RETRY_SECONDS
            time.sleep(_WAKE_SECONDS / 10)  # an error on every turn must not spin

    def _turn(self) -> None:
        vault = self.vault
        for path in self.ears.wait(0 if self._is_due() else vault.seconds_to_wait(_WAKE_SECONDS)):
            vault.hear(path)
        if time.monotonic() >= self._sweep_at:
            self._check_on_things()
        if vault.settle():
            self._tend_at = 0
        if self._is_due():
            self._tend_at = None
            self._tend()
            self._trouble = ""

    def _is_due(self) -> bool:
        due = self._tend_at is not None and self._tend_at <= time.monotonic()
        return due and EVERYTHING not in self.vault.busy

    def _check_on_things(self) -> None:
        self._sweep_at = time.monotonic() + SWEEP_SECONDS
        if not self.place.root.is_dir():
            raise Refusal(f"{self.place.root} is gone. Waiting for it to come back.")
        if not self.ears.listening:
            _listen(self.ears, self.reporter)
            self.vault.hear(EVERYTHING)
        if is_unfinished(self.place.root):
            self._tend_at = 0
        self.vault.sweep()

    def _tend(self) -> None:
        vault = self.vault
        if is_unfinished(self.place.root):
            for message in recover(self.place):
                self.reporter.say(message)
            vault.hear(EVERYTHING)
            return
        vault.sweep()
        worlds = worlds_in(vault.index, self.place)
        if self._minded is not vault.index:
            vault.mind_fresh_saves()
            self._minded = vault.index
        refusals = []
        for world in worlds:
            try:
                self._tend_world(world)
            except Refusal as refusal:  # the other worlds still get their turn
                refusals.append(refusal)
        if refusals:
            raise refusals[0]

    def _tend_world(self, world: str) -> None:
        try:
            outcome = tend(self.vault.index, world, self.vault.busy, self.auto)
        except Unsettled:
            self._tend_at = min(self.vault.busy.values())
        except Stale as stale:
            self.vault.doubt(stale.args[0])
            self._tend_at = time.monotonic() + _WAKE_SECONDS
        else:
            for path in outcome.changed if outcome else ():
                self.vault.take_in(path)
            if outcome and (outcome.label or outcome.messages):
                self.reporter.done(outcome)
