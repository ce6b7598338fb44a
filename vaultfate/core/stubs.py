"""Stubs: the notes that wait for the GM's imagination."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from vaultfate.core.records import Record
from vaultfate.core.world import Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.paths import file_name, name_of

Way: TypeAlias = Literal["rewrite", "fade", "handled", "done"]


class Stub(Record):
    path: str
    state: str
    source: str  # the path of the thread, conflict or clock; empty if that is gone
    day: Day
    cause: str
    twist: str = ""  # positive or negative; empty unless a thread twisted
    ticked: tuple[Way, ...] = ()
    awaited: bool = False  # a twisted thread's log ends with it, so its day was played
    stray: bool = False  # its link leads to a thread that has never twisted

    def settled(self) -> "Stub":
        return self._replace(state="settled", ticked=(), awaited=False)


class PutAway(Event):
    """A stub is done with."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Stub, self.path).settled()


def new_stub(
    world: World, day: Day, source: str, cause: str, twist: str = "", beside: Sequence[str] = ()
) -> Stub:
    """After an undo, that may be one which the GM has already begun."""
    kept = (s for s in world.live(Stub) if (s.source, s.day) == (source, day))
    if unused := [s for s in kept if world.is_as_read(s.path) and s.path not in beside]:
        first = min(unused, key=lambda stub: stub.path)
        return first._replace(cause=cause, twist=twist, awaited=bool(twist), stray=False)
    piece = world.players().get(source)
    title = file_name(piece.title if piece else name_of(source))
    wanted = f"{title} {world.calendar.format(day)}".strip()
    path = world.free_path("twist", wanted, beside)
    return Stub(path, "open", source, day, cause, twist, awaited=bool(twist))


def stub_of(world: World, thread: str) -> Stub | None:
    return next((s for s in reversed(waiting_stubs(world)) if s.twist and s.source == thread), None)


def waiting_stubs(world: World) -> list[Stub]:
    """One for a day or a twist that hasn't happened was left to the GM by an undo."""
    stubs = (s for s in world.open(Stub) if s.awaited or (s.day <= world.played and not s.stray))
    return sorted(stubs, key=lambda stub: stub.day)
