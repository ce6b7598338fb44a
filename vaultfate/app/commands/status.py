"""Show the world at a glance, and what waits for you."""

from typing import NamedTuple

from vaultfate.app.table import Command, Page
from vaultfate.core import registry
from vaultfate.core.form import Values
from vaultfate.core.steps.place import world_name
from vaultfate.core.steps.report import problems_as_json
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Panel, Ref, Todo
from vaultfate.core.world import World
from vaultfate.ground.problems import Problem, Remedy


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
        return " ".join(registry.outlook(self.world))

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


def waiting(tx: Transaction, command: str, otherwise: str) -> Page:
    """What waits for that command."""
    todos = [todo for todo in tx.todos if todo.command == command]
    return Page([] if todos else [otherwise], problems=tx.reading.errors, todos=todos)


def _show(tx: Transaction, values: Values) -> Page:
    overview = status(tx)
    world, problems = overview.world, overview.problems
    failed = any(problem.blocking for problem in problems)
    if values["json"]:
        return Page(json=overview.as_json, failed=failed)
    today, panels, todos = (
        world.calendar.format_with_weekday(world.today),
        overview.panels,
        overview.todos,
    )
    if not panels:
        first = Remedy("Add a thread", "new thread", {"name": "The Flood"})
        todos = [*todos, Todo(Ref(world.path, "Nothing"), "is in play.", first)]
    lines = f"## {overview.name} · {today}", overview.next_check
    return Page(lines, panels, problems=problems, todos=todos, failed=failed)


COMMAND = Command("Status", show=_show, json=True, examples=("status", "status --json"))
