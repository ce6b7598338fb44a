"""One run of an action, before anything is written.

A run goes in stages. Each plans some edits on a draft of the vault, and the next reads the
draft afresh, so nothing is played or shown that the notes don't say.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from vaultfate.calendars.calendar import Day
from vaultfate.dashboard.block import Dashboard, parse_dashboard
from vaultfate.disk.scan import Index
from vaultfate.disk.undo_store import Memory, UndoStore
from vaultfate.engine.place import Place, choose_world
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds import registry as mechanics
from vaultfate.kinds.views import Todo
from vaultfate.kinds.world import view as clock_face
from vaultfate.kinds.world.read import Reading, read_world
from vaultfate.notes.draft import Draft
from vaultfate.notes.links import Names
from vaultfate.notes.marked_block import read_block
from vaultfate.notes.problems import Problem, Refusal, Unreadable
from vaultfate.reading.catalog import Catalog
from vaultfate.reading.fields import UNREADABLE_VALUE, complaint
from vaultfate.reading.lookup import find_note, fitting

_T = TypeVar("_T")


class Journey(NamedTuple):
    start: Day
    reached: Day
    paused: bool = False


class Undoing(NamedTuple):
    file: str
    next_label: str


class Transaction:
    def __init__(self, index: Index, place: Place, path: str = "") -> None:
        self.draft = Draft(index)
        self.place = place
        self.label = ""  # names the step, as in "Advance from ... to ..."
        self.entries: list[Entry] = []
        self.messages: list[str] = []
        self.warnings: list[Problem] = []
        self.journey: Journey | None = None
        self.undoing: Undoing | None = None
        self.memory: Memory | None = None  # the undo store's, if this run changes it
        self.spent_ticks: set[str] = set()
        self._path = path
        self._catalog: tuple[int, Catalog] | None = None
        self._reading: tuple[int, Reading] | None = None

    @property
    def catalog(self) -> Catalog:
        if not self._catalog or self._catalog[0] != self.draft.version:
            self._catalog = self.draft.version, Catalog(self.draft)
        return self._catalog[1]

    @property
    def path(self) -> str:
        """The world note's."""
        self._path = self._path or choose_world(self.catalog, self.place)
        return self._path

    @path.setter
    def path(self, path: str) -> None:
        self._path = path

    @property
    def reading(self) -> Reading:
        if not self._reading or self._reading[0] != self.draft.version:
            self._reading = self.draft.version, read_world(self.catalog, self.path)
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
    def dashboard(self) -> Dashboard:
        try:
            return parse_dashboard(read_block(self.draft.note(self.path)))
        except Unreadable:
            return Dashboard()

    @property
    def todos(self) -> list[Todo]:
        world = self.world
        return mechanics.todos(world) + clock_face.todos(world, self.reading.calendarium_today)

    def recall(self) -> Memory:
        return self.memory or UndoStore(self.place.root).recall()

    def fresh_ticks(self) -> list[str]:
        """Labels of ticked boxes, unless this copy of the dashboard is from before an undo."""
        dashboard = self.dashboard
        labels = [box.label for box in dashboard.ticked if box.label not in self.spent_ticks]
        return labels if labels and dashboard.take >= self.recall().takes.get(self.path, 0) else []

    @contextmanager
    def writing(self) -> Iterator[Recorder]:
        names, created = self.draft.index.names, Names(self.draft.created)
        secret = self.catalog.secret_paths
        recorder = Recorder(self.world, names, self.reading.paths, self.draft.note, created, secret)
        yield recorder
        self.draft.carry_out(recorder.plan)
        self.entries += recorder.entries
        self.warnings += recorder.warnings

    def record(self, events: Iterable[Event]) -> None:
        with self.writing() as recorder:
            mechanics.record(events, recorder)

    def find(self, typed: str, what: str, preferred: Iterable[str], *kinds: str) -> str:
        """The note of these kinds that a name means. If it fits several, the `preferred` win."""
        notes = [self.draft.note(path) for kind in kinds for path in self.reading.paths[kind]]
        fits, likely = fitting(typed, notes), set(preferred)
        candidates = [note for note in fits if note.path in likely] or notes
        try:
            path = given("The name", typed, lambda name: find_note(name, candidates, what)).path
        except Refusal as refusal:  # it may be one that is too broken to be known
            raise Refusal(refusal.message, () if fits else self.reading.errors) from None
        if errors := self.reading.errors_in(path):
            raise Refusal("Mend that, then try again.", errors)
        return path


def refuse_several(paths: list[str]) -> None:
    if len(paths) > 1:
        raise Refusal(f"Several notes have that name. Give one's path: {', '.join(paths)}.")


def given(name: str, typed: str, parse: Callable[[str], _T]) -> _T:
    """Read a value from the command line as we would from a note."""
    try:
        return parse(typed)
    except UNREADABLE_VALUE as error:
        raise Refusal(complaint(name, typed, error)) from None
