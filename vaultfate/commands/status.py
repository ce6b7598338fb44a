"""Looking without touching: status, check, and names for the shell to complete."""

from pathlib import Path
from typing import NamedTuple

from vaultfate.disk.access import consistently
from vaultfate.disk.scan import Index
from vaultfate.engine.place import Place, world_name, worlds_meant
from vaultfate.engine.report import problems_as_json
from vaultfate.engine.transaction import Transaction
from vaultfate.game.world import World
from vaultfate.kinds import registry as mechanics
from vaultfate.kinds.views import Panel, Todo
from vaultfate.kinds.world import view as clock_face
from vaultfate.kinds.world.read import read_world
from vaultfate.notes.problems import Problem
from vaultfate.paths import name_of
from vaultfate.reading.lookup import loosely


class Survey(NamedTuple):
    root: Path
    name: str
    world: World
    problems: list[Problem]
    todos: list[Todo]
    calendarium_today: int | None

    @property
    def panels(self) -> list[Panel]:
        return mechanics.panels(self.world)

    @property
    def next_check(self) -> str:
        return clock_face.next_check(self.world)

    def as_json(self) -> dict[str, object]:
        world = self.world
        days = {
            "today": world.today,
            "rolled_through": world.rolled_through,
            "next_check": world.next_check_day(world.now),
            "heading_for": world.heading_for,
            "calendarium_today": self.calendarium_today,
        }
        dates = {
            key: None if day is None else world.calendar.format(day) for key, day in days.items()
        }
        problems = problems_as_json(self.problems)
        return {"world": self.name, **dates, **mechanics.summary(world), "problems": problems}


def survey(place: Place) -> Survey:
    def read() -> Survey:
        tx = Transaction(Index(place.root), place)
        world, ahead = tx.world, tx.reading.calendarium_today
        name = world_name(tx.catalog, tx.path)
        return Survey(place.root, name, world, tx.reading.problems, tx.todos, ahead)

    return consistently(place.root, read)


def check(place: Place) -> list[Problem]:
    """Every world's problems, unless one was named."""

    def read() -> list[Problem]:
        tx = Transaction(Index(place.root), place)
        problems: set[Problem] = set()
        for path in worlds_meant(tx.catalog, place):
            reading = read_world(tx.catalog, path)
            problems.update(reading.problems)
            if not reading.world:
                continue
            question = clock_face.question(reading.world)
            if doubt := question or clock_face.played_ahead(reading.world):
                problem = clock_face.as_problem(doubt, tx.draft.note(doubt.ref.path))
                problems.add(problem._replace(blocking=bool(question)))
        return sorted(problems)

    return consistently(place.root, read)


def names_for_completion(place: Place, kinds: tuple[str, ...], start: str) -> list[str]:
    tx = Transaction(Index(place.root), place)
    paths = tx.catalog.notes_of(tx.path)
    names = {name_of(path) for kind in kinds for path in paths[kind]}
    return sorted(name for name in names if loosely(name).startswith(loosely(start)))
