"""What every mechanic writes with."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.world import World
from vaultfate.notes.escaping import inert
from vaultfate.notes.layout import CHRONICLE, LOG, NEWS, SECRET
from vaultfate.notes.links import Names
from vaultfate.notes.logs import log_entries
from vaultfate.notes.note import Note, new_note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Problem
from vaultfate.notes.values import NewValue
from vaultfate.paths import folder_of

_CHRONICLE_OPENING = "The world's history, for the GM's eyes only. Add to it as you like."


class Entry(NamedTuple):
    """One event, ready for the terminal, the JSON and a git commit."""

    day: Day
    path: str
    title: str
    kind: str
    text: str  # Markdown
    facts: Mapping[str, object] = {}


class Recorder:
    def __init__(
        self,
        world: World,
        names: Names,
        paths: Mapping[str, Sequence[str]],
        read: Callable[[str], Note],
        just_created: Names,
        secret_paths: Callable[[], set[str]],
    ) -> None:
        self.world = world
        self.names = names
        self.paths = paths  # the world's notes, by kind
        self.note = read
        self.secret_paths = secret_paths
        self.created = just_created
        self.plan = Plan()
        self.entries: list[Entry] = []
        self.warnings: list[Problem] = []
        self.date = world.calendar.format
        self.link = names.link
        self._lines_by_date: dict[str, defaultdict[str, list[str]]] = {}

    def set(self, path: str, **values: NewValue | None) -> None:
        self.plan[path].values.update(values)

    def log(self, day: Day, path: str, text: str, heading: str = LOG) -> None:
        line = f"- {self.date(day)}: {text}"
        is_new_day = day > self.world.played and heading != NEWS
        if not (is_new_day and self._outlived_an_undo(path, line)):
            self.plan[path].lines.setdefault(heading, []).append(line)

    def _outlived_an_undo(self, path: str, line: str) -> bool:
        """Whether the note has this very line already, kept because the GM added a remark."""
        if path not in self._lines_by_date:
            dated = self._lines_by_date[path] = defaultdict(list)
            for known in self.note(path).view.split("\n") if self.names.has_path(path) else ():
                dated[known.partition(": ")[0]].append(known)
        same_day = self._lines_by_date[path].get(line.partition(": ")[0], ())
        return any(known.startswith(f"{line} ") for known in same_day)

    def report(self, entry: Entry, *, history: bool = True) -> None:
        """Log it in its own note, and in the chronicle if it is worth a place in `history`."""
        self.log(entry.day, entry.path, entry.text)
        self.entries.append(entry)
        if history:
            self.chronicle(entry.day, f"{self.link(entry.path, entry.title)} · {entry.text}")

    def chronicle(self, day: Day, text: str) -> None:
        path = self.singleton("chronicle", "Chronicle", SECRET, _CHRONICLE_OPENING)
        self.log(day, path, text, CHRONICLE)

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
        self.created.add(path)

    def history(self, path: str) -> list[tuple[str, str]]:
        """A note's log, with what this run has added."""
        added = (line[2:].partition(": ") for line in self.plan[path].lines.get(LOG, ()))
        return log_entries(self.note(path)) + [(date, text) for date, _, text in added]

    def warn(self, path: str, message: str, line: int = 1) -> None:
        self.warnings.append(Problem(path, line, message, blocking=False))
