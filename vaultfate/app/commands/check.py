"""List every problem in the vault, with its note, line and fix."""

from vaultfate.app.table import Command, Page
from vaultfate.core import timeline as date_view
from vaultfate.core.form import Values
from vaultfate.core.steps.report import as_problem, problems_as_json
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Problem
from vaultfate.vault.place import worlds_meant
from vaultfate.vault.vocabulary import vocabulary_problems


def check(tx: Transaction) -> list[Problem]:
    """Every world's problems, unless one was named."""
    problems: set[Problem] = set()
    for path in worlds_meant(tx.catalog, tx.place):
        each = Transaction(tx.source, tx.place, path)
        reading = each.reading
        problems.update(
            reading.problems, map(as_problem, each.lacks()), vocabulary_problems(tx.source)
        )
        if not reading.world:
            continue
        question = date_view.question(reading.world)
        if doubt := question or date_view.played_ahead(reading.world):
            problem = date_view.as_problem(doubt, each.draft.note(doubt.ref.path))
            problems.add(problem._replace(blocking=bool(question)))
    return sorted(problems)


def _show(tx: Transaction, values: Values) -> Page:
    problems = check(tx)
    return Page(
        [] if problems else ["No problems found."],
        problems=problems,
        json=lambda: {"problems": problems_as_json(problems)},
        failed=any(problem.blocking for problem in problems),
    )


COMMAND = Command("Check the vault", show=_show, json=True, examples=("check", "check --json"))
