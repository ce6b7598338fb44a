"""A click needs the world read before it, after it, and for the panel. It waits only for one."""

from contextlib import suppress

from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.forms import transaction
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.source import Source


class Readings:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._ready: Transaction | None = None
        self._ready_for: object = None
        self._playing: Transaction | None = None

    def prepare(self, source: Source, world: str | None) -> None:
        """While the GM isn't waiting, read what the next command will begin by reading."""
        if self._ready_for == (source, world, self.files.version):
            return
        self._ready, self._ready_for = None, (source, world, self.files.version)
        with suppress(Refusal):  # the command will meet it too
            tx = transaction(source, world)
            if tx.catalog.worlds and tx.reading.world:
                self._ready = tx

    def begin(self, source: Source, world: str | None) -> Transaction:
        ready = self._ready if self._ready_for == (source, world, self.files.version) else None
        self._ready = self._ready_for = None
        self._playing = ready or transaction(source, world)
        return self._playing

    def as_left_by(self, step: Step, source: Source) -> Transaction | None:
        """The step's own transaction, if reading the notes again could show nothing else."""
        tx, self._playing = self._playing, None
        if not tx or tx.source is not source or tx.path != step.world or self.files.changed:
            return None  # with a new source, a note, a sign or a setting has come or gone
        for change in step.changes:
            if (
                change.after is None
                or self.files.contents.get(change.path) != change.after.encode()
            ):
                return None  # the GM typed in it meanwhile
        if tx.draft.signs() != source.signs or any(p.path == tx.path for p in tx.problems):
            return None  # drawing the dashboard moves the lines below it
        return tx
