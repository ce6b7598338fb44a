"""Listing every problem."""

from vaultfate.engine.place import worlds_meant
from vaultfate.engine.transaction import Transaction
from vaultfate.kinds.world import view as date_view
from vaultfate.kinds.world.read import read_world
from vaultfate.notes.problems import Problem


def check(tx: Transaction) -> list[Problem]:
    """Every world's problems, unless one was named."""
    problems: set[Problem] = set()
    for path in worlds_meant(tx.catalog, tx.place):
        reading = read_world(tx.catalog, path)
        problems.update(reading.problems)
        if not reading.world:
            continue
        question = date_view.question(reading.world)
        if doubt := question or date_view.played_ahead(reading.world):
            problem = date_view.as_problem(doubt, tx.draft.note(doubt.ref.path))
            problems.add(problem._replace(blocking=bool(question)))
    return sorted(problems)
