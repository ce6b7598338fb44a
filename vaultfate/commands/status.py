"""The world at a glance, and names for the shell to complete."""

from typing import NamedTuple

from vaultfate.engine.place import world_name
from vaultfate.engine.report import problems_as_json
from vaultfate.engine.transaction import Transaction
from vaultfate.game.world import World
from vaultfate.kinds import registry
from vaultfate.kinds.views import Panel, Todo
from vaultfate.kinds.world import view as date_view
from vaultfate.notes.problems import Problem
from vaultfate.paths import name_of
from vaultfate.reading.lookup import loosely


class Overview(NamedTuple):
    vault: str
    name: str
    world: World
    problems: list[Problem]
    todos: list[Todo]
    calendarium_today: int | None

    @property
    def panels(self) -> list[Panel]:
        return registry.panels(self.world)

    @property
    def next_check(self) -> str:
        return date_view.next_check(self.world)

    def as_json(self) -> dict[str, object]:
        world = self.world
        days = {
            "today": world.today,
            "rolled_through": world.timeline.rolled_through,
            "next_check": world.next_check_day(world.now),
            "heading_for": world.timeline.heading_for,
            "calendarium_today": self.calendarium_today,
        }
        dates = {
            key: None if day is None else world.calendar.format(day) for key, day in days.items()
        }
        problems = problems_as_json(self.problems)
        return {"world": self.name, **dates, **registry.summary(world), "problems": problems}


def status(tx: Transaction) -> Overview:
    name, reading = world_name(tx.catalog, tx.path), tx.reading
    return Overview(
        tx.source.name, name, tx.world, tx.problems, tx.todos, reading.calendarium_today
    )


def names_for_completion(tx: Transaction, kinds: tuple[str, ...], start: str) -> list[str]:
    paths = tx.catalog.notes_of(tx.path)
    names = {name_of(path) for kind in kinds for path in paths[kind]}
    return sorted(name for name in names if loosely(name).startswith(loosely(start)))
