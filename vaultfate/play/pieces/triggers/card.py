"""Showing what is dormant, and what is scheduled."""

from collections.abc import Iterator

from vaultfate.core.effects import SetState
from vaultfate.core.views import Panel, Ref, Shown, Todo, time_until
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.triggers.rules import waiting_triggers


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


def panels(world: World) -> list[Panel]:
    dormant = {path: p for path, p in world.live_players().items() if p.state == "dormant"}
    dated = [
        (t.day, path, in_words(t.typed))
        for path, t in waiting_triggers(world)
        if t.day is not None and not (path in dormant and t.effects == (SetState("start"),))
    ]
    rows = [
        (path, what, _when(day, world)) for day, path, what in sorted(dated, key=lambda d: d[:2])
    ]
    starters = _starters(world)
    rows += [
        (path, "dormant", starters.get(path, "until you start it")) for path in sorted(dormant)
    ]
    cells = [
        (Ref(path, world.title(path)), Shown(what, place="fact"), Shown(when, place="fact"))
        for path, what, when in rows
    ]
    return [Panel("Scheduled and dormant", ("Note", "What", "When"), cells)]


def scheduled(world: World) -> Iterator[tuple[Day, Ref, str]]:
    for path, trigger in waiting_triggers(world):
        if trigger.day is not None:
            yield trigger.day, Ref(path, world.title(path)), in_words(trigger.typed)


def todos(world: World) -> list[Todo]:
    text = "has a ticked trigger, which fires at the next change."
    now = Remedy("Fire it now", "advance", {"span": "0 days"})
    ticked = dict.fromkeys(path for path, trigger in waiting_triggers(world) if trigger.ticked)
    return [Todo(Ref(path, world.title(path)), text, now) for path in ticked]


def _when(day: int, world: World) -> str:
    ahead = f", in {time_until(world, day)}" * (day > world.today)
    return world.calendar.format(day) + ahead


def _starters(world: World) -> dict[str, str]:
    """By a piece's path, the first trigger that would start it."""
    starters: dict[str, str] = {}
    for source, trigger in waiting_triggers(world):
        for path, effect in (each.unwrapped(source) for each in trigger.effects):
            if effect == SetState("start"):
                opening, _, rest = in_words(trigger.condition).partition(" ")
                if trigger.subject and rest.casefold().startswith("this "):
                    rest = world.title(source) + rest[len("this") :]
                starters.setdefault(path, f"starts {opening.lower()} {rest}")
    return starters


def in_words(markdown: str) -> str:
    return unescaped(as_words(markdown).replace("**", ""))
