"""Showing what is dormant, and what is scheduled."""

from vaultfate.core.effects.effects import SetState, unwrapped
from vaultfate.core.triggers.triggers import Trigger, waiting_triggers
from vaultfate.core.views import Cell, Panel, Ref, Todo, time_until
from vaultfate.core.world import World
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy


def summary(world: World) -> dict[str, object]:
    triggers = [
        {
            "note": name_of(path),
            "path": path,
            "text": trigger.label,
            "date": None if trigger.day is None else world.calendar.format(trigger.day),
        }
        for path, trigger in waiting_triggers(world)
    ]
    return {"triggers": triggers} if triggers else {}


def panel(world: World) -> Panel:
    dormant = {path: p for path, p in world.live_players().items() if p.state == "dormant"}
    dated = [
        (t.day, path, t)
        for path, t in waiting_triggers(world)
        if t.day is not None and not (path in dormant and t.effects == (SetState("start"),))
    ]
    rows: list[tuple[Cell, ...]] = [
        (Ref(path, world.title(path)), effects_in_words(trigger), _when(day, world))
        for day, path, trigger in sorted(dated, key=lambda each: each[:2])
    ]
    starters = _starters(world)
    rows += [
        (Ref(path, piece.title), "dormant", starters.get(path, "until you start it"))
        for path, piece in sorted(dormant.items())
    ]
    return Panel("Scheduled and dormant", ("Note", "What", "When"), rows)


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(path, world.title(path)),
            "has a ticked trigger, which fires at the next change.",
            Remedy("Catch up", "advance", {"span": "0 days"}),
        )
        for path in dict.fromkeys(path for path, t in waiting_triggers(world) if t.ticked)
    ]


def effects_in_words(trigger: Trigger) -> str:
    return _plain(trigger.typed)


def _when(day: int, world: World) -> str:
    ahead = f", in {time_until(world, day)}" * (day > world.today)
    return world.calendar.format(day) + ahead


def _starters(world: World) -> dict[str, str]:
    """By a piece's path, the first trigger that would start it."""
    starters: dict[str, str] = {}
    for source, trigger in waiting_triggers(world):
        for path, effect in (unwrapped(each, source) for each in trigger.effects):
            if effect == SetState("start"):
                opening, _, rest = _plain(trigger.condition).partition(" ")
                if trigger.subject and rest.casefold().startswith("this "):
                    rest = world.title(source) + rest[len("this") :]
                starters.setdefault(path, f"starts {opening.lower()} {rest}")
    return starters


def _plain(markdown: str) -> str:
    return unescaped(as_words(markdown).replace("**", ""))
