"""A quest's note: its properties, its log lines, and what the Chronicle tells of it."""

from typing import TYPE_CHECKING

from vaultfate.core.effects import Effect
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import CLOSED_BECAUSE, GONE, SHARED, TAKEN, WHY, LineKind
from vaultfate.core.recorder import Recorder
from vaultfate.core.world import ENDED, World
from vaultfate.ground.dice.keyed import choose_several
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.quests.jobs import as_posted
from vaultfate.play.pieces.quests.rules import (
    Explained,
    Posting,
    Quest,
    QuestRolled,
    SetTier,
    Taken,
    TakeOn,
    die_for,
    job_title,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue, Fields, keyword, whole_number

if TYPE_CHECKING:
    from vaultfate.core.scope import Phrase, Scope

EFFECTS = ("tier -1", "take")
HAPPENINGS = ("is taken", "is gone")
KEYS = ("tier", "last_check", "reason", "posted")
MAX_OLD_TIER = 999
_ROLL = "d{sides:number}: {roll:number} against tier {tier:number}. "
ASK = "Fill in its reason"
STILL_OPEN = LineKind("quest", _ROLL, "Still open.")
WENT = LineKind(
    "quest",
    _ROLL,
    "**Gone**.",
    "? Why? Perhaps {reasons:[^.]+}.",
    f"? {{ask:{ASK}}}.",
    tone="notable",
)
TAKEN_ON = LineKind("taken", "**Taken** by the party.")
ROLLS = (STILL_OPEN, WENT)
LINES = (*ROLLS, TAKEN_ON)
_OURS = (*LINES, *SHARED)
REASONS_A_QUEST_WENT = (
    "another party got there first",
    "the trouble passed by itself",
    "the patron ran out of money",
    "the locals banded together",
    "it was a hoax",
    "something worse drove it off",
    "the patron made a deal instead",
    "the patron has vanished",
    "the law took it over",
)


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
        job_title(fields.title, posting, world) if posting else fields.title,
        state,
        fields.date("last_check", world.calendar),
        fields.read("tier", lambda tier: read_tier(tier, levels)) or 1,
        fields.note.value("reason"),
        posting,
        board,
        written=bool(
            posting and not forgotten and not as_posted(fields.note, posting, world, _OURS)
        ),
        asked=bool(asks) and "**Gone**" not in since,
    )


def _warn_if_meant_as_taken(fields: Fields) -> None:
    for key, words in (("taken", ("true", "yes")), ("status", ("taken",)), ("state", ("taken",))):
        if keyword(fields.note.value(key)) in words:
            message = f'{key} is not read, so this quest still rolls. Write "fate_state: taken".'
            fields.fail(key, message, blocking=False)


def read_effect(phrase: "Phrase", scope: "Scope") -> Effect | None:
    if phrase.text in ("take", "taken"):
        scope.require(phrase.typed, "quest")
        return TakeOn()
    count = phrase.count(scope, "quest", "tier")
    return count and SetTier(*count)


def properties(quest: Quest, recorder: Recorder) -> Properties:
    checked = recorder.date_or_none(quest.last_check)
    return {
        "tier": quest.tier,
        "last_check": checked,
        "fate_state": quest.state,
        "reason": quest.reason,
    }


def _rolled(event: QuestRolled, recorder: Recorder) -> None:
    world, quest = recorder.world, recorder.world.get(Quest, event.path)
    roll = {"sides": die_for(world), "roll": event.roll, "tier": quest.tier}
    line, told = (WENT if event.gone else STILL_OPEN).write(**roll), []
    if event.gone and quest.asked:
        recorder.set(event.path, reason="")  # for the GM to fill in
        why = choose_several(REASONS_A_QUEST_WENT, 3, world.dice(event.day, event.path, "reasons"))
        line = WENT.write(**roll, reasons=f"{why[0]}, {why[1]}, or {why[2]}", ask=ASK)
    if event.gone and not quest.is_blank:
        told = recorder.chronicle.ended(event.path, GONE)
        told.append(recorder.chronicle.quote(quest.reason, event.path))
    recorder.report(event, line, {"roll": event.roll, "gone": event.gone}, told)


def _explained(event: Explained, recorder: Recorder) -> None:
    reason = recorder.world.get(Quest, event.path).reason
    told = WHY, recorder.chronicle.quote(reason, event.path)
    recorder.report(event, CLOSED_BECAUSE.write(ending="Gone", reason=inline(reason)), told=told)


def _taken(event: Taken, recorder: Recorder) -> None:
    told = recorder.chronicle.ended(event.path, TAKEN)
    recorder.report(event, TAKEN_ON.write(), told=told)


WRITERS: Writers = {QuestRolled: _rolled, Explained: _explained, Taken: _taken}
