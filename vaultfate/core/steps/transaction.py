"""One command's work, before anything is written.

It goes in stages. Each plans some edits on a draft of the vault, and the next reads the
draft afresh, so nothing is played or shown that the notes don't say.
"""

from collections.abc import Container
from contextlib import suppress
from itertools import groupby

from vaultfate.core import registry, timeline
from vaultfate.core.reading import Reading, read_world
from vaultfate.core.recorder import Entry, Recorder
from vaultfate.core.steps import noticing
from vaultfate.core.views import Ref, Todo
from vaultfate.core.world import Event, World
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.layout import FORMAT, NEWS
from vaultfate.ground.markdown.logs import date_of
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal, Remedy, Unreadable
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.draft import Draft
from vaultfate.vault.journal.undo_store import Memory, recall
from vaultfate.vault.place import Place, choose_world
from vaultfate.vault.source import Source

_DAYS = 20  # of one jump, that can be taken back from a piece one at a time
_END = 20_000  # characters


class Transaction:
    def __init__(self, source: Source, place: Place, path: str = "") -> None:
        self.source = source
        self.draft = Draft(source)
        self.place = place
        self.events: list[Event] = []
        self.entries: list[Entry] = []
        self.messages: list[str] = []
        self.warnings: list[Problem] = []
        self.leave: Container[str] = ()  # the paths of notes that must stay as they are
        self.days: dict[str, dict[str, dict[str, NewValue | None]]] = {}  # see `Kept`
        self.memory: Memory | None = None  # the undo store's, if this changes it
        self.upgraded: list[str] = []  # what to say, if this upgrades the vault
        self._recalled: Memory | None = None
        self._hand_edits_logged = False
        self._path, self._opened = path, ""
        self._catalog: tuple[int, Catalog] | None = None
        self._reading: tuple[int, Reading] | None = None

    @property
    def catalog(self) -> Catalog:
        if not self._catalog or self._catalog[0] != self.draft.version:
            self._catalog = self.draft.version, Catalog(self.draft, registry.NOTE_TYPES)
        return self._catalog[1]

    @property
    def path(self) -> str:
        """The world note's. From here on, the draft is in today's format."""
        self._path = self._path or choose_world(self.catalog, self.place)
        if self._opened != self._path:
            self._opened = self._path
            with suppress(Unreadable):  # reading the world will say what is wrong with it
                self._upgrade(self._path)
        return self._path

    @path.setter
    def path(self, path: str) -> None:
        self._path = path

    def _upgrade(self, path: str) -> None:
        if not self.draft.exists(path) or path in self.draft.created:
            return
        if self.draft.note(path).value("fate_format") in ("", *map(str, range(1, FORMAT))):
            from vaultfate.vault.journal.migration import migrate

            self.upgraded, drawn = migrate(self.catalog, path)
            self.remember(self.recall()._replace(drawn={**self.recall().drawn, **drawn}))

    @property
    def problems(self) -> list[Problem]:
        return list(self.reading.problems)

    @property
    def has_acted(self) -> bool:
        return bool(self.draft.changes(self.path))

    @property
    def reading(self) -> Reading:
        path = self.path
        if not self._reading or self._reading[0] != self.draft.version:
            self._reading = self.draft.version, read_world(self.catalog, path)
        return self._reading[1]

    @property
    def world(self) -> World:
        if self.reading.world is None:
            raise Refusal("The world can't be read until that is mended.", self.reading.errors)
        return self.reading.world

    @property
    def today(self) -> str:
        return self.world.calendar.format(self.world.today)

    @property
    def todos(self) -> list[Todo]:
        return self.waiting + self.lacks()

    @property
    def waiting(self) -> list[Todo]:
        world = self.world
        dates = timeline.todos(world, self.reading.calendarium_today)
        return registry.todos(world) + dates

    def lacks(self, *, as_found: bool = False) -> list[Todo]:
        """A notice for each note that lacks what this device last wrote in it."""
        notices = []
        for path, what in noticing.lacks(
            self, self.source.note if as_found else self.draft.note
        ).items():
            name = self.source.names.target(path)
            remedy = Remedy("Put it back", "redo", {"name": name})
            text = f"lacks {what}. It stays as you saved it."
            notices.append(Todo(Ref(path, name_of(path)), text, remedy))
        return notices

    def is_later(self, date: str, than: str) -> bool:
        """False unless both are dates of this world."""
        with suppress(DateError):
            if date and than and date != than and (world := self.reading.world):
                return read_date(date, world.calendar) > read_date(than, world.calendar)
        return False

    def recall(self) -> Memory:
        self._recalled = self._recalled or recall(self.source)
        return self.memory or self._recalled

    def remember(self, memory: Memory) -> None:
        self.memory = memory

    def say(self, *messages: str) -> None:
        self.messages += messages

    def warn(self, *problems: Problem) -> None:
        self.warnings += problems

    def recorder(self) -> Recorder:
        return Recorder(self.world, self.catalog, self.reading.paths)

    def log_hand_edits(self) -> None:
        """Once, ahead of the first thing that happens."""
        if not self._hand_edits_logged and self.reading.world:
            self._hand_edits_logged, recorder = True, self.recorder()
            noticing.log_hand_edits(self, recorder)
            self.draft.carry_out(recorder.plan)

    def record(self, *events: Event) -> World:
        """Write the events into the draft. Gives the world as they leave it."""
        if events:
            self.log_hand_edits()
        recorder, played = self.recorder(), self.world.calendar.format(self.world.played)
        for day, group in groupby(events, lambda event: event.day):
            registry.record(those := list(group), recorder)
            for path in {event.path for event in those} & recorder.plan.keys():
                self._end_day(path, recorder.date(day), recorder.plan)
        self._spare_repeats(recorder.plan, played)
        self.draft.carry_out(recorder.plan)
        self.events += events
        self.entries += recorder.entries
        self.warnings += recorder.warnings
        return recorder.world

    def _end_day(self, path: str, date: str, plan: Plan) -> None:
        days = self.days.setdefault(path, {})
        values = next(reversed(days.values()), {}) | plan[path].values
        days.pop(date, None)
        days[date] = values
        if len(days) > _DAYS:
            del days[next(iter(days))]

    def _spare_repeats(self, plan: Plan, played: str) -> None:
        """A line that the GM added to or reworded has outlived its undo, so isn't logged again."""
        for path, planned in plan.items():
            if not planned.lines or planned.created is not None or NEWS in planned.lines:
                continue
            end, outlived = (
                self.draft.note(path).view[-_END:].replace("\r", ""),
                self.recall().outlived.get(path, {}),
            )
            standing = {ours for ours, theirs in outlived.items() if theirs in end}
            for lines in planned.lines.values():
                again = (x for x in lines if date_of(x) not in ("", played) and f"\n{x}" in end)
                spared = standing.union(again)
                lines[:] = (line for line in lines if line not in spared)
