"""The frame around every action: lock, recover, plan, commit."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from vaultfate.actions.dashboard import refresh_dashboard
from vaultfate.actions.outcome import Outcome
from vaultfate.actions.place import Place
from vaultfate.actions.run import Run
from vaultfate.notes.escaping import one_line, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.vault import journal
from vaultfate.vault.index import Index
from vaultfate.vault.lock import WAIT_SECONDS, locked
from vaultfate.vault.root import STATE_FOLDER, inside
from vaultfate.vault.steps import Step
from vaultfate.writing import clock_face, mechanics

_T = TypeVar("_T")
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


def consistently(root: Path, read: Callable[[], _T]) -> _T:
    """Read without the lock, and without ever seeing half of a run."""
    deadline = time.monotonic() + WAIT_SECONDS / 2

    def stamp() -> int:
        return (root / STATE_FOLDER).stat().st_mtime_ns if (root / STATE_FOLDER).exists() else 0

    with disk_errors(root):
        while True:
            before = stamp()
            if not journal.is_unfinished(root):
                result = read()
                if stamp() == before and not journal.is_unfinished(root):
                    return result
            elif time.monotonic() > deadline:
                message = "a run is unfinished, so the notes may show only part of a change."
                raise Refusal(
                    "`vaultfate advance` will finish it, with the same dice, and go no further.",
                    [Problem(journal.JOURNAL, 1, message)],
                )
            time.sleep(0.05)


def seal(run: Run, request: str, commit: bool = False, extra: tuple[Problem, ...] = ()) -> Step:
    """The run's last stage, and all of it as one step."""
    has_world = run.draft.exists(run.path) or run.path in run.draft.created
    if not run.draft.changes(run.path):
        run.label = ""
    elif not run.label and not run.undoing:
        run.label = _upkeep_label(run)
    run.label = one_line(run.label)
    for path in run.draft.created:
        inside(run.place.root, path)
        if path in run.draft.index.excluded:
            raise Refusal(
                f"{path} would lie among Obsidian's templates or excluded files, which are never "
                "played. Choose another folder in the world note's settings."
            )
    world = run.reading.world if has_world else None
    if has_world:
        refresh_dashboard(run, extra)
    return Step(
        run.label,
        request,
        run.path,
        run.draft.changes(run.path),
        known=tuple(run.catalog.kinds),
        story=_story(run) if world else (),
        git=bool(run.label) and (commit or bool(world and world.settings.git_commit)),
        undoable=bool(run.label) and not run.undoing,
        undoes=run.undoing.file if run.undoing else "",
        memory=json.dumps(run.memory) if run.memory else "",
    )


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
    world, problems, todos = None, list(run.warnings), []
    if run.path in run.catalog.worlds:
        world = run.reading.world
        problems += [problem for problem in run.reading.problems if problem not in problems]
    if world:
        todos = mechanics.todos(world) + clock_face.todos(world, run.reading.calendarium_today)
    changed = [change.path for change in step.changes]
    return Outcome(
        run.place.root,
        world,
        run.label,
        run.entries,
        run.messages,
        problems,
        todos,
        run.journey,
        changed,
    )


@contextmanager
def disk_errors(root: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        file = Path(error.filename or root)
        where = file.relative_to(root).as_posix() if file.is_relative_to(root) else str(file)
        problem = Problem(where, 1, f"this can't be written or read: {error.strerror or error}.")
        state = "No note was changed. Put that right, then try again."
        if journal.is_unfinished(root):
            state = "The run is unfinished, and nothing is lost. Put that right, then run it again."
        raise Refusal(state, [problem]) from None
    except UnicodeEncodeError as error:
        text = error.object[max(error.start - 30, 0) : error.end + 30]
        raise Refusal(
            f"{text!a} is not valid text. Type or name it again. Nothing was changed."
        ) from None


def _is_retry(interrupted: Step, action: Action, place: Place) -> bool:
    """Whoever asks again after a crash wants that run finished, not another one on top."""
    if not interrupted.label:
        return False
    return action.relative or interrupted.request == action.request(place)


def _upkeep_label(run: Run) -> str:
    verbs = {"settled": "Settle", "twist": "Twist", "opened": "Open", "news": "Tell the rumour of"}
    first = run.entries[0] if run.entries else None
    if not first:
        return f"Update the world note on {run.today}"
    others = len({entry.path for entry in run.entries}) - 1
    more = f" and {others} more" * bool(others)
    return f"{verbs.get(first.kind, 'Update')} {first.title}{more} on {run.today}"


def _story(run: Run) -> tuple[str, ...]:
    date = run.world.calendar.format
    lines = (
        f"{date(e.day)}: {e.title}: {unescaped(as_words(e.text.replace('**', '')))}"
        for e in run.entries
    )
    return (*map(one_line, lines), *run.messages)


def _commit_to_git(root: Path, step: Step) -> list[str]:
    if not step.git:
        return []
    from vaultfate.vault.git import GitRefused, commit_step

    try:
        return [f"Committed to git as {commit_step(root, step)}."]
    except (GitRefused, OSError) as error:
        return [f"The change stands, but was not committed: {str(error).rstrip('.')}."]
