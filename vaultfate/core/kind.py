"""All that the engine knows of a mechanic. Each is a folder in `play/pieces` with a MECHANIC."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from vaultfate.core.form import Field
from vaultfate.core.lines import LineKind
from vaultfate.core.recorder import Recorder
from vaultfate.core.records import Record
from vaultfate.core.views import Deed, OddsTable, Panel, Ref, Todo
from vaultfate.core.world import Event, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.vault.catalog import Catalog, NoteType, WorldNotes

if TYPE_CHECKING:
    from vaultfate.core.effects import Effect
    from vaultfate.core.scope import Phrase, Scope

Properties: TypeAlias = Mapping[str, NewValue | None]

Writers: TypeAlias = dict[type, Callable[[Any, Recorder], None]]
"""By event, what writes its log lines and new notes."""


class Starter(Record):
    """How `new` makes one type of note."""

    label: str  # as in "job board"
    help: str
    fields: Sequence[Field] = ()  # each is named as its property is
    defaults: Mapping[str, NewValue] = {}
    body: str = ""
    examples: Sequence[str] = ()


def _nothing(*arguments: object) -> Any:
    return None


def _none(*arguments: object) -> list[Any]:
    return []


class Kind(NamedTuple):
    piece: type[Any]
    read: Callable[[WorldNotes, World], None]  # puts its pieces in the world
    check: Callable[[WorldNotes, World], None] = _nothing  # once every mechanic has been read

    # Its rules. Each event is applied as it is yielded.
    reconcile: Callable[[World], Iterable[Event]] = _none  # what the GM's own edits call for
    play: Callable[[World, Day], Iterable[Event]] = _none  # at each dawn
    next_dawn: Callable[[World, Day], Day | None] = _nothing  # that it needs, beside check days
    # At the end of a dawn or a deed, given its events and the paths of notes to leave alone.
    react: Callable[[World, Day, Sequence[Event], Container[str]], Iterable[Event]] = _none
    tidy: Callable[[Catalog, World, Sequence[Event]], None] = _nothing  # after an advance

    # Its note.
    properties: Callable[[Any, Recorder], Properties] = lambda piece, recorder: {}
    writers: Writers = {}  # noqa: RUF012
    lines: tuple[LineKind, ...] = ()
    keys: tuple[str, ...] = ()  # that adoption must not take over from the GM
    starters: Callable[[World | None], Mapping[str, Starter]] = lambda world: {}  # by type of note

    # Its words in effects and triggers. A reader gives None for what is not its own.
    read_effect: "Callable[[Phrase, Scope], Effect | None]" = _nothing
    effects: tuple[str, ...] = ()  # examples, for a message
    happenings: tuple[str, ...] = ()  # that may follow "When this"
    read_when: "Callable[[str, Scope], tuple[str, str] | None]" = _nothing  # a path, a happening

    # Its card.
    summary: Callable[[World], dict[str, object]] = lambda world: {}  # for `status --json`
    panels: Callable[[World], Iterable[Panel]] = _none
    todos: Callable[[World], Iterable[Todo]] = _none
    outlook: Callable[[World], Iterable[str]] = _none  # sentences to go under the date
    scheduled: Callable[[World], Iterable[tuple[Day, Ref, str]]] = _none
    deeds: Callable[[Any], Iterable[Deed]] = _none  # the likeliest
    odds: OddsTable | None = None

    notes: tuple[NoteType, ...] = ()  # its Mechanic fills these in
    shown: int = 0


def gather(piece: type, *modules: ModuleType) -> Kind:
    """Each field of a Kind, from the module that has a function of that name, or a CONSTANT."""
    found: dict[str, Any] = {}
    for module, field in product(modules, Kind._fields):
        function = vars(module).get(field)
        if getattr(function, "__module__", "") == module.__name__:
            found[field] = function
        elif field.upper() in vars(module):
            found[field] = vars(module)[field.upper()]
    return Kind(piece, **found)


class Mechanic(Record):
    """The little that is known of one before it is loaded."""

    load: Callable[[], Kind]
    place: int  # in a dawn, and in reading: a later one may look at what earlier ones read
    shown: int  # its place on the dashboard
    notes: tuple[NoteType, ...] = ()  # it is loaded if the world has one of these
    wanted: Callable[[WorldNotes], object] | None = None  # or else if this says so
    settings: tuple[str, ...] = ()  # that it reads from the world note

    @cached_property
    def kind(self) -> Kind:
        return self.load()._replace(notes=self.notes, shown=self.shown)

    def is_in(self, notes: WorldNotes) -> bool:
        has_notes = any(notes.paths[each.name] for each in self.notes)
        return has_notes or bool(self.wanted and self.wanted(notes))
