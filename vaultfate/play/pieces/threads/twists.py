"""Settling a twist: the GM rewrites the thread, or ends it."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.events import Event, apply
from vaultfate.core.stubs import Stub, Way
from vaultfate.core.world import Piece, World
from vaultfate.ground.calendars.deadlines import Deadline
from vaultfate.play.pieces.rumours.rules import Rumour
from vaultfate.play.pieces.threads.fate_check import Status
from vaultfate.play.pieces.threads.rules import Thread, pinned

_STATES = {"rewrite": "open", "fade": "faded", "handled": "closed"}


class Rewrite(NamedTuple):
    """What the GM wants the thread to be now. Whatever is left empty stays as it was."""

    title: str = ""
    status: Status | None = None
    deadline_text: str = ""
    deadline: Deadline | None = None
    description: str = ""


class Settled(Event):
    stub: Stub | None
    way: Way
    rewrite: Rewrite
    overwrite: bool = False  # replace the description even if it has changed since the twist


class Reopened(Event):
    """The GM took back how they settled a twist. What has happened since stays."""

    thread: Thread  # with whatever the settling changed put back
    stub: Stub
    description: str  # the old one, if that goes back too


@apply.register
def _reopened(event: Reopened, world: World) -> Iterator[Piece]:
    yield event.thread._replace(state="twisted")
    yield event.stub._replace(state="open", awaited=True)
    if rumour := world.find(Rumour, event.path):
        yield rumour._replace(title=event.thread.title)


@apply.register
def _settled(event: Settled, world: World) -> Iterator[Piece]:
    thread, new = world.get(Thread, event.path), event.rewrite
    title = new.title or thread.title
    yield thread._replace(
        state=_STATES[event.way],
        title=title,
        status=new.status or thread.status,
        deadline=pinned(new.deadline) if new.deadline_text else thread.deadline,
    )
    if rumour := world.find(Rumour, event.path):
        yield rumour._replace(title=title)
    if event.stub:
        yield event.stub.settled()


def needs_deadline(world: World, thread: Thread, rewrite: Rewrite) -> bool:
    """A rewritten thread can't go back into play with its time already up."""
    if not rewrite.deadline_text:
        return thread.last_day < world.played
    return rewrite.deadline is not None and rewrite.deadline.last < world.played
