"""Show the world at a glance, and what waits for you."""

from vaultfate.app.table import Command, Page
from vaultfate.core import registry
from vaultfate.core.form import Values
from vaultfate.core.steps.report import problems_as_json
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Ref, Todo
from vaultfate.ground.problems import Remedy
from vaultfate.vault.place import world_name


def waiting(tx: Transaction, command: str, otherwise: str) -> Page:
    """What waits for that command."""
    todos = [todo for todo in tx.todos if todo.command == command]
    return Page([] if todos else [otherwise], problems=tx.reading.errors, todos=todos)


def _show(tx: Transaction, values: Values) -> Page:
    world, problems, name = tx.world, tx.problems, world_name(tx.catalog, tx.path)
    failed = any(problem.blocking for problem in problems)
    if values["json"]:
        days = {
            "today": world.today,
            "rolled_through": world.played,
            "next_check": world.next_check_day(world.now),
            "heading_for": world.timeline.heading_for,
            "calendarium_today": tx.reading.calendarium_today,
        }
        dates = {k: None if day is None else world.calendar.format(day) for k, day in days.items()}
        json = {"world": name, **dates, **registry.summary(world)}
        return Page(json=lambda: json | {"problems": problems_as_json(problems)}, failed=failed)
    panels, todos = registry.panels(world), tx.todos
    if not panels:
        first = Remedy("Add a thread", "new thread", {"name": "The Flood"})
        todos.append(Todo(Ref(world.path, "Nothing"), "is in play.", first))
    today = world.calendar.format_with_weekday(world.today)
    lines = f"## {name} · {today}", *registry.outlook(world)
    return Page(lines, panels, problems=problems, todos=todos, failed=failed)


COMMAND = Command("Status", show=_show, json=True, examples=("status", "status --json"))
