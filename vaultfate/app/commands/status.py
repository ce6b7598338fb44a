"""The world at a glance, and names for the shell to complete."""

from typing import NamedTuple

from vaultfate.core import registry
from vaultfate.core.steps.place import world_name
from vaultfate.core.steps.report import problems_as_json
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Panel, Todo
from vaultfate.core.world import World
from vaultfate.core.world_note import view as date_view
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem
from vaultfate.vault.lookup import loosely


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
