"""Showing how quests stand."""

from vaultfate.core.views import OddsTable, Panel, Ref, Todo, identity
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.quests.rules import Quest, die_for

ODDS = OddsTable("quests", "Quests", "Quest", {"gone": ("Gone", "notable")})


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
        [(Ref(q.path, q.title), str(q.tier), q.state, risk(q)) for q in world.awake(Quest)],
    )


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(quest.path, quest.title),
            "is gone. Why? Fill in its reason.",
            Remedy("Say why", "close", {"name": name_of(quest.path), "reason": ""}),
        )
        for quest in world.every(Quest)
        if quest.state == "gone" and not quest.reason and not quest.is_blank
    ]
