"""Every kind of piece, and the questions that are put to them all."""

from collections.abc import Iterable

from vaultfate.core.events import Event, apply, enact
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.triggers import kind as triggers
from vaultfate.core.views import Panel, Todo
from vaultfate.core.world import Timeline, World
from vaultfate.core.world_note import write as any_note
from vaultfate.play.pieces.boards import kind as boards
from vaultfate.play.pieces.clocks import kind as clocks
from vaultfate.play.pieces.conflicts import kind as conflicts
from vaultfate.play.pieces.quests import kind as quests
from vaultfate.play.pieces.rumours import kind as rumours
from vaultfate.play.pieces.threads import kind as threads
from vaultfate.play.story.stubs import kind as stubs
from vaultfate.vault.folders import NoteType

KINDS = [
    each.KIND for each in (stubs, threads, rumours, quests, boards, conflicts, clocks, triggers)
]
"""In the order in which they are shown."""

NOTE_TYPES = (
    *(note for kind in KINDS for note in kind.notes),
    NoteType("brief", "briefs_folder", "Briefs", played=False),
)
LINES = (*(line for kind in KINDS for line in kind.lines), *any_note.LINES)
_WRITERS = any_note.WRITERS | {e: write for kind in KINDS for e, write in kind.writers.items()}
_PROPERTIES = {Timeline: any_note.properties, **{kind.piece: kind.properties for kind in KINDS}}


def record(events: Iterable[Event], recorder: Recorder) -> None:
    """Apply each event, and plan the edits that make the notes say the same."""
    world = recorder.world
    for event in events:
        changed = list(apply(event, world))
        recorder.before = {(type(p), p.path): world.find(type(p), p.path) for p in changed}
        enact(event, world)
        for piece in changed:
            if before := recorder.before[type(piece), piece.path]:
                old, new = (_PROPERTIES[type(piece)](each, recorder) for each in (before, piece))
                recorder.plan[piece.path].values |= {k: v for k, v in new.items() if v != old[k]}
        _WRITERS[type(event)](event, recorder)


def summary(world: World) -> dict[str, object]:
    return {key: value for kind in KINDS for key, value in kind.summary(world).items()}


def panels(world: World) -> list[Panel]:
    return [panel for kind in KINDS if kind.panel and (panel := kind.panel(world)).rows]


def todos(world: World) -> list[Todo]:
    return [todo for kind in KINDS for todo in kind.todos(world)]
