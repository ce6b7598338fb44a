"""A world: its date, its settings, the pieces in play, and the events that change them."""

import copy
from collections import ChainMap
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeAlias, TypeVar

from vaultfate.core.lines import BEGAN
from vaultfate.core.records import Record
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.spans import Span, next_check_day
from vaultfate.ground.dice.keyed import Dice, keyed_dice
from vaultfate.ground.paths import fold_name, folder_of, free_name, name_of

if TYPE_CHECKING:
    from vaultfate.core.tables import RandomTable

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


class Event(Record):
    """Something that happened to the piece at `path`: by a die, a command or a GM's edit."""

    day: Day
    path: str

    def changes(self, world: "World") -> Iterable[Piece]:
        """The pieces that it changes, as it leaves them."""
        return ()

    @property
    def pauses(self) -> bool:
        """Whether a jump stops after this dawn, for the GM to look."""
        return False

    def outcomes(self) -> Iterable[str]:
        """What a forecast counts this as."""
        return ()

    def happenings(self) -> Iterable[str | tuple[str, str]]:
        """The words after a trigger's When that this answers to, or another's path with them."""
        return ()


def enact(event: Event, world: "World") -> None:
    """The one place where a world changes once it has been read."""
    world.change(*event.changes(world))


class Player(Record):
    """A piece that has a note of its own, and rolls."""

    path: str
    title: str
    state: str
    last_check: Day | None  # None until we have met its note

    runs_rules = False  # so it is paused when rules set each other off without end

    @property
    def opened(self) -> bool:
        return self.last_check is not None

    @property
    def ended_on(self) -> Day | None:
        """The day on which the dice ended it, if its note keeps that."""
        return None

    @property
    def sides(self) -> tuple[str, ...]:
        """Whoever its properties name, as typed."""
        return ()

    @property
    def beginning(self) -> str:
        """How the Chronicle tells of its start. Empty if that is no history."""
        return BEGAN

    def checked_on(self, day: Day) -> Self:
        return self._replace(last_check=day)

    def has_played(self, day: Day) -> bool:
        """So that no dawn is rolled twice, whatever the world note says."""
        return self.last_check is not None and self.last_check >= day

    def is_early(self, day: Day) -> bool:
        """Whether the dice made it on a later day, and it was kept through an undo."""
        return False

    def has_come_about(self, happening: str) -> bool:
        """An ending shows in the piece itself, so one that the GM typed by hand counts too."""
        return self.state in ENDED if happening == "ends" else happening == f"is {self.state}"

    def started(self, world: "World", day: Day) -> Self:
        return (self.checked_on(day) if self.state == "dormant" else self)._replace(state="open")

    def closed(self, reason: str = "") -> Self:
        return self._replace(state="closed")

    def news_since(self, was: Self, world: "World") -> str:
        """What else a change of its state has changed, to end that log line with."""
        return ""

    def before_a_change(self, world: "World", day: Day) -> Iterable[Event]:
        """What must be rolled before an effect can fall on it."""
        return ()

    def consequences(self, world: "World", day: Day) -> Iterable[Event]:
        """What its numbers call for, as they now stand."""
        return ()


P = TypeVar("P", bound=Piece)


class Timeline(Record):
    """The world note's own piece."""

    path: str
    today: Day
    rolled_through: Day
    heading_for: Day | None = None
    picks: Picks = {}  # noqa: RUF012
    playing: tuple[str, ...] = ()  # pieces that are asleep, but play until `heading_for`
    state: str = "open"


class Settings(Record):
    seed: str
    checks: int
    check_days: tuple[int, ...] = ()
    selection: Selection = "rotate"
    on_expiry: OnExpiry = "twist"
    quest_levels: int = 5
    git_commit: bool = False
    folders: Mapping[str, str] = {}  # by kind of note, from the vault's root
    templates: Mapping[str, str] = {}  # by kind of stub, the GM's own text
    twist_table: "RandomTable | None" = None
    advance_by: Span | None = None  # the dashboard offers a box for it
    language: str = "en"  # of briefs and stubs
    party_at: str = ""  # as typed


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
        self.kinds: Sequence[Any] = ()  # the Kind of each mechanic that it has, in a dawn's order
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
        """The last dawn that was."""
        return self.timeline.rolled_through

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
        return ChainMap(*(of for kind, of in self._pieces.items() if issubclass(kind, Player)))

    def live_players(self) -> Mapping[str, Player]:
        return ChainMap(*(of for kind, of in self._live.items() if issubclass(kind, Player)))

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
