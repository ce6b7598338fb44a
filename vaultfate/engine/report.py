"""What an action hands back, for the terminal or for a script."""

from pathlib import Path
from typing import NamedTuple

from vaultfate.engine.transaction import Journey
from vaultfate.game.world import World
from vaultfate.history.recorder import Entry
from vaultfate.kinds.views import Todo
from vaultfate.notes.problems import Problem
from vaultfate.paths import name_of

EVENT_KINDS = ("check", "twist", "quest", "job", "conflict", "rule")
"""The kinds in the JSON's `events`. Scripts rely on meeting no others there."""


class Outcome(NamedTuple):
    root: Path
    world: World | None  # as the action left it
    label: str  # empty if nothing was done
    entries: list[Entry]
    messages: list[str]
    problems: list[Problem]
    todos: list[Todo]
    journey: Journey | None
    changed: list[str]
    dry_run: bool = False

    def as_json(self) -> dict[str, object]:
        assert self.world
        date, today = self.world.calendar.format, self.world.today
        start, reached, paused = self.journey or Journey(today, today)
        events = [
            {
                "date": date(e.day),
                "kind": e.kind,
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


def problems_as_json(problems: list[Problem] | tuple[Problem, ...]) -> list[dict[str, object]]:
    return [problem._asdict() for problem in problems]
