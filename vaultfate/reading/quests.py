"""Reading quests."""

from vaultfate.game.quests import Posting, Quest
from vaultfate.game.world import World
from vaultfate.reading.fields import BadValue, Fields, whole_number
from vaultfate.reading.shelf import Shelf

KEYS = ("tier", "last_check", "reason", "posted")


def read_tier(typed: str, world: World) -> int:
    levels = world.settings.quest_levels
    try:
        return whole_number(typed.casefold().removeprefix("tier"), 1, levels)
    except BadValue:
        raise BadValue(f"must be a whole number from 1 (hardest) to {levels} (easiest).") from None


def read(shelf: Shelf, world: World) -> None:
    for fields in shelf.of_kind("quest"):
        fields.require("tier", "1")
        fields.warn_of_typos(*KEYS)
        quest = Quest(
            fields.path,
            fields.title,
            fields.read("tier", lambda typed: read_tier(typed, world)) or 1,
            fields.state("taken", "paused", "gone", "closed"),
            fields.date("last_check", world.calendar),
            fields.note.value("reason"),
            _posting(fields, shelf, world),
        )
        if fields.ok:
            world.put(quest)


def _posting(fields: Fields, shelf: Shelf, world: World) -> Posting | None:
    board = shelf.linked(fields.note.value("board"), fields.path, "jobs")
    day = fields.date("posted", world.calendar) if board else None
    return Posting(board, fields.note.value("job"), day) if board and day is not None else None
