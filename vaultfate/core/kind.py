"""All that the engine needs to know of one kind of piece."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from vaultfate.core.log.lines import LineKind
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.views import OddsTable, Panel, Todo
from vaultfate.core.world import World
from vaultfate.ground.markdown.values import NewValue
from vaultfate.vault.folders import NoteType
from vaultfate.vault.world_notes import WorldNotes

Properties: TypeAlias = Mapping[str, NewValue | None]

Writers: TypeAlias = dict[type, Callable[[Any, Recorder], None]]
"""By event, what writes its log lines and new notes."""


class Kind(NamedTuple):
    piece: type[Any]
    notes: tuple[NoteType, ...]
    read: Callable[[WorldNotes, World], None]
    properties: Callable[[Any, Recorder], Properties]  # whichever an event changes are written
    writers: Writers
    lines: tuple[LineKind, ...]
    summary: Callable[[World], dict[str, object]]  # its keys in `status --json`
    panel: Callable[[World], Panel] | None = None
    todos: Callable[[World], list[Todo]] = lambda world: []
    odds: OddsTable | None = None
    keys: tuple[str, ...] = ()  # that adoption must not take over from the GM
    stage: int = 0  # a later stage is read later, and may look at what earlier ones read
    check: Callable[[WorldNotes, World], None] = lambda notes, world: None  # after all are read
