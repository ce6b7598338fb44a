"""What a host asks the engine for, and what a command answers."""

from collections.abc import Callable
from typing import NamedTuple

from vaultfate.core.steps.place import Place
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import Day


class Journey(NamedTuple):
    start: Day
    reached: Day
    paused: bool = False


class Undoing(NamedTuple):
    file: str
    next_label: str


class Done(NamedTuple):
    label: str = ""  # names the step, as in "Advance from ... to ..."
    journey: Journey | None = None
    undoing: Undoing | None = None


class Request(NamedTuple):
    name: str
    arguments: object  # with the name, tells a retry after a crash from a new request
    act: Callable[[Transaction], Done]
    relative: bool = False  # would go further if repeated, whatever its arguments

    def request(self, place: Place) -> str:
        return f"{self.name} {place.world!r} {self.arguments!r}"
