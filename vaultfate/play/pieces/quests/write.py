"""Writing down what happens to quests."""

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.world_note.lines import CLOSED_BECAUSE
from vaultfate.ground.dice.keyed import choose_several
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.quests import lines
from vaultfate.play.pieces.quests.questions import REASONS_A_QUEST_WENT
from vaultfate.play.pieces.quests.rules import Explained, Quest, QuestRolled, Taken, die_for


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
    line = lines.STILL_OPEN.write(**roll)
    if event.gone and not quest.asked:
        line = lines.GONE.write(**roll)
    elif event.gone:
        recorder.set(event.path, reason="")  # for the GM to fill in
        why = choose_several(REASONS_A_QUEST_WENT, 3, world.dice(event.day, event.path, "reasons"))
        line = lines.GONE.write(**roll, reasons=f"{why[0]}, {why[1]}, or {why[2]}", ask=lines.ASK)
    facts = {"roll": event.roll, "gone": event.gone}
    recorder.report(event, line, facts, history=event.gone and not quest.is_blank)


def _explained(event: Explained, recorder: Recorder) -> None:
    reason = inline(recorder.world.get(Quest, event.path).reason)
    recorder.report(event, CLOSED_BECAUSE.write(ending="Gone", reason=reason))


def _taken(event: Taken, recorder: Recorder) -> None:
    recorder.report(event, lines.TAKEN.write())


WRITERS: Writers = {QuestRolled: _rolled, Explained: _explained, Taken: _taken}
