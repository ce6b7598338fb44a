"""Redrawing the dashboard, as the last stage of every transaction."""

from collections.abc import Sequence
from contextlib import suppress

from vaultfate.app.dashboard.block import Drawn
from vaultfate.app.dashboard.boxes import looks_like_ours
from vaultfate.app.dashboard.markdown import draw
from vaultfate.app.dashboard.tokens import without_tokens
from vaultfate.app.dashboard.view import Dashboard, dashboard_of
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spelling import MAX_LENGTH
from vaultfate.ground.markdown.edits import BlockEdit
from vaultfate.ground.markdown.escaping import literal, unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.marked_block import read_block
from vaultfate.ground.markdown.prose import read_box
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.sorter import has_git_markers

MAX_RECEIPT = 900


def redraw(tx: Transaction, done: Done, extra: Sequence[Problem] = ()) -> None:
    try:
        note = tx.draft.note(tx.path)
        block = read_block(note)
    except Unreadable:
        return  # there is nowhere safe to write; the problem is among the reading's
    if has_git_markers(note) or note.unclosed or not (block or tx.reading.world):
        return
    old, names, journey = _parted_from_its_date(tx), tx.source.names, done.journey
    moved = journey and journey.reached != journey.start
    if moved and old.since and tx.source.note(tx.path).value("heading_for"):
        moved = False  # a jump that paused is told from where it first set out
    since = tx.world.calendar.format(journey.start) if journey and moved else old.since
    dashboard = tx.redrawn = dashboard_of(tx.path, tx.reading, tx.draft, since)
    undo = literal(done.undoing.next_label if done.undoing else done.label)
    dashboard = dashboard._replace(
        problems=list(dict.fromkeys([*extra, *dashboard.problems])),
        undo=undo if done.undoing or done.label else old.undo_label,
    )
    ticked = {} if done.undoing else tx.fresh_ticks()
    typed = _typed_text(tx, old) if old.typed_in else ""
    _explain_dropped_ticks(tx, dashboard, ticked, typed)
    if typed:
        tx.say("What you typed inside the dashboard is now just below it.")
    step = tx.ledger.last.checksum
    lines = draw(dashboard._replace(receipt=_receipt(tx, done) or old.receipt), names, step, ticked)
    take = max(old.take, tx.recall().takes.get(tx.path, 0))
    new = Drawn(lines, since, take).block() + f"\n\n{typed}" * bool(typed)
    if new != block:
        tx.draft.redraw(tx.path, BlockEdit(block, new))


def _parted_from_its_date(tx: Transaction) -> Drawn:
    """A word may be typed right up against the date in the opening marker."""
    old, world = tx.dashboard, tx.reading.world
    for end in range(min(len(old.since), MAX_LENGTH), 0, -1):
        date, typed = old.since[:end], old.since[end:]
        with suppress(DateError):
            if world and world.calendar.format(read_date(date, world.calendar)) == date:
                return old._replace(since=date, in_markers=(typed,) * bool(typed) + old.in_markers)
    return old


def nothing_done(*labels: str) -> str:
    named = " or ".join(f'"{unescaped(as_words(label))}"' for label in labels)
    return f"Nothing was done for the box {named}"


def _explain_dropped_ticks(
    tx: Transaction, dashboard: Dashboard, ticked: dict[str, str], typed: str
) -> None:
    unspent = [label for label in tx.dashboard.ticked if label not in tx.spent_ticks]
    if not unspent:
        return
    kept = Drawn(draw(dashboard, tx.source.names, tx.ledger.last.checksum, ticked)).ticked
    rumours = {box.label for box in dashboard.rumours}
    for label in (label for label in unspent if label not in kept):
        if f"] {label}" in typed:
            why = "you typed it"
        elif not ticked:
            why = "it was ticked before the last undo"
        elif label in rumours:
            why = "the rumour may have changed since it was drawn. Read it, and tick again"
        elif dashboard.today:
            why = f"the world has moved on since it was drawn, and is at {tx.today}"
        else:
            why = "the world can't be read"
        tx.say(f"{nothing_done(label)}, because {why}.")


def _receipt(tx: Transaction, done: Done) -> str:
    said = [f"Done: {done.label}."] if done.label else []
    said += tx.messages
    if said:
        said += [f"{warning.path}: {warning.message}" for warning in tx.warnings]
    text = " ".join(said)
    return literal(text if len(text) <= MAX_RECEIPT else text[:MAX_RECEIPT] + "…")


def _typed_text(tx: Transaction, old: Drawn) -> str:
    def is_stale_tick(line: str) -> bool:
        box = read_box(line)
        return bool(box and box.ticked and looks_like_ours(box.label))

    as_found = Transaction(tx.source, tx.place, tx.path)
    dashboard = dashboard_of(tx.path, as_found.reading, as_found.draft, old.since)
    drawn = draw(dashboard._replace(receipt=old.receipt, undo=old.undo_label), tx.source.names)
    passages = (
        "\n".join(line for line in without_tokens(passage) if not is_stale_tick(line))
        for passage in old.typed_passages(drawn)
    )
    return "\n\n".join(text.strip("\n") for text in (*old.in_markers, *passages) if text.strip())
