"""What a host asks the engine for, and what a command answers."""

from collections.abc import Callable
from typing import NamedTuple

from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import Day
from vaultfate.vault.journal.steps import Kept
from vaultfate.vault.place import Place


class Journey(NamedTuple):
    start: Day
    reached: Day
    paused: bool = False


class Undoing(NamedTuple):
    """An undo or a redo."""

    file: str  # in the undo store
    kept: Kept  # what that holds
    next_label: str  # of what an undo would take back after this


class Done(NamedTuple):
    label: str = ""  # names the step, as in "Advance from ... to ..."
    journey: Journey | None = None
    undoing: Undoing | None = None
    mends: bool = False  # it undoes or redoes one note's part of earlier steps


class Request(NamedTuple):
    name: str
    arguments: object  # with the name, tells a retry after a crash from a new request
    act: Callable[[Transaction], Done]
    relative: bool = False  # would go further if repeated, whatever its arguments

    def request(self, place: Place) -> str:
        return f"{self.name} {place.world!r} {self.arguments!r}"
