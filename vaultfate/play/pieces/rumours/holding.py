"""When a rumour must not be told. The GM is always warned, at the line to mend."""

import re

from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.rumours.markup import HeldBack, plain_words
from vaultfate.play.pieces.rumours.rules import Rumour, thread_that_shows
from vaultfate.vault.fields import Fields
from vaultfate.vault.world_notes import WorldNotes


def is_held_back(rumour: Rumour, notes: WorldNotes, world: World) -> bool:
    fields, thread = notes.fields(rumour.path), thread_that_shows(world, rumour)
    if _was_undone(rumour.path, notes, world):
        message = (
            "this rumour is held back, as what it tells of has not happened. "
            "To tell it anyway, move it to another note."
        )
        fields.fail("rumour", message, blocking=False)
        return True
    if re.match(r"-\s", rumour.text):  # it would all be told at once
        message = (
            "this rumour is held back, as it looks like a list but is read as one text. "
            'Retype each item on a line of its own, after "- ".'
        )
        fields.fail("rumour", message, blocking=False)
        return True
    return not _is_plain(rumour.text, fields, "rumour") or bool(
        thread and not _is_plain(thread.deadline_hint, notes.fields(thread.path), "deadline_hint")
    )


def _is_plain(text: str, fields: Fields, key: str) -> bool:
    try:
        plain_words(text)
    except HeldBack as error:
        what = "this rumour is held back, as it" if key == "rumour" else f"rumours wait, as {key}"
        fields.fail(key, f"{what} {error}", blocking=False)
        return False
    return True


def _was_undone(path: str, notes: WorldNotes, world: World) -> bool:
    """An undo keeps a job or a stub that the GM has written in."""
    if quest := world.find(Quest, path):
        return quest.is_early(world.played)
    stub = world.find(Stub, path)
    if not stub or stub.awaited:
        return False
    if stub.day > world.played or not stub.source:
        return stub.day > world.played
    # Its day may have been played again, and gone another way.
    date, log = world.calendar.format(stub.day), log_entries(notes.fields(stub.source).note)
    return not any(day == date and LINK.search(text) for day, text in log)
