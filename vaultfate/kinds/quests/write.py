"""Writing down what happens to quests, and showing how they stand."""

from vaultfate.game.quests import Quest, QuestRolled, die_for
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.stubs.questions import REASONS_A_QUEST_WENT, some_of
from vaultfate.kinds.views import Panel, Ref, Todo, identity
from vaultfate.paths import name_of

EVENTS = (QuestRolled,)


def record(event: Event, recorder: Recorder) -> None:
    assert isinstance(event, QuestRolled)
    day, path, quest, roll, gone = event
    recorder.set(path, last_check=recorder.date(day))
    outcome = "Still open."
    if gone:
        recorder.set(path, fate_state="gone")
        if not quest.reason:
            recorder.set(path, reason="")
        reasons = some_of(REASONS_A_QUEST_WENT, 3, recorder.world.dice(day, path, "reasons"))
        outcome = f"**Gone**. Why? Perhaps {reasons[0]}, {reasons[1]}, or {reasons[2]}."
    text = f"d{die_for(recorder.world)}: {roll} against tier {quest.tier}. {outcome}"
    entry = Entry(day, path, quest.title, "quest", text, {"roll": roll, "gone": gone})
    recorder.report(entry, history=gone)


def summary(world: World) -> dict[str, object]:
    return {
        "quests": [
            identity(quest.path, quest.state) | {"tier": quest.tier, "reason": quest.reason or None}
            for quest in world.every(Quest)
        ]
    }


def panel(world: World) -> Panel:
    def risk(quest: Quest) -> str:
        return f"{100 * quest.tier / die_for(world):.3g}%" if quest.state == "open" else ""

    return Panel(
        "Quests",
        ("Quest", "Tier", "State", "Weekly chance to go"),
        [(Ref(q.path, q.title), str(q.tier), q.state, risk(q)) for q in world.live(Quest)],
    )


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(quest.path, quest.title),
            "is gone. Why? Fill in its reason.",
            ("close", name_of(quest.path), "--reason", "..."),
        )
        for quest in world.every(Quest)
        if quest.state == "gone" and not quest.reason
    ]
