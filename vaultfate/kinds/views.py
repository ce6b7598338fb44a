"""What a mechanic shows of itself. The dashboard and the terminal both draw these."""

from typing import NamedTuple, TypeAlias

from vaultfate.calendars.calendar import Day
from vaultfate.calendars.spans import span_between
from vaultfate.game.world import World
from vaultfate.paths import name_of


class Ref(NamedTuple):
    path: str
    title: str


Cell: TypeAlias = str | Ref
"""Plain text, never Markdown."""


class Chart(NamedTuple):
    caption: tuple[Cell, ...]
    mermaid: list[str]


class Panel(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    charts: tuple[Chart, ...] = ()


class Todo(NamedTuple):
    """Something that waits for the GM."""

    ref: Ref
    text: str
    command: tuple[str, ...] = ()  # what to type after `vaultfate` to deal with it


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
