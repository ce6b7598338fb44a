"""The last stage of a run, which makes all of it one step: named, drawn and ready to commit."""

import json

from vaultfate.actions.dashboard import refresh_dashboard
from vaultfate.actions.run import Run
from vaultfate.notes.escaping import one_line, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.vault.root import inside
from vaultfate.vault.steps import Step


def seal(run: Run, request: str, commit: bool = False, extra: tuple[Problem, ...] = ()) -> Step:
    """The run's last stage, and all of it as one step."""
    has_world = run.draft.exists(run.path)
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
    git = bool(run.label) and (commit or bool(world and world.settings.git_commit))
    return Step(
        run.label,
        request,
        run.path,
        run.draft.changes(run.path),
        known=tuple(run.catalog.kinds),
        story=_story(run) if git and world else (),
        git=git,
        undoable=bool(run.label) and not run.undoing,
        undoes=run.undoing.file if run.undoing else "",
        memory=json.dumps(run.memory) if run.memory else "",
    )


def _upkeep_label(run: Run) -> str:
    verbs = {"settled": "Settle", "twist": "Twist", "opened": "Open", "news": "Tell the rumour of"}
    first = run.entries[0] if run.entries else None
    if not first:
        return f"Update the world note on {run.today}"
    others = len({entry.path for entry in run.entries}) - 1
    more = f" and {others} more" * bool(others)
    is_old = first.kind == "opened" and not first.text.startswith("Opened")  # just a deadline
    verb = "Update" if is_old else verbs.get(first.kind, "Update")
    return f"{verb} {first.title}{more} on {run.today}"


def _story(run: Run) -> tuple[str, ...]:
    date = run.world.calendar.format
    lines = (
        f"{date(e.day)}: {e.title}: {unescaped(as_words(e.text.replace('**', '')))}"
        for e in run.entries
    )
    return (*map(one_line, lines), *run.messages)
