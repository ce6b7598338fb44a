"""Every mechanic's writer, and the questions that are put to them all."""

from collections.abc import Iterable
from typing import Protocol

from vaultfate.game.events import Opened
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.boards import write as boards
from vaultfate.kinds.clocks import write as clocks
from vaultfate.kinds.conflicts import write as conflicts
from vaultfate.kinds.quests import write as quests
from vaultfate.kinds.rumours import write as rumours
from vaultfate.kinds.stubs import write as stubs
from vaultfate.kinds.threads import write as threads
from vaultfate.kinds.views import Panel, Todo


class Mechanic(Protocol):
    @property
    def EVENTS(self) -> tuple[type, ...]: ...

    def record(self, event: Event, recorder: Recorder) -> None:
        """Plan the edits for one of its EVENTS."""

    def summary(self, world: World) -> dict[str, object]:
        """Its keys in `status --json`."""

    def panel(self, world: World) -> Panel | None:
        """Its table in `status` and on the dashboard."""

    def todos(self, world: World) -> list[Todo]:
        """What it needs from the GM."""


MECHANICS: list[Mechanic] = [stubs, threads, rumours, quests, boards, conflicts, clocks]
_WRITERS = {kind: mechanic for mechanic in MECHANICS for kind in mechanic.EVENTS}


def record(events: Iterable[Event], recorder: Recorder) -> None:
    for event in events:
        if isinstance(event, Opened):
            recorder.set(event.path, last_check=recorder.date(event.day))
            recorder.report(Entry(event.day, event.path, event.title, "opened", "Opened."))
        else:
            _WRITERS[type(event)].record(event, recorder)


def summary(world: World) -> dict[str, object]:
    return {key: value for each in MECHANICS for key, value in each.summary(world).items()}


def panels(world: World) -> list[Panel]:
    return [panel for each in MECHANICS if (panel := each.panel(world)) and panel.rows]


def todos(world: World) -> list[Todo]:
    return [todo for each in MECHANICS for todo in each.todos(world)]
