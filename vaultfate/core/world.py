"""A world: its clock, its settings, and the pieces in play."""

import copy
from collections import ChainMap
from collections.abc import Container, Iterable, Mapping
from typing import Any, Literal, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from vaultfate.core.tables import RandomTable
from vaultfate.ground.calendars.cadence import next_check_day
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.dice.keyed import Dice, keyed_dice
from vaultfate.ground.paths import fold_name, folder_of, free_name, name_of

Selection: TypeAlias = Literal["rotate", "urgent", "random", "picked"]
OnExpiry: TypeAlias = Literal["twist", "fade"]
Picks: TypeAlias = Mapping[str, int | None]
"""The threads that the GM chose for the next check, each with their own total if they rolled."""

ENDED = frozenset({"closed", "faded", "gone", "settled"})
ASLEEP = ("paused", "dormant")


class Piece(Protocol):
    """Something in play. Its type and its note's path are its identity."""

    @property
    def path(self) -> str: ...
    @property
    def state(self) -> str: ...


class Player(Piece, Protocol):
    """A piece that rolls: a thread, quest, board, conflict or clock."""

    @property
    def title(self) -> str: ...
    @property
    def ended_on(self) -> Day | None:
        """The day on which the dice ended it, if its note keeps that."""

    @property
    def opened(self) -> bool:
        """Whether we have met its note."""

    def checked_on(self, day: Day) -> Self: ...
    def _replace(self, *, state: str) -> Self: ...


P = TypeVar("P", bound=Piece)


class Timeline(NamedTuple):
    """The world note's own piece."""

    path: str
    today: Day
    rolled_through: Day
    played: Day  # the last dawn played on any device: `rolled_through`, or a later `last_check`
    witness: str = ""  # the note with that later last_check
    heading_for: Day | None = None
    picks: Picks = {}  # noqa: RUF012
    playing: tuple[str, ...] = ()  # clocks that are asleep, but play until `heading_for`
    state: str = "open"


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
    twist_table: RandomTable | None = None
    advance_by: Span | None = None  # the dashboard offers a box for it


def proficiency_bonus(level: int) -> int:
    return 2 + (level - 1) // 4


class World:
    def __init__(
        self, calendar: Calendar, settings: Settings, timeline: Timeline, names: Container[str] = ()
    ) -> None:
        self.path = timeline.path
        self.calendar = calendar
        self.settings = settings
        self.timeline = timeline
        self.other_dice: Dice | None = None  # a forecast's, in place of the world's own
        self._names = names  # of every note in the vault
        self._changed: set[str] = set()  # the paths that events have changed or made
        self._new_names: set[str] = set()
        self._pieces: dict[type, dict[str, Any]] = {}
        self._live: dict[type, dict[str, Any]] = {}
        self.put(timeline)

    @property
    def today(self) -> Day:
        return self.timeline.today

    @property
    def played(self) -> Day:
        return self.timeline.played

    @property
    def picks(self) -> Picks:
        return self.timeline.picks

    @property
    def now(self) -> Day:
        """What spans count from, so that no deadline is born expired."""
        return max(self.today, self.played)

    def every(self, kind: type[P]) -> list[P]:
        return list(self._pieces.get(kind, {}).values())

    def live(self, kind: type[P]) -> list[P]:
        """Those that have not ended, in no order that the rules may rely on."""
        return list(self._live.get(kind, {}).values())

    def awake(self, kind: type[P]) -> list[P]:
        """Those that have started, and not ended."""
        return [piece for piece in self._live.get(kind, {}).values() if piece.state != "dormant"]

    def open(self, kind: type[P]) -> list[P]:
        """Those that roll, in the order in which they do."""
        pieces = self._live.get(kind, {})
        return [pieces[path] for path in sorted(pieces) if pieces[path].state == "open"]

    def find(self, kind: type[P], path: str) -> P | None:
        return self._pieces.get(kind, {}).get(path)

    def get(self, kind: type[P], path: str) -> P:
        piece: P = self._pieces[kind][path]
        return piece

    def players(self) -> Mapping[str, Player]:
        return ChainMap(*(of for kind, of in self._pieces.items() if hasattr(kind, "checked_on")))

    def live_players(self) -> Mapping[str, Player]:
        return ChainMap(*(of for kind, of in self._live.items() if hasattr(kind, "checked_on")))

    def player(self, path: str) -> Player:
        return self.players()[path]

    def has(self, path: str) -> bool:
        return any(path in pieces for pieces in self._pieces.values())

    def title(self, path: str) -> str:
        """Of any note of ours."""
        player = self.players().get(path)
        return player.title if player else "The world" if path == self.path else name_of(path)

    def put(self, piece: Piece) -> None:
        """For readers. Whatever happens after that is an event."""
        kind, path = type(piece), piece.path
        if kind not in self._pieces:
            self._pieces[kind], self._live[kind] = {}, {}
        self._pieces[kind][path] = self._live[kind][path] = piece
        if piece.state in ENDED:
            del self._live[kind][path]
        elif isinstance(piece, Timeline):
            self.timeline = piece

    def change(self, *pieces: Piece) -> None:
        for piece in pieces:
            if not self.find(type(piece), piece.path):
                self._new_names.add(fold_name(name_of(piece.path)))
            self._changed.add(piece.path)
            self.put(piece)

    def is_as_read(self, path: str) -> bool:
        return path not in self._changed

    def free_path(self, kind: str, wanted: str, beside: Iterable[str] = ()) -> str:
        """For a new note. `beside` are the paths of others that the same event makes."""
        also = {fold_name(name_of(path)) for path in beside}

        def is_taken(name: str) -> bool:
            return name in self._names or any(
                fold_name(name) in new for new in (also, self._new_names)
            )

        return f"{self.settings.folders[kind]}{free_name(wanted, is_taken)}.md"

    def fork(self) -> "World":
        """A world to play in that leaves this one as it is. Pieces never change, so are shared."""
        fork = copy.copy(self)
        fork._changed, fork._new_names = set(self._changed), set(self._new_names)
        fork._pieces = {kind: dict(pieces) for kind, pieces in self._pieces.items()}
        fork._live = {kind: dict(pieces) for kind, pieces in self._live.items()}
        return fork

    def dice(self, day: Day, path: str, purpose: str) -> Dice:
        if self.other_dice:
            return self.other_dice
        within_world = path[len(folder_of(self.path)) :]
        return keyed_dice(self.settings.seed, self.calendar.format(day), within_world, purpose)

    def next_check_day(self, after: Day) -> Day:
        return next_check_day(self.calendar, after, self.settings.check_days)

    def is_check_day(self, day: Day) -> bool:
        return self.next_check_day(day - 1) == day
