"""What a kind of note shows of itself, as data. Every host draws these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from vaultfate.core.lines import Tone
from vaultfate.core.records import Record
from vaultfate.core.world import Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import span_between
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy


class Ref(NamedTuple):
    path: str
    title: str


class Gauge(NamedTuple):
    """A number on a scale, which a host may draw as pips, a bar or a clock."""

    label: str
    value: int
    low: int = 0
    high: int | None = None
    shape: Literal["pips", "bar", "clock"] = "clock"
    tone: Tone = ""
    ends: tuple[str, str] = ("", "")  # what a bar's low and high stand for


class Shown(NamedTuple):
    text: str
    tone: Tone = ""
    gauges: tuple[Gauge, ...] = ()  # what the text says, as numbers
    place: Literal["badge", "aside", "fact"] = "badge"  # on a card, if it has no gauges
    alone: str = ""  # its words on a card, where it has no heading. By default, its text


Cell: TypeAlias = str | Ref | Shown
"""Plain text, never Markdown."""


class BarChart(Record):
    caption: tuple[Cell, ...]
    bars: list[tuple[str, int, Tone]]  # each with its label and its length in days


class LineChart(Record):
    caption: tuple[Cell, ...]
    scale: Gauge
    first: int  # the number of the first roll shown
    values: tuple[int, ...]


class Card(Record):
    """A row of a panel, for a host with no room for columns."""

    ref: Ref
    badges: list[Shown]
    gauges: list[Gauge]
    facts: list[tuple[Cell, ...]]
    aside: str


class Panel(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    charts: Sequence[BarChart | LineChart] = ()

    @property
    def cards(self) -> list[Card]:
        return [_card(self.columns, row) for row in self.rows]


def _card(columns: Sequence[str], row: Sequence[Cell]) -> Card:
    """The first link in the row is its subject."""
    card = Card(next(cell for cell in row if isinstance(cell, Ref)), [], [], [], "")
    for heading, cell in zip(columns, row, strict=True):
        if not isinstance(cell, Shown):
            card.facts.extend([(f"{heading}: ", cell)] if cell and cell is not card.ref else [])
        elif cell.gauges:
            card.gauges.extend(cell.gauges)
        elif cell.text:
            words = cell.alone or cell.text[0].upper() + cell.text[1:]
            card.badges.extend([Shown(words, cell.tone)] * (cell.place == "badge"))
            card.facts.extend([(words,)] * (cell.place == "fact"))
            card = card._replace(aside=words) if cell.place == "aside" else card
    return card


class Deed(Record):
    """Something that the party might do to a piece, for one click."""

    label: str
    effect: str
    tone: Tone = ""
    help: str = ""


class OddsTable(NamedTuple):
    """How a forecast shows one kind of piece."""

    key: str  # in the JSON
    title: str
    column: str
    outcomes: Mapping[str, tuple[str, Tone]]  # each with its heading
    otherwise: str = ""  # the heading for none of them. With none, they are counts to expect
    names: Callable[[Any], Mapping[str, str]] = lambda piece: {}  # who each outcome stands for
    idle: Callable[[World], Iterable[Player]] = lambda world: ()  # those that needn't be played
    endless: Callable[[Any], bool] = lambda piece: False  # no outcome can come to it by itself


class Todo(NamedTuple):
    """Something that waits for the GM."""

    ref: Ref
    text: str
    remedy: Remedy | None = None

    @property
    def command(self) -> str:
        return self.remedy.command if self.remedy else ""


def identity(path: str, state: str) -> dict[str, object]:
    """How every piece begins in the JSON."""
    return {"name": name_of(path), "path": path, "state": state}


def pips(filled: int, of: int) -> str:
    filled = min(max(filled, 0), of)
    return "●" * filled + "○" * (of - filled)


def time_until(world: World, day: Day) -> str:
    return str(span_between(world.calendar, world.today, max(day, world.today)))


def sum_of(faces: tuple[int, ...]) -> str:
    return f"{' + '.join(map(str, faces))} = {sum(faces)}"
