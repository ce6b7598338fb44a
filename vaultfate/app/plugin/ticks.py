"""Obeying boxes that were ticked in notes, with no watcher running."""

from collections.abc import Callable, Collection
from time import monotonic

from vaultfate.app.dashboard.saves import TYPING_SECONDS, just_redrawn, just_ticked
from vaultfate.app.dashboard.ticks import decline, obey
from vaultfate.app.finish import Planned, finish, plan
from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.host import Content
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.place import Place
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal.steps import STATE_FOLDER
from vaultfate.vault.source import Source


class Saves:
    """Whether others' saves call for a look at the boxes, and whether it is safe to write yet."""

    def __init__(self) -> None:
        self.pending = True
        self._settled_at = 0.0

    def hear(self, files: Files) -> None:
        for path, before in files.changed.items():
            old, new = _text(before), _text(files.contents.get(path))
            if not path.startswith(STATE_FOLDER) and not just_redrawn(old, new):
                self.pending = True
            if path in files.aliases and path in files.contents and not just_ticked(old, new):
                self._settled_at = monotonic() + TYPING_SECONDS

    def are_unsettled(self, typing: Collection[str]) -> bool:
        return self.pending and (bool(typing) or monotonic() < self._settled_at)


def _text(content: Content) -> str:
    return content.decode(errors="replace") if isinstance(content, bytes) else ""


def worlds(source: Source) -> list[str]:
    return Transaction(source, Place()).catalog.worlds


def remain(world: str, source: Source) -> bool:
    return bool(Transaction(source, Place(folder_of(world)), world).fresh_ticks())


def obeying(world: str) -> Callable[[Source], Planned]:
    place = Place(folder_of(world))

    def planned(source: Source) -> Planned:
        try:
            return plan(source, place, Request("watch", (), obey))
        except Refusal as reason:
            tx = Transaction(source, place, world)
            if tx.fresh_ticks():
                return finish(tx, decline(tx, reason), "watch")
            if not reason.problems or not set(reason.problems) <= set(tx.reading.problems):
                raise
            return finish(tx, Done(), "watch")

    return planned
