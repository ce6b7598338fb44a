"""Looking without touching: status, check, and names for the shell to complete."""

from pathlib import Path
from typing import NamedTuple

from vaultfate.actions.access import consistently
from vaultfate.actions.outcome import problems_as_json
from vaultfate.actions.place import Place, world_name, worlds_meant
from vaultfate.actions.run import Run
from vaultfate.game.world import World, name_of
from vaultfate.notes.problems import Problem
from vaultfate.reading.lookup import loosely
from vaultfate.reading.world import read_world
from vaultfate.vault.index import Index
from vaultfate.writing import clock_face, mechanics
from vaultfate.writing.views import Panel, Todo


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
        run = Run(Index(place.root), place)
        world, ahead = run.world, run.reading.calendarium_today
        name = world_name(run.catalog, run.path)
        return Survey(place.root, name, world, run.reading.problems, run.todos, ahead)

    return consistently(place.root, read)


def check(place: Place) -> list[Problem]:
    """Every world's problems, unless one was named."""

    def read() -> list[Problem]:
        run = Run(Index(place.root), place)
        problems: set[Problem] = set()
        for path in worlds_meant(run.catalog, place):
            reading = read_world(run.catalog, path)
            problems.update(reading.problems)
            if not reading.world:
                continue
            question = clock_face.question(reading.world)
            if doubt := question or clock_face.played_ahead(reading.world):
                problem = clock_face.as_problem(doubt, run.draft.note(doubt.ref.path))
                problems.add(problem._replace(blocking=bool(question)))
        return sorted(problems)

    return consistently(place.root, read)


def names_for_completion(place: Place, kinds: tuple[str, ...], start: str) -> list[str]:
    run = Run(Index(place.root), place)
    paths = run.catalog.notes_of(run.path)
    names = {name_of(path) for kind in kinds for path in paths[kind]}
    return sorted(name for name in names if loosely(name).startswith(loosely(start)))
