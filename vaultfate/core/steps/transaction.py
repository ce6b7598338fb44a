"""One command's work, before anything is written.

It goes in stages. Each plans some edits on a draft of the vault, and the next reads the
draft afresh, so nothing is played or shown that the notes don't say.
"""

from collections.abc import Container
from functools import cached_property

from vaultfate.app.dashboard.block import Drawn, parse_dashboard
from vaultfate.app.dashboard.view import Dashboard
from vaultfate.core import registry
from vaultfate.core.events import Event
from vaultfate.core.log.recorder import Entry, Recorder
from vaultfate.core.steps.hand_edits import log_hand_edits
from vaultfate.core.steps.ledger import Ledger, ledger_path, read_ledger, read_undos
from vaultfate.core.steps.place import Place, choose_world
from vaultfate.core.steps.restoring import Restored, restore, undo_stands
from vaultfate.core.views import Todo
from vaultfate.core.world import World
from vaultfate.core.world_note import view as date_view
from vaultfate.core.world_note.read import Reading, read_timeline, read_world
from vaultfate.ground.markdown.marked_block import read_block
from vaultfate.ground.problems import Problem, Refusal, Unreadable
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.draft import Draft
from vaultfate.vault.journal.undo_store import Memory, recall
from vaultfate.vault.source import Source
from vaultfate.vault.world_notes import WorldNotes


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
        self.leave: Container[str] = ()  # the paths of notes that must stay as they are
        self.redrawn: Dashboard | None = None  # once finished, for a host with a panel of its own
        self._restorations = 0  # how many of the draft's versions only put older copies right
        self._hand_edits_logged = False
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

    @cached_property
    def ledger(self) -> Ledger:
        path = ledger_path(self.catalog, self.path)
        return read_ledger(self.draft.note(path).text) if path else Ledger()

    @cached_property
    def restored(self) -> dict[str, Restored]:
        """The notes that were saved from older copies, which this puts right in the draft."""
        draft, path, memory = self.draft, self.path, self.recall()
        undone = read_undos(memory.undone.get(path, ()))
        is_old_copy = bool(undone) and self.dashboard.take < memory.takes.get(path, 0)
        if undone and not undo_stands(draft, path, self.ledger, undone, is_old_copy=is_old_copy):
            undone = []
            self.remember(memory._replace(undone={**memory.undone, path: []}))
        version, restored = draft.version, restore(draft, path, self.ledger, undone)
        self._restorations = draft.version - version
        return restored

    @property
    def problems(self) -> list[Problem]:
        """For a command that only looks, and so shows the world as it will be once put right."""
        message = "this was saved from a copy made before this: {}. The next change puts that back."
        older = (Problem(p, 1, message.format(r.label), False) for p, r in self.restored.items())
        return [*self.reading.problems, *older]

    @property
    def has_acted(self) -> bool:
        """Whether it has changed more than older copies called for."""
        return self.draft.version > self._restorations and bool(self.draft.changes(self.path))

    @property
    def reading(self) -> Reading:
        _ = self.restored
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

    def dates(self) -> World | None:
        """The world without its pieces, which is quicker to read."""
        _ = self.restored
        return read_timeline(WorldNotes(self.catalog, self.path), self.path)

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

    def recorder(self) -> Recorder:
        return Recorder(self.world, self.draft, self.reading.paths, self.catalog.secret_paths)

    def log_hand_edits(self) -> None:
        """Once, ahead of the first thing that happens."""
        if not self._hand_edits_logged and self.reading.world:
            self._hand_edits_logged, recorder = True, self.recorder()
            log_hand_edits(recorder, self.ledger.values, self.leave)
            self.draft.carry_out(recorder.plan)

    def record(self, *events: Event) -> World:
        """Write the events into the draft. Gives the world as they leave it."""
        if events:
            self.log_hand_edits()
        recorder = self.recorder()
        registry.record(events, recorder)
        self.draft.carry_out(recorder.plan)
        self.events += events
        self.entries += recorder.entries
        self.warnings += recorder.warnings
        return recorder.world
