"""A world: its clock, its settings, and the pieces in play."""

import copy
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from vaultfate.calendars.cadence import next_check_day
from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.dice.keyed import Dice, keyed_dice

Selection: TypeAlias = Literal["rotate", "urgent", "random", "picked"]
OnExpiry: TypeAlias = Literal["twist", "fade"]
Picks: TypeAlias = Mapping[str, int | None]
"""The threads that the GM chose for the next check, each with their own total if they rolled."""

ENDED = frozenset({"closed", "faded", "gone", "settled"})


class Piece(Protocol):
    """A thread, quest, board, conflict, clock, stub or rumour. Its note's path is its identity."""

    @property
    def path(self) -> str: ...
    @property
    def state(self) -> str: ...


class Event(Protocol):
    """Something that happened to the piece at `path`."""

    @property
    def day(self) -> Day: ...
    @property
    def path(self) -> str: ...


P = TypeVar("P", bound=Piece)


class Settings(NamedTuple):
    seed: str
    checks: int
    check_days: tuple[int, ...] = ()
    selection: Selection = "rotate"
    on_expiry: OnExpiry = "twist"
    quest_levels: int = 5
    git_commit: bool = False
    folders: Mapping[str, str] = {}  # by kind of note, from the vault's root
    templates: Mapping[str, str] = {}  # by kind of stub, the GM's own text


def proficiency_bonus(level: int) -> int:
    return 2 + (level - 1) // 4


@dataclass
class World:
    path: str
    calendar: Calendar
    settings: Settings
    today: Day
    rolled_through: Day
    played: Day
    """The last dawn played on any device: `rolled_through`, or a later `last_check`."""
    played_witness: str = ""  # the note with that later last_check
    heading_for: Day | None = None
    picks: Picks = field(default_factory=dict)
    taken_names: Container[str] = ()
    other_dice: Dice | None = None  # a forecast's, in place of the world's own
    _pieces: dict[type, dict[str, Any]] = field(default_factory=dict)
    _live: dict[type, dict[str, Any]] = field(default_factory=dict)

    @property
    def now(self) -> Day:
        """What spans count from, so that no deadline is born expired."""
        return max(self.today, self.played)

    def every(self, kind: type[P]) -> list[P]:
        return list(self._pieces.get(kind, {}).values())

    def live(self, kind: type[P]) -> list[P]:
        """Those that have not ended, in no order that the rules may rely on."""
        return list(self._live.get(kind, {}).values())

    def open(self, kind: type[P]) -> list[P]:
        """Those that roll, in the order in which they do."""
        pieces = self._live.get(kind, {})
        return [pieces[path] for path in sorted(pieces) if pieces[path].state == "open"]

    def find(self, kind: type[P], path: str) -> P | None:
        return self._pieces.get(kind, {}).get(path)

    def put(self, piece: Piece) -> None:
        kind, path = type(piece), piece.path
        if kind not in self._pieces:
            self._pieces[kind], self._live[kind] = {}, {}
        self._pieces[kind][path] = self._live[kind][path] = piece
        if piece.state in ENDED:
            del self._live[kind][path]

    def fork(self) -> "World":
        """A world to play in that leaves this one as it is. Pieces never change, so are shared."""
        fork = copy.copy(self)
        fork._pieces = {kind: dict(pieces) for kind, pieces in self._pieces.items()}
        fork._live = {kind: dict(pieces) for kind, pieces in self._live.items()}
        return fork

    def dice(self, day: Day, path: str, purpose: str) -> Dice:
        if self.other_dice:
            return self.other_dice
        within_world = path[self.path.rfind("/") + 1 :]
        return keyed_dice(self.settings.seed, self.calendar.format(day), within_world, purpose)

    def next_check_day(self, after: Day) -> Day:
        return next_check_day(self.calendar, after, self.settings.check_days)
