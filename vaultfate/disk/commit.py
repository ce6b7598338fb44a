"""The frame around every action: lock, recover, plan, commit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultfate.disk import journal
from vaultfate.disk.access import consistently, disk_errors
from vaultfate.disk.lock import locked
from vaultfate.disk.root import STATE_FOLDER
from vaultfate.disk.scan import Index
from vaultfate.engine.finish import seal
from vaultfate.engine.place import Place
from vaultfate.engine.report import Outcome
from vaultfate.engine.steps import Step
from vaultfate.engine.transaction import Transaction
from vaultfate.notes.problems import Problem, Refusal

_ATTEMPTS = 5


class Command(NamedTuple):
    command: str
    arguments: object  # with the command, tells a retry after a crash from a new request
    act: Callable[[Transaction], None]
    relative: bool = False  # would go further if repeated, whatever its arguments

    def request(self, place: Place) -> str:
        return f"{self.command} {place.world!r} {self.arguments!r}"


def perform(
    place: Place, action: Command, *, dry_run: bool = False, commit: bool = False
) -> Outcome:
    def plan() -> tuple[Transaction, Step]:
        tx = Transaction(Index(place.root), place)
        action.act(tx)
        return tx, seal(tx, action.request(place), commit)

    if dry_run:
        return outcome_of(*consistently(place.root, plan))._replace(dry_run=True)
    with disk_errors(place.root):
        # A refusal should leave no trace in a folder that we have never written to.
        planned = None if (place.root / STATE_FOLDER).exists() else plan()
        with locked(place.root, action.command):
            interrupted, said, left = finish_interrupted(place.root)
            if interrupted and _is_retry(interrupted, action, place):
                tx = Transaction(Index(place.root), place, interrupted.world)
                tx.messages, tx.warnings = [*said, "Nothing more was done this time."], left
                return outcome_of(tx, interrupted)
            for _ in range(_ATTEMPTS):
                tx, step = planned if planned and not interrupted else plan()
                planned = None
                tx.messages[:0], tx.warnings[:0] = said, left
                with suppress(journal.Stale):
                    return write(tx, step)
    raise Refusal("The notes kept changing, so nothing was written. Try again when they are still.")


def write(tx: Transaction, step: Step) -> Outcome:
    """Call this holding the lock."""
    if step.changes or step.undoes or step.memory:
        tx.warnings += journal.commit(tx.place.root, step)
        tx.messages += _commit_to_git(tx.place.root, step)
    return outcome_of(tx, step)


def finish_interrupted(root: Path) -> tuple[Step | None, list[str], list[Problem]]:
    """Call this holding the lock. Gives the step, what to tell the GM, and what was left."""
    recovered = journal.recover(root)
    if recovered is None:
        return None, [], []
    step, left = recovered
    said = f"Finished an interrupted run: {step.label or 'redraw the dashboard'}."
    return step, [said, *_commit_to_git(root, step)], left


def outcome_of(tx: Transaction, step: Step) -> Outcome:
    world, problems = None, list(tx.warnings)
    if tx.path in tx.catalog.worlds:
        world = tx.reading.world
        problems += [problem for problem in tx.reading.problems if problem not in problems]
    changed = [change.path for change in step.changes]
    return Outcome(
        tx.place.root,
        world,
        tx.label,
        tx.entries,
        tx.messages,
        problems,
        tx.todos if world else [],
        tx.journey,
        changed,
    )


def _is_retry(interrupted: Step, action: Command, place: Place) -> bool:
    """Whoever asks again after a crash wants that run finished, not another one on top."""
    if not interrupted.label:
        return False
    return action.relative or interrupted.request == action.request(place)


def _commit_to_git(root: Path, step: Step) -> list[str]:
    if not step.git:
        return []
    from vaultfate.disk.git import GitRefused, commit_step

    try:
        return [f"Committed to git as {commit_step(root, step)}."]
    except (GitRefused, OSError) as error:
        return [f"The change stands, but was not committed: {str(error).rstrip('.')}."]
