"""The last stage of a run, which makes all of it one step: named, drawn and ready to commit."""

import json

from vaultfate.disk.root import inside
from vaultfate.engine.redraw import refresh_dashboard
from vaultfate.engine.steps import Step
from vaultfate.engine.transaction import Transaction
from vaultfate.notes.escaping import one_line, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.problems import Problem, Refusal


def seal(
    tx: Transaction, request: str, commit: bool = False, extra: tuple[Problem, ...] = ()
) -> Step:
    """The run's last stage, and all of it as one step."""
    has_world = tx.draft.exists(tx.path)
    if not tx.draft.changes(tx.path):
        tx.label = ""
    elif not tx.label and not tx.undoing:
        tx.label = _upkeep_label(tx)
    tx.label = one_line(tx.label)
    for path in tx.draft.created:
        inside(tx.place.root, path)
        if path in tx.draft.index.excluded:
            raise Refusal(
                f"{path} would lie among Obsidian's templates or excluded files, which are never "
                "played. Choose another folder in the world note's settings."
            )
    world = tx.reading.world if has_world else None
    if has_world:
        refresh_dashboard(tx, extra)
    git = bool(tx.label) and (commit or bool(world and world.settings.git_commit))
    return Step(
        tx.label,
        request,
        tx.path,
        tx.draft.changes(tx.path),
        known=tuple(tx.catalog.kinds),
        story=_story(tx) if git and world else (),
        git=git,
        undoable=bool(tx.label) and not tx.undoing,
        undoes=tx.undoing.file if tx.undoing else "",
        memory=json.dumps(tx.memory) if tx.memory else "",
    )


def _upkeep_label(tx: Transaction) -> str:
    verbs = {"settled": "Settle", "twist": "Twist", "opened": "Open", "news": "Tell the rumour of"}
    first = tx.entries[0] if tx.entries else None
    if not first:
        return f"Update the world note on {tx.today}"
    others = len({entry.path for entry in tx.entries}) - 1
    more = f" and {others} more" * bool(others)
    is_old = first.kind == "opened" and not first.text.startswith("Opened")  # just a deadline
    verb = "Update" if is_old else verbs.get(first.kind, "Update")
    return f"{verb} {first.title}{more} on {tx.today}"


def _story(tx: Transaction) -> tuple[str, ...]:
    date = tx.world.calendar.format
    lines = (
        f"{date(e.day)}: {e.title}: {unescaped(as_words(e.text.replace('**', '')))}"
        for e in tx.entries
    )
    return (*map(one_line, lines), *tx.messages)
