"""What each kind of note writes its events with."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

from vaultfate.core.events import Event
from vaultfate.core.log.lines import Line
from vaultfate.core.stubs import PutAway, Stub
from vaultfate.core.world import P, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import inert
from vaultfate.ground.markdown.layout import LOG, NEWS, SECRET
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem
from vaultfate.play.pieces.conflicts.rules import Prevailed
from vaultfate.play.pieces.threads.rules import Twisted
from vaultfate.play.pieces.threads.twists import Settled
from vaultfate.play.story.chronicle.chronicle import ABOUT, CAST, month_heading
from vaultfate.play.story.chronicle.telling import Teller
from vaultfate.vault.draft import Draft

if TYPE_CHECKING:
    from vaultfate.play.story.wiki.cast import Wiki

_CHRONICLE_OPENING = "The world's history, for the GM's eyes only. Add to it as you like."


class Entry(NamedTuple):
    """One event, ready for the terminal, the JSON and a git commit."""

    day: Day
    path: str
    title: str
    line: Line
    facts: Mapping[str, object] = {}


class _Told(NamedTuple):
    day: Day
    path: str
    sentences: tuple[str, ...]
    line: str
    lines: list[str]  # planned for its month


class Recorder:
    def __init__(
        self,
        world: World,
        draft: Draft,
        paths: Mapping[str, Sequence[str]],
        secret_paths: Callable[[], set[str]],
    ) -> None:
        self.world = world.fork()  # as the event in hand leaves it
        self.before: dict[tuple[type, str], Piece | None] = {}  # the pieces that it changed
        self.names = draft.source.names
        self.note = draft.note
        self.paths = paths  # the world's notes, by kind
        self.secret_paths = secret_paths
        self.plan = Plan()
        self.entries: list[Entry] = []
        self.warnings: list[Problem] = []
        self.date = world.calendar.format
        self.link = self.names.link
        self._draft = draft
        self._last_told: _Told | None = None
        self._played = world.played
        self._lines_by_date: dict[str, defaultdict[str, list[str]]] = {}

    def was(self, kind: type[P], path: str) -> P:
        """A piece as it stood before the event in hand."""
        return cast(P, self.before[kind, path])

    def date_or_none(self, day: Day | None) -> str | None:
        return None if day is None else self.date(day)

    def set(self, path: str, **values: NewValue | None) -> None:
        self.plan[path].values.update(values)

    def log(self, day: Day, path: str, text: str, heading: str = LOG) -> None:
        line = f"- {self.date(day)}: {text}"
        is_new_day = day > self._played and heading != NEWS
        if not (is_new_day and self._outlived_an_undo(path, line)):
            self.plan[path].lines.setdefault(heading, []).append(line)

    def _outlived_an_undo(self, path: str, line: str) -> bool:
        """Whether the note has this very line already, kept because the GM added a remark."""
        if path not in self._lines_by_date:
            dated = self._lines_by_date[path] = defaultdict(list)
            text = self.note(path).view if self.names.has_path(path) else ""
            for found in re.finditer(r"\n(- (?:[^\n:]++|:(?! ))++): .*", text):
                dated[found[1]].append(found[0][1:])
        same_day = self._lines_by_date[path].get(line.partition(": ")[0], ())
        return any(known.startswith(f"{line} ") for known in same_day)

    def report(
        self, event: Event, line: Line, facts: Mapping[str, object] = {}, *, history: bool = True
    ) -> None:
        """Log it in its own note, and in the chronicle if it is worth a place in `history`."""
        day, path, title = event.day, event.path, self.world.title(event.path)
        self.log(day, path, line.text)
        self.entries.append(Entry(day, path, title, line, facts))
        if history:
            self.narrate(event, line.text)

    def narrate(self, event: Event, otherwise: str = "") -> None:
        """Put it in the chronicle, in the words that `telling` has for it."""
        piece = self.world.players().get(event.path)
        sentences = self._teller.sentences(event, self.before.get((type(piece), event.path)))
        sentences = [otherwise] if sentences is None else sentences
        self.tell(event.day, event.path, *sentences, also=self._known_to_the_wiki(event, sentences))

    def _known_to_the_wiki(self, event: Event, sentences: list[str]) -> list[str]:
        """A stub may pay for reading the wiki, which also knows aliases and parts of names."""
        if not isinstance(event, Twisted | Prevailed | Settled | PutAway) or not any(sentences):
            return []
        stub = self.world.find(Stub, event.path)
        piece = stub.source if stub else event.path
        words = " ".join(sentences) * isinstance(event, Settled | PutAway)
        cast = self.wiki.cast(piece, words) if piece in self.world.players() else ()
        return [each.path for each in cast if each.path and each.sort != "other"]

    def tell(self, day: Day, path: str, *sentences: str, also: Sequence[str] = ()) -> None:
        """Of a piece, or of the one that a stub came from. A cause and its effects share a line."""
        stub, last = self.world.find(Stub, path), self._last_told
        path = stub.source if stub and stub.source else path
        if not any(sentences):
            return
        if last and (last.day, last.path) == (day, path) and last.lines[-1:] == [last.line]:
            last.lines.pop()
            sentences = (*last.sentences, *sentences)
        words = " ".join(filter(None, dict.fromkeys(sentences)))
        if path != self.world.path:
            links = ", ".join(self._teller.cast(path, words, also))
            note = self.link(path, self.world.title(path))
            words = ABOUT.write(note=note, line=words + (CAST + links) * bool(links)).text
        self._last_told = _Told(
            day, path, sentences, f"- {self.date(day)}: {words}", self._add(day, words)
        )

    @cached_property
    def _teller(self) -> Teller:
        so_far = (self.note(path).text for path in self.paths["chronicle"])
        return Teller(self.world, self._draft, next(so_far, ""))

    def chronicle(self, day: Day, line: Line) -> None:
        self._add(day, line.text)

    def _add(self, day: Day, words: str) -> list[str]:
        """Gives the lines that are planned for that month."""
        path, month = self.chronicle_path, month_heading(self.world.calendar, day)
        self.log(day, path, words, month)
        return self.plan[path].lines.get(month, [])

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
        return self.note(path) if self._draft.exists(path) else Note(path, made or "")

    @cached_property
    def wiki(self) -> "Wiki":
        """Only for making and settling stubs: other runs never pay for reading it."""
        from vaultfate.play.story.wiki.cast import Wiki

        wiki = Wiki(self.names, self.note_so_far, self._draft.source.aliases, self.secret_paths())
        return wiki.recalling(self.world.every(Stub))

    def warn(self, path: str, message: str, line: int = 1) -> None:
        self.warnings.append(Problem(path, line, message, blocking=False))
