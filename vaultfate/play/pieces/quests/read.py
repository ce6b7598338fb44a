"""Reading quests."""

from vaultfate.core.world import ENDED, World
from vaultfate.play.pieces.quests.jobs import is_unwritten
from vaultfate.play.pieces.quests.lines import ASK
from vaultfate.play.pieces.quests.rules import Posting, Quest
from vaultfate.vault.fields import BadValue, Fields, keyword, whole_number
from vaultfate.vault.world_notes import WorldNotes

KEYS = ("tier", "last_check", "reason", "posted")
MAX_OLD_TIER = 999


def read_tier(typed: str, levels: int) -> int:
    try:
        return whole_number(typed.casefold().removeprefix("tier"), 1, levels)
    except BadValue:
        raise BadValue(
            f"must be a whole number from 1 (hardest) to {levels} (easiest). "
            "For more tiers, raise quest_levels in the world note."
        ) from None


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind("quest"):
        quest = _quest(fields, notes, world)
        if quest.state == "open":
            _warn_if_meant_as_taken(fields)
        if fields.ok:
            world.put(quest)


def _quest(fields: Fields, notes: WorldNotes, world: World) -> Quest:
    fields.require("tier", "1")
    fields.warn_of_typos(*KEYS)
    state = fields.state("taken", "paused", "gone", "closed")
    # One that has ended may date from before the GM shortened the scale.
    levels = MAX_OLD_TIER if state in ENDED else world.settings.quest_levels
    typed = fields.note.value("board")
    board = (notes.linked(typed, fields.path, "jobs") or "") if typed else ""
    posted = fields.date("posted", world.calendar) if board and fields.note.value("job") else None
    posting = None if posted is None else Posting(board, fields.note.value("job"), posted)
    # Years of jobs pile up that went with no question asked. They need no second look.
    forgotten = state == "gone" and "reason" not in fields.note.values
    _, asks, since = fields.note.view.rpartition(ASK)
    return Quest(
        fields.path,
        fields.title,
        fields.read("tier", lambda tier: read_tier(tier, levels)) or 1,
        state,
        fields.date("last_check", world.calendar),
        fields.note.value("reason"),
        posting,
        board,
        written=bool(posting and not forgotten and not is_unwritten(fields.note, posting, world)),
        asked=bool(asks) and "**Gone**" not in since,
    )


def _warn_if_meant_as_taken(fields: Fields) -> None:
    for key, words in (("taken", ("true", "yes")), ("status", ("taken",)), ("state", ("taken",))):
        if keyword(fields.note.value(key)) in words:
            message = f'{key} is not read, so this quest still rolls. Write "fate_state: taken".'
            fields.fail(key, message, blocking=False)
