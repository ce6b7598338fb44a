"""Ending any piece, at the GM's word."""

from collections.abc import Iterator

from vaultfate.core.events import Event, apply
from vaultfate.core.stubs import stub_of
from vaultfate.core.world import Piece, World
from vaultfate.play.pieces.quests.rules import Quest


class Closed(Event):
    reason: str = ""


@apply.register
def _closed(event: Closed, world: World) -> Iterator[Piece]:
    piece = world.player(event.path)
    if isinstance(piece, Quest):
        piece = piece._replace(reason=piece.reason or event.reason.strip())
    yield piece._replace(state="gone" if piece.state == "gone" else "closed")
    if stub := stub_of(world, event.path):
        yield stub.settled()
