"""Stubs: the notes that wait for the GM's imagination, and the ways to settle them."""

from typing import Literal, NamedTuple, TypeAlias

from vaultfate.calendars.calendar import Day
from vaultfate.calendars.deadlines import Deadline
from vaultfate.game.fate_check import Status
from vaultfate.game.threads import Thread
from vaultfate.game.world import World

Way: TypeAlias = Literal["rewrite", "fade", "handled", "done"]


class Stub(NamedTuple):
    path: str
    state: str
    source: str  # the path of the thread, conflict or clock; empty if that is gone
    day: Day
    cause: str
    twist: str = ""  # positive or negative; empty unless a thread twisted
    ticked: tuple[Way, ...] = ()
    awaited: bool = False  # a twisted thread's log ends with it, so its day was played
    stray: bool = False  # its link leads to a thread that has never twisted


class Rewrite(NamedTuple):
    """What the GM wants the thread to be now. Whatever is left empty stays as it was."""

    title: str = ""
    status: Status | None = None
    deadline_text: str = ""
    deadline: Deadline | None = None
    description: str = ""


class Settled(NamedTuple):
    day: Day
    path: str  # the thread's, or else the stub's own
    stub: Stub | None
    thread: Thread | None
    way: Way
    rewrite: Rewrite = Rewrite()
    overwrite: bool = False  # replace the description even if it has changed since the twist


def waiting_stubs(world: World) -> list[Stub]:
    """A stub from a day not yet played was begun by the GM, then left behind by an undo."""
    stubs = (stub for stub in world.open(Stub) if stub.day <= world.played or stub.awaited)
    return sorted(stubs, key=lambda stub: stub.day)


def stub_of(world: World, thread: Thread) -> Stub | None:
    return next((s for s in reversed(waiting_stubs(world)) if s.source == thread.path), None)


def needs_deadline(world: World, thread: Thread, rewrite: Rewrite) -> bool:
    """A rewritten thread can't go back into play with its time already up."""
    if not rewrite.deadline_text:
        return thread.last_day < world.played
    return rewrite.deadline is not None and rewrite.deadline.last < world.played
