"""How quests are shown, and what is offered for them."""

from vaultfate.core.form import Field
from vaultfate.core.kind import Starter
from vaultfate.core.views import Cell, Deed, OddsTable, Panel, Ref, Shown, Todo, identity
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.quests.rules import Quest, die_for

ODDS = OddsTable("quests", "Quests", "Quest", {"gone": ("Gone", "notable")}, "Still open")


def summary(world: World) -> dict[str, object]:
    return {
        "quests": [
            identity(quest.path, quest.state) | {"tier": quest.tier, "reason": quest.reason or None}
            for quest in world.every(Quest)
        ]
    }


def panels(world: World) -> list[Panel]:
    def row(quest: Quest) -> tuple[Cell, ...]:
        risk = f"{100 * quest.tier / die_for(world):.3g}%" * (quest.state == "open")
        return (
            Ref(quest.path, quest.title),
            Shown(str(quest.tier), alone=f"Tier {quest.tier}"),
            Shown(quest.state),
            Shown(risk, place="aside", alone=f"{risk} risk a week"),
        )

    columns = ("Quest", "Tier", "State", "Weekly chance to go")
    return [Panel("Quests", columns, [row(quest) for quest in world.awake(Quest)])]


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


def deeds(quest: Quest) -> list[Deed]:
    return [
        *[Deed("The party took it on", "take", "good", "It stops rolling.")]
        * (quest.state != "taken"),
        Deed("It gets easier", "tier +1", "good", "So others are likelier to get there first."),
        Deed("It gets harder", "tier -1", "bad", "So it is likelier to wait for the party."),
    ]


def starters(world: World | None) -> dict[str, Starter]:
    middle = ((world.settings.quest_levels if world else 5) + 1) // 2
    about = "1 is the hardest. Default: the middle of the scale."
    starter = Starter(
        "quest",
        "Make a quest, which somebody else may get to first.",
        (Field("tier", "Tier", about, "number", default=middle),),
        {"tier": middle},
        examples=('new quest "Rats in the cellar" --tier 5',),
    )
    return {"quest": starter}
