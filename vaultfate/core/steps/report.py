"""What a command hands back, for the terminal or for a script."""

from collections.abc import Iterable
from typing import NamedTuple

from vaultfate.core.recorder import Entry
from vaultfate.core.steps.command import Done, Journey
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Todo
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem
from vaultfate.vault.journal.steps import Step

EVENT_KINDS = ("check", "twist", "quest", "job", "conflict", "rule")
"""The kinds in the JSON's `events`. Scripts rely on meeting no others there."""


class Report(NamedTuple):
    vault: str  # its name
    world: World | None  # as the command left it
    label: str  # empty if nothing was done
    entries: list[Entry]
    messages: list[str]
    problems: list[Problem]
    todos: list[Todo]
    journey: Journey | None
    changed: list[str]
    tx: Transaction
    dry_run: bool = False

    def as_json(self) -> dict[str, object]:
        assert self.world
        date, today = self.world.calendar.format, self.world.today
        start, reached, paused = self.journey or Journey(today, today)
        events = [
            {
                "date": date(e.day),
                "kind": e.line.kind.name,
                "note": name_of(e.path),
                "path": e.path,
                **e.facts,
            }
            for e in self.entries
        ]
        return {
            "from": date(start),
            "to": date(reached),
            "paused": paused,
            "events": [event for event in events if event["kind"] in EVENT_KINDS],
            "other_events": [event for event in events if event["kind"] not in EVENT_KINDS],
            "messages": self.messages,
            "problems": problems_as_json(self.problems),
            "dry_run": self.dry_run,
        }


def problems_as_json(problems: Iterable[Problem]) -> list[dict[str, object]]:
    return [dict(zip(Problem._fields[:4], problem, strict=False)) for problem in problems]


def as_problem(todo: Todo) -> Problem:
    remedies = (todo.remedy,) if todo.remedy else ()
    return Problem(todo.ref.path, 1, f"{todo.ref.title} {todo.text}", False, remedies)


def report_of(tx: Transaction, done: Done, step: Step) -> Report:
    world, problems = None, list(tx.warnings)
    if tx.path in tx.catalog.worlds:
        world = tx.reading.world
        problems += [problem for problem in tx.reading.problems if problem not in problems]
    changed = [change.path for change in step.changes]
    todos = tx.waiting if world else []  # a lack is said just once, as a warning
    said = tx.entries, tx.messages, problems, todos
    return Report(tx.source.name, world, done.label, *said, done.journey, changed, tx)
