"""Running a command on a disk: lock, recover, plan, commit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultfate.app.access import consistently, disk_errors
from vaultfate.app.finish import Planned, finish, plan
from vaultfate.core.form import Form, Question
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.report import Report, report_of
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk import journal
from vaultfate.vault.disk.lock import locked
from vaultfate.vault.disk.root import Location, inside
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.journal.journal import Stale, outcome_of_recovery
from vaultfate.vault.journal.steps import STATE_FOLDER, Step
from vaultfate.vault.place import Place

_ATTEMPTS = 5


class Recovered(NamedTuple):
    """What finishing an interrupted run has to tell the GM."""

    said: list[str]
    left: list[Problem]

    def before(self, report: Report) -> Report:
        return report._replace(
            messages=self.said + report.messages, problems=self.left + report.problems
        )


def perform(
    location: Location,
    command: Request,
    answer: Callable[[Form], None] | None = None,
    *,
    dry_run: bool = False,
    commit: bool = False,
) -> Report:
    root, place = location
    recovered = Recovered([], [])

    def planned() -> Planned:
        fresh = plan(DiskSource(root), place, command, commit)
        for change in fresh.step.changes:
            if change.before is None:
                inside(root, change.path)
        return fresh

    while True:
        try:
            if dry_run:
                return consistently(root, planned).report._replace(dry_run=True)
            with disk_errors(root):
                return _under_lock(location, command, planned, recovered)
        except Question as question:
            if not answer:
                raise
            answer(question.form)


def _under_lock(
    location: Location, command: Request, planned: Callable[[], Planned], recovered: Recovered
) -> Report:
    root, place = location
    # A refusal should leave no trace in a folder that we have never written to.
    first = None if (root / STATE_FOLDER).exists() else planned()
    with locked(root, command.name):
        if interrupted := finish_interrupted(root, recovered):
            first = None
        if interrupted and _is_retry(interrupted, command, place):
            tx = Transaction(DiskSource(root), place, interrupted.world)
            tx.say("Nothing more was done this time.")
            report = report_of(tx, Done(), interrupted)
            if tx.upgraded:  # the run was an older version's
                report = write(root, finish(tx, Done(), ""))
            return recovered.before(report)
        for attempt in range(_ATTEMPTS):
            with suppress(Stale):
                return recovered.before(write(root, first if first and not attempt else planned()))
    raise Refusal("The notes kept changing, so nothing was written. Try again when they are still.")


def write(root: Path, planned: Planned) -> Report:
    """Call this holding the lock."""
    step, report, _ = planned
    if not (step.changes or step.store):
        return report
    problems = journal.commit(root, step) + report.problems
    return report._replace(problems=problems, messages=report.messages + _commit_to_git(root, step))


def finish_interrupted(root: Path, recovered: Recovered) -> Step | None:
    """Call this holding the lock."""
    step, left = journal.recover(root) or (None, [])
    if step:
        said = outcome_of_recovery(step)
        recovered.said.extend([said, *_commit_to_git(root, step)])
        recovered.left.extend(left)
    return step


def _is_retry(interrupted: Step, command: Request, place: Place) -> bool:
    """Whoever asks again after a crash wants that run finished, not another one on top."""
    if not interrupted.label:
        return False
    return command.relative or interrupted.request == command.request(place)


def _commit_to_git(root: Path, step: Step) -> list[str]:
    if not step.git:
        return []
    from vaultfate.vault.disk.git import GitRefused, commit_step

    try:
        return [f"Committed to git as {commit_step(root, step)}."]
    except (GitRefused, OSError) as error:
        return [f"The change stands, but was not committed: {str(error).rstrip('.')}."]
