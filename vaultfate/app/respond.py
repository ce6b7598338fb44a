"""Responding to saves and ticks, for any host that watches: notes in, a planned step out."""

from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.app import table
from vaultfate.app.dashboard import boxes
from vaultfate.app.dashboard.boxes import SURELY_UNDO, UNDO, Box
from vaultfate.app.dashboard.redraw import nothing_done
from vaultfate.app.finish import Planned, finish
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core import timeline
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.replaying import fingerprint
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.marked_block import read_dashboard, without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import unticked, without_stamps
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.journal.undo_store import next_up
from vaultfate.vault.place import Place
from vaultfate.vault.source import Source

TYPING_SECONDS = 2.5  # Obsidian saves two seconds after a key is pressed


class Response(NamedTuple):
    planned: Planned  # which may have no changes
    tx: Transaction
    ticked: bool  # so once it is written, respond again: one step may not obey them all
    trouble: Refusal | None = None  # that the dashboard shows, if it can


def just_ticked(old: str, new: str) -> bool:
    """Whether a save changed nothing but boxes, so that nobody is in mid-sentence."""
    return old != new and unticked(without_stamps(old)) == unticked(without_stamps(new))


def just_redrawn(old: str, new: str) -> bool:
    """Whether another device drew the dashboard. To answer it would start an endless rally."""
    if old == new or without_block(old) != without_block(new):
        return False
    dashboard = read_dashboard(Note("", new))
    return bool(dashboard.lines) and not dashboard.ticked and not dashboard.typed_in


def respond(
    source: Source, world: str, auto: bool = False, tx: Transaction | None = None
) -> Response:
    """Obey what the GM has ticked or typed, and bring the dashboard up to date.

    `tx` is one that has only listed the worlds, which saves doing that again.
    """
    tx = tx or Transaction(source, Place())
    tx.place, tx.path = Place(folder_of(world)), world
    try:
        ticked = bool(boxes.ticks(tx))
        return Response(finish(tx, _obey(tx, auto), "watch"), tx, ticked)
    except Refusal as reason:
        return decline(source, world, reason)


def decline(source: Source, world: str, reason: Refusal) -> Response:
    """Do nothing but say why, in words that stay true once it is mended, and clear the ticks."""
    tx = Transaction(source, Place(folder_of(world)), world)
    if ticks := boxes.ticks(tx):
        boxes.untick(tx, ticks)
        tx.say(f"{nothing_done(*ticks)}. {_why(reason.message, reason.problems)}")
        if (planned := finish(tx, Done(), "watch")).step.changes:
            return Response(planned, tx, True)
        tx = Transaction(source, tx.place, world)
    shown = reason.problems or (Problem(world, 1, reason.message),)
    return Response(finish(tx, Done(), "watch", extra=shown), tx, False, reason)


def _why(message: str, problems: Sequence[Problem]) -> str:
    if not problems:
        return message
    first, more = problems[0], len(problems) - 1
    why = f"{first.path}, line {first.line}: {first.message}"
    return why + f" (And {more} more.)" * bool(more) + " Once that is mended, tick it again."


def _obey(tx: Transaction, auto: bool) -> Done:
    for label in boxes.ticks(tx):
        if label.startswith(SURELY_UNDO):
            return _undo(tx, label)
        if label.startswith(UNDO):
            # A merge may have put the tick there, so the first one only asks.
            boxes.untick(tx, [label], label.replace(UNDO, SURELY_UNDO, 1))
    world, held = tx.world, _still_as_undone(tx)
    moves = boxes.ticked(tx, boxes.time_boxes(world, tx.reading.calendarium_today))
    if len(moves) > 1:
        raise Refusal("Several boxes that move time were ticked. Tick just one.")
    is_behind = auto and world.today > world.played and not timeline.doubt(world)
    if is_behind and not moves and world.path not in held and not tx.reading.errors:
        moves = [Box("", "advance", {"to": "today"})]
    asked = [*boxes.ticked(tx, [boxes.brief_box(world)]), *moves]  # a brief names today's date
    if not asked:
        apply_gm_edits(tx, leave=held)
        return Done()
    boxes.untick(tx, (box.label for box in asked))
    return [table.request(box.command, **box.values).act(tx) for box in asked][-1]


def _undo(tx: Transaction, label: str) -> Done:
    others = set(tx.catalog.worlds) - {tx.path}
    step = next((kept.label for _, kept in next_up(tx.source) if kept.world not in others), "")
    if words(label) != words(SURELY_UNDO + literal(step)):
        latest = f' That is "{step}".' * bool(step)
        raise Refusal(f"It is not the last change made on this device.{latest}")
    boxes.untick(tx, [label])
    return table.request("undo").act(tx)


def _still_as_undone(tx: Transaction) -> set[str]:
    """Notes that stand as an undo left them. Once the GM edits one, it is theirs to play again."""
    memory = tx.recall()
    mine = {path for path in memory.held if tx.catalog.world_of(path) == tx.path}
    held = {p for p in mine if p in tx.catalog.kinds and fingerprint(tx, p) == memory.held[p]}
    if released := mine - held:
        kept = {path: mark for path, mark in memory.held.items() if path not in released}
        tx.remember(memory._replace(held=kept))
    return held
