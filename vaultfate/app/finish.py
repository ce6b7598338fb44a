"""The last stage of a transaction, which makes it one step: named, drawn and ready to commit."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.app.dashboard.redraw import redraw
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.entering import enter_step, enter_undo, in_writing_order
from vaultfate.core.steps.format import raise_format_if_needed
from vaultfate.core.steps.place import Place
from vaultfate.core.steps.report import Report, report_of
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.timeline import Picked
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.catalog import ONE_A_WORLD
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.source import Source


class Planned(NamedTuple):
    step: Step
    report: Report


def plan(source: Source, place: Place, command: Request, commit: bool = False) -> Planned:
    """The whole engine: notes in, a step out. Only a host writes anything."""
    tx = Transaction(source, place)
    return finish(tx, command.act(tx), command.request(place), commit)


def finish(
    tx: Transaction, done: Done, request: str, commit: bool = False, extra: Sequence[Problem] = ()
) -> Planned:
    has_world = tx.draft.exists(tx.path)
    _say_what_was_restored(tx)
    if has_world and not done.undoing and (done.journey or tx.has_acted):
        tx.log_hand_edits()
        raise_format_if_needed(tx)
    label = one_line(done.label or _label_of_gm_edits(tx)) if tx.has_acted else ""
    done = done._replace(label=label)
    for path in tx.draft.created:
        _vet_new_note(tx, path)
    world = tx.reading.world if has_world else None
    if done.undoing:
        enter_undo(tx, label)
    elif label:
        enter_step(tx, label)
    if has_world:
        redraw(tx, done, extra)
    git = bool(label) and (commit or bool(world and world.settings.git_commit))
    step = Step(
        label,
        request,
        tx.path,
        in_writing_order(tx),
        known=tuple(tx.catalog.kinds),
        story=_story(tx) if git and world else (),
        git=git,
        undoable=bool(label) and not done.undoing,
        undoes=done.undoing.file if done.undoing else "",
        memory=json.dumps(tx.memory) if tx.memory else "",
        played=world.calendar.format(world.played) if world else "",
        entry=(tx.ledger.last.number, tx.ledger.last.checksum),
    )
    return Planned(step, report_of(tx, done, step))


def _say_what_was_restored(tx: Transaction) -> None:
    tx.messages[:0] = [
        f"{path} was saved from a copy made before this: {restored.label}. "
        "That is put back, and what you typed is kept."
        for path, restored in tx.restored.items()
    ]
    tx.warn(*(problem for restored in tx.restored.values() for problem in restored.left))


def _vet_new_note(tx: Transaction, path: str) -> None:
    kind = tx.catalog.kinds.get(path, "")
    if kind in (*ONE_A_WORLD, "world") and (unread := tx.catalog.may_be(kind, tx.path)):
        raise Refusal(f"That may be the {kind} note, so no second one was begun.", unread)
    if kind not in ONE_A_WORLD and path in tx.source.excluded:
        raise Refusal(
            f"{path} would lie among Obsidian's templates or excluded files, which are never "
            "played. Choose another folder in the world note's settings."
        )


def _label_of_gm_edits(tx: Transaction) -> str:
    if any(isinstance(event, Picked) for event in tx.events):
        return f"Change the picks on {tx.today}"
    if not tx.entries:
        return f"Update the world note on {tx.today}"
    first, others = tx.entries[0], len({entry.path for entry in tx.entries}) - 1
    more = f" and {others} more" * bool(others)
    return f"{first.line.kind.verb} {first.title}{more} on {tx.today}"


def _story(tx: Transaction) -> tuple[str, ...]:
    date = tx.world.calendar.format
    lines = (
        f"{date(e.day)}: {e.title}: {unescaped(as_words(e.line.text.replace('**', '')))}"
        for e in tx.entries
    )
    return (*map(one_line, lines), *tx.messages)
