"""The frame around every action: lock, recover, plan, commit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultfate.actions.access import consistently, disk_errors
from vaultfate.actions.outcome import Outcome
from vaultfate.actions.place import Place
from vaultfate.actions.run import Run
from vaultfate.actions.sealing import seal
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.vault import journal
from vaultfate.vault.index import Index
from vaultfate.vault.lock import locked
from vaultfate.vault.root import STATE_FOLDER
from vaultfate.vault.steps import Step

_ATTEMPTS = 5


class Action(NamedTuple):
    command: str
    arguments: object  # with the command, tells a retry after a crash from a new request
    act: Callable[[Run], None]
    relative: bool = False  # would go further if repeated, whatever its arguments

    def request(self, place: Place) -> str:
        return f"{self.command} {place.world!r} {self.arguments!r}"


def perform(
    place: Place, action: Action, *, dry_run: bool = False, commit: bool = False
) -> Outcome:
    def plan() -> tuple[Run, Step]:
        run = Run(Index(place.root), place)
        action.act(run)
        return run, seal(run, action.request(place), commit)

    if dry_run:
        return outcome_of(*consistently(place.root, plan))._replace(dry_run=True)
    with disk_errors(place.root):
        # A refusal should leave no trace in a folder that we have never written to.
        planned = None if (place.root / STATE_FOLDER).exists() else plan()
        with locked(place.root, action.command):
            interrupted, said, left = finish_interrupted(place.root)
            if interrupted and _is_retry(interrupted, action, place):
                run = Run(Index(place.root), place, interrupted.world)
                run.messages, run.warnings = [*said, "Nothing more was done this time."], left
                return outcome_of(run, interrupted)
            for _ in range(_ATTEMPTS):
                run, step = planned if planned and not interrupted else plan()
                planned = None
                run.messages[:0], run.warnings[:0] = said, left
                with suppress(journal.Stale):
                    return write(run, step)
    raise Refusal("The notes kept changing, so nothing was written. Try again when they are still.")


def write(run: Run, step: Step) -> Outcome:
    """Call this holding the lock."""
    if step.changes or step.undoes or step.memory:
        run.warnings += journal.commit(run.place.root, step)
        run.messages += _commit_to_git(run.place.root, step)
    return outcome_of(run, step)


def finish_interrupted(root: Path) -> tuple[Step | None, list[str], list[Problem]]:
    """Call this holding the lock. Gives the step, what to tell the GM, and what was left."""
    recovered = journal.recover(root)
    if recovered is None:
        return None, [], []
    step, left = recovered
    said = f"Finished an interrupted run: {step.label or 'redraw the dashboard'}."
    return step, [said, *_commit_to_git(root, step)], left


def outcome_of(run: Run, step: Step) -> Outcome:
    world, problems = None, list(run.warnings)
    if run.path in run.catalog.worlds:
        world = run.reading.world
        problems += [problem for problem in run.reading.problems if problem not in problems]
    changed = [change.path for change in step.changes]
    return Outcome(
        run.place.root,
        world,
        run.label,
        run.entries,
        run.messages,
        problems,
        run.todos if world else [],
        run.journey,
        changed,
    )


def _is_retry(interrupted: Step, action: Action, place: Place) -> bool:
    """Whoever asks again after a crash wants that run finished, not another one on top."""
    if not interrupted.label:
        return False
    return action.relative or interrupted.request == action.request(place)


def _commit_to_git(root: Path, step: Step) -> list[str]:
    if not step.git:
        return []
    from vaultfate.vault.git import GitRefused, commit_step

    try:
        return [f"Committed to git as {commit_step(root, step)}."]
    except (GitRefused, OSError) as error:
        return [f"The change stands, but was not committed: {str(error).rstrip('.')}."]
