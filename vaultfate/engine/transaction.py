"""One command's work, before anything is written.

It goes in stages. Each plans some edits on a draft of the vault, and the next reads the
draft afresh, so nothing is played or shown that the notes don't say.
"""

from vaultfate.dashboard.block import Drawn, parse_dashboard
from vaultfate.engine.place import Place, choose_world
from vaultfate.engine.undo_store import Memory, recall
from vaultfate.game.events import Event
from vaultfate.game.world import World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds import registry
from vaultfate.kinds.views import Todo
from vaultfate.kinds.world import view as date_view
from vaultfate.kinds.world.read import Reading, read_world
from vaultfate.notes.draft import Draft
from vaultfate.notes.marked_block import read_block
from vaultfate.notes.problems import Problem, Refusal, Unreadable
from vaultfate.notes.source import Source
from vaultfate.reading.catalog import Catalog


class Transaction:
    def __init__(self, source: Source, place: Place, path: str = "") -> None:
        self.source = source
        self.draft = Draft(source)
        self.place = place
        self.events: list[Event] = []
        self.entries: list[Entry] = []
        self.messages: list[str] = []
        self.warnings: list[Problem] = []
        self.memory: Memory | None = None  # the undo store's, if this changes it
        self.spent_ticks: set[str] = set()
        self._path = path
        self._catalog: tuple[int, Catalog] | None = None
        self._reading: tuple[int, Reading] | None = None

    @property
    def catalog(self) -> Catalog:
        if not self._catalog or self._catalog[0] != self.draft.version:
            self._catalog = self.draft.version, Catalog(self.draft, registry.NOTE_TYPES)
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
    def dashboard(self) -> Drawn:
        try:
            return parse_dashboard(read_block(self.draft.note(self.path)))
        except Unreadable:
            return Drawn()

    @property
    def todos(self) -> list[Todo]:
        world = self.world
        return registry.todos(world) + date_view.todos(world, self.reading.calendarium_today)

    def recall(self) -> Memory:
        return self.memory or recall(self.source)

    def fresh_ticks(self) -> dict[str, str]:
        """Tokens by label, unless this copy of the dashboard is from before an undo."""
        dashboard = self.dashboard
        ticks = {label: t for label, t in dashboard.ticked.items() if label not in self.spent_ticks}
        return ticks if ticks and dashboard.take >= self.recall().takes.get(self.path, 0) else {}

    def remember(self, memory: Memory) -> None:
        self.memory = memory

    def say(self, *messages: str) -> None:
        self.messages += messages

    def warn(self, *problems: Problem) -> None:
        self.warnings += problems

    def record(self, *events: Event) -> World:
        """Write the events into the draft. Gives the world as they leave it."""
        recorder = Recorder(self.world, self.draft, self.reading.paths, self.catalog.secret_paths)
        registry.record(events, recorder)
        self.draft.carry_out(recorder.plan)
        self.events += events
        self.entries += recorder.entries
        self.warnings += recorder.warnings
        return recorder.world
