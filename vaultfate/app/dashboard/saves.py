"""Telling what a save of a note was, for any host that watches the boxes."""

from contextlib import suppress

from vaultfate.app.dashboard.block import parse_dashboard
from vaultfate.ground.markdown.marked_block import read_block, without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import unticked, without_stamps
from vaultfate.ground.problems import Unreadable

TYPING_SECONDS = 2.5  # Obsidian saves two seconds after a key is pressed


def just_ticked(old: str, new: str) -> bool:
    """Whether a save changed nothing but boxes, so that nobody is in mid-sentence."""
    return old != new and unticked(without_stamps(old)) == unticked(without_stamps(new))


def just_redrawn(old: str, new: str) -> bool:
    """Whether another device drew the dashboard. To answer it would start an endless rally."""
    if old == new or without_block(old) != without_block(new):
        return False
    with suppress(Unreadable):
        dashboard = parse_dashboard(read_block(Note("", new)))
        return bool(dashboard.lines) and not dashboard.ticked and not dashboard.typed_in
    return False
