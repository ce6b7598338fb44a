"""The last stage of a transaction, which makes it one step: named, drawn and ready to commit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultfate.app.dashboard.redraw import redraw
from vaultfate.app.dashboard.view import Dashboard
from vaultfate.app.guard import guard_notes
from vaultfate.core.steps import noticing
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.report import Report, as_problem, report_of
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.timeline import Picked
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.catalog import ONE_A_WORLD
from vaultfate.vault.journal.steps import Kept, Step
from vaultfate.vault.journal.undo_store import keeping, remembering
from vaultfate.vault.place import Place
from vaultfate.vault.source import Source


class Planned(NamedTuple):
    step: Step
    report: Report
    dashboard: Dashboard | None = None  # for a host with a panel of its own


def plan(source: Source, place: Place, command: Request, commit: bool = False) -> Planned:
    """The whole engine: notes in, a step out. Only a host writes anything."""
    tx = Transaction(source, place)
    return finish(tx, command.act(tx), command.request(place), commit)


def finish(
    tx: Transaction, done: Done, request: str, commit: bool = False, extra: Sequence[Problem] = ()
) -> Planned:
    has_world = tx.draft.exists(tx.path)
    plays = has_world and not (done.undoing or done.mends) and (done.journey or tx.has_acted)
    if plays:
        tx.log_hand_edits()
    if has_world:
        guard_notes(tx, undoing=bool(done.undoing or done.mends))
    acted = done.undoing or tx.has_acted
    done = done._replace(label=one_line(done.label or _label_of_gm_edits(tx)) if acted else "")
    for path in tx.draft.created:
        _vet_new_note(tx, path)
    store = _keep(tx, done, _tell_lacks(tx) if plays else [])
    tx.say(*tx.upgraded)
    world = tx.reading.world if has_world else None
    dashboard = redraw(tx, done, extra) if has_world else None
    git = bool(done.label) and (commit or bool(world and world.settings.git_commit))
    step = Step(
        done.label,
        request,
        tx.path,
        tx.draft.changes(tx.path, whole=True),
        tuple(tx.catalog.kinds),
        _story(tx) if git and world else (),
        git,
        (*store, remembering(tx.memory)) if tx.memory else tuple(store),
    )
    return Planned(step, report_of(tx, done, step), dashboard)


def _tell_lacks(tx: Transaction) -> list[str]:
    """Once. Gives the paths of the notes that lack something, whether or not they were told of."""
    notices = tx.lacks(as_found=True)
    played = {change.path for change in tx.draft.changes(tx.path)} if notices else ()
    for notice in notices:
        path, memory = notice.ref.path, tx.recall()
        if not (seen := noticing.seen_in(tx, path)).told:
            tx.warn(as_problem(notice._replace(remedy=None) if path in played else notice))
            tx.remember(memory._replace(notes={**memory.notes, path: seen._replace(told=True)}))
    return [notice.ref.path for notice in notices]


def _keep(tx: Transaction, done: Done, lacking: list[str]) -> list[tuple[str, str | None]]:
    """Enter the step in this device's memory. Gives its files for the undo store."""
    if not done.label:
        return []
    changes, notes = tx.draft.changes(tx.path), tx.recall().notes
    seen = {change.path: notes.get(change.path, ()) for change in changes}
    kept = Kept(done.label, tx.path, changes, tuple(tx.catalog.kinds), seen=seen)
    if done.undoing:
        file, old, _ = done.undoing
        tx.remember(tx.recall()._replace(notes={**notes, **old.seen}))
        seen = {path: notes.get(path, ()) for path in old.seen}
        return keeping(tx.source, old._replace(changes=changes, known=kept.known, seen=seen), file)
    if done.mends:
        tx.leave = notes
    if tx.draft.exists(tx.path):
        noticing.take_note(tx, changes, lacking)
    return keeping(tx.source, kept._replace(days=tx.days, dice=(*_own_dice(tx),), mends=done.mends))


def _own_dice(tx: Transaction) -> Iterator[str]:
    for entry in tx.entries:
        if entry.line.kind.name == "check" and not entry.facts.get("dice"):
            date = tx.world.calendar.format(entry.day)
            yield f"your roll of {entry.facts['total']} for {name_of(entry.path)} on {date}"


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
