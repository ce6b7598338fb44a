"""What a kind of note shows of itself, as data. Every host draws these."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from vaultfate.core.log.lines import Tone
from vaultfate.core.world import World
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


class Shown(NamedTuple):
    text: str
    tone: Tone = ""
    gauges: tuple[Gauge, ...] = ()  # what the text says, as numbers


Cell: TypeAlias = str | Ref | Shown
"""Plain text, never Markdown."""


class BarChart(NamedTuple):
    caption: tuple[Cell, ...]
    bars: list[tuple[str, int, Tone]]  # each with its label and its length in days


class LineChart(NamedTuple):
    caption: tuple[Cell, ...]
    scale: Gauge
    first: int  # the number of the first roll shown
    values: tuple[int, ...]


class Panel(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    charts: Sequence[BarChart | LineChart] = ()


class OddsTable(NamedTuple):
    """How a forecast shows one kind of piece."""

    key: str  # in the JSON
    title: str
    column: str
    outcomes: Mapping[str, tuple[str, Tone]]  # each with its heading
    counted: bool = False  # how many to expect, and not a chance
    names: Callable[[Any], Mapping[str, str]] = lambda piece: {}  # who each outcome stands for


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
