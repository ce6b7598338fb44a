"""What each mechanic writes its events with: log lines, new notes and the Chronicle."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from vaultfate.core.lines import Line
from vaultfate.core.records import Record
from vaultfate.core.world import Event, P, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import inert
from vaultfate.ground.markdown.layout import LOG, SECRET
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem
from vaultfate.vault.catalog import Catalog

if TYPE_CHECKING:
    from vaultfate.core.chronicle import Chronicle

_CHRONICLE_OPENING = "The world's history, for the GM's eyes only. Add to it as you like."


class Entry(Record):
    """One event, ready for the terminal, the JSON and a git commit."""

    day: Day
    path: str
    title: str
    line: Line
    facts: Mapping[str, object] = {}


class Recorder:
    def __init__(self, world: World, catalog: Catalog, paths: Mapping[str, Sequence[str]]) -> None:
        self.world = world.fork()  # as the event in hand leaves it
        self.before: dict[tuple[type, str], Piece | None] = {}  # the pieces that it changed
        self.catalog = catalog
        self.paths = paths  # the world's notes, by kind
        self.plan = Plan()
        self.entries: list[Entry] = []
        self.warnings: list[Problem] = []
        self.shared: dict[type, Any] = {}  # by type, what is made once for several events
        self.names = catalog.draft.source.names
        self.note = catalog.draft.note
        self.date = world.calendar.format
        self.link = self.names.link

    def was(self, kind: type[P], path: str) -> P:
        """A piece as it stood before the event in hand."""
        return cast(P, self.before[kind, path])

    def date_or_none(self, day: Day | None) -> str | None:
        return None if day is None else self.date(day)

    def set(self, path: str, **values: NewValue | None) -> None:
        self.plan[path].values.update(values)

    def log(self, day: Day, path: str, text: str, heading: str = LOG) -> None:
        self.plan[path].lines.setdefault(heading, []).append(f"- {self.date(day)}: {text}")

    def show(self, event: Event, line: Line, facts: Mapping[str, object] = {}) -> None:
        """To whoever ran the command. `facts` go into the JSON."""
        self.entries.append(Entry(event.day, event.path, self.world.title(event.path), line, facts))

    def report(
        self, event: Event, line: Line, facts: Mapping[str, object] = {}, told: Sequence[str] = ()
    ) -> None:
        """Show it and log it. `told` are its sentences for the Chronicle, if it is history."""
        self.show(event, line, facts)
        self.log(event.day, event.path, line.text)
        self.tell(event.day, event.path, *told)

    def tell(self, day: Day, path: str, *sentences: str) -> None:
        if any(sentences):
            self.chronicle.tell(day, path, *sentences)

    @cached_property
    def chronicle(self) -> "Chronicle":
        from vaultfate.core.chronicle import Chronicle

        so_far = next((self.note(path).text for path in self.paths["chronicle"]), "")
        return Chronicle(
            self.world, self.catalog.draft, so_far, lambda: self.plan[self.chronicle_path]
        )

    @property
    def chronicle_path(self) -> str:
        return self.singleton("chronicle", "Chronicle", SECRET, _CHRONICLE_OPENING)

    def singleton(self, kind: str, name: str, more: Mapping[str, NewValue], body: str) -> str:
        """The world's one note of this kind, made when it is first needed."""
        if self.paths[kind]:
            return self.paths[kind][0]
        path = self.names.free_path(folder_of(self.world.path), name)
        if path not in self.plan:
            self.create(path, {"fate": kind, **more}, body)
        return path

    def create(self, path: str, properties: Mapping[str, NewValue], body: str) -> None:
        self.plan[path].created = new_note(properties, inert(body))

    def history(self, path: str) -> list[tuple[str, str]]:
        """A note's log, with what this run has added."""
        added = (line[2:].partition(": ") for line in self.plan[path].lines.get(LOG, ()))
        return log_entries(self.note(path)) + [(date, text) for date, _, text in added]

    def note_so_far(self, path: str) -> Note:
        """Even one that this run has just made. Blank if it has yet to."""
        made = self.plan[path].created if path in self.plan else None
        return self.note(path) if self.catalog.draft.exists(path) else Note(path, made or "")

    def warn(self, path: str, message: str, line: int = 1) -> None:
        self.warnings.append(Problem(path, line, message, blocking=False))
