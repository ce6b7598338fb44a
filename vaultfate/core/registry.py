"""The mechanics, found by their folders, and the questions that are put to them all."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules
from typing import Any

from vaultfate.core import effects, players, timeline
from vaultfate.core.kind import Kind, Mechanic, Properties, Starter
from vaultfate.core.lines import SHARED, LineKind
from vaultfate.core.recorder import Recorder
from vaultfate.core.views import Deed, Panel, Ref, Todo
from vaultfate.core.world import ASLEEP, ENDED, Event, Piece, Player, Timeline, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.vault.catalog import NoteType

_HOME = "vaultfate.play.pieces"


def _find() -> list[Mechanic]:
    folders = iter_modules(import_module(_HOME).__path__, f"{_HOME}.")
    found: Iterable[Mechanic] = (import_module(each.name).MECHANIC for each in folders)
    return sorted(found, key=lambda mechanic: mechanic.place)


MECHANICS = _find()
_AS_SHOWN = sorted(MECHANICS, key=lambda mechanic: mechanic.shown)
NOTE_TYPES = (
    *(note for mechanic in _AS_SHOWN for note in mechanic.notes),
    NoteType("brief", "briefs_folder", "Briefs", played=False),
)


def kinds(world: World | None = None) -> list[Kind]:
    """As they are shown. With no world, this loads them all."""
    return sorted(world.kinds if world else (m.kind for m in MECHANICS), key=lambda k: k.shown)


def kind_of(note_type: str) -> Kind | None:
    return next((m.kind for m in MECHANICS if any(n.name == note_type for n in m.notes)), None)


def nearest_first(world: World) -> Iterator[Kind]:
    """Those that the world has, and then all, each loaded only if it is reached."""
    yield from world.kinds
    yield from (mechanic.kind for mechanic in MECHANICS)


def lines() -> tuple[LineKind, ...]:
    return (*(line for kind in kinds() for line in kind.lines), *SHARED)


def record(events: Iterable[Event], recorder: Recorder) -> None:
    """Apply each event, and plan the edits that make the notes say the same."""
    world = recorder.world
    for event in events:
        changed = list(event.changes(world))
        recorder.before = {(type(p), p.path): world.find(type(p), p.path) for p in changed}
        world.change(*changed)
        for piece in changed:
            if before := recorder.before[type(piece), piece.path]:
                old, new = properties(before, recorder), properties(piece, recorder)
                recorder.plan[piece.path].values |= {k: v for k, v in new.items() if v != old[k]}
        _writer(type(event), world)(event, recorder)


def properties(piece: Piece, recorder: Recorder) -> Properties:
    if isinstance(piece, Timeline):
        return timeline.properties(piece, recorder)
    kind = next(kind for kind in nearest_first(recorder.world) if kind.piece is type(piece))
    return kind.properties(piece, recorder)


def _writer(event: type, world: World) -> Callable[[Any, Recorder], None]:
    of_mechanics = (kind.writers for kind in nearest_first(world))
    tables = chain((timeline.WRITERS, players.WRITERS, effects.WRITERS), of_mechanics)
    return next(writers[event] for writers in tables if event in writers)


def summary(world: World) -> dict[str, object]:
    return {key: value for kind in kinds() for key, value in kind.summary(world).items()}


def panels(world: World) -> list[Panel]:
    return [panel for kind in kinds(world) for panel in kind.panels(world) if panel.rows]


def todos(world: World) -> list[Todo]:
    return [todo for kind in kinds(world) for todo in kind.todos(world)]


def outlook(world: World) -> list[str]:
    return [sentence for kind in kinds(world) for sentence in kind.outlook(world)]


def scheduled(world: World) -> list[tuple[Day, Ref, str]]:
    """What is set for a day to come, soonest first, in plain text."""
    found = (each for kind in kinds(world) for each in kind.scheduled(world))
    return sorted(each for each in found if each[0] >= world.today)


def starters(world: World | None = None) -> dict[str, Starter]:
    """By type of note. Their defaults may follow a world's settings."""
    return {name: starter for kind in kinds() for name, starter in kind.starters(world).items()}


def deeds(world: World, piece: Player) -> list[Deed]:
    own = (d for kind in world.kinds if kind.piece is type(piece) for d in kind.deeds(piece))
    start = [Deed("It starts", "start")] * (piece.state in ASLEEP)
    pause = [Deed("It pauses", "pause")] * (piece.state == "open")
    endings = (
        Deed("The party finished it", "finish", "good", "It ends, and the credit is theirs."),
        Deed("It is over", "close", help="It ends some other way."),
    )
    return [] if piece.state in ENDED else [*own, *start, *pause, *endings]
