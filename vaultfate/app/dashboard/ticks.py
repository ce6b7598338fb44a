"""Obeying the dashboard's boxes, for a host that watches them."""

from vaultfate.app.commands import brief
from vaultfate.app.commands.advance import Advance, correct_date, move
from vaultfate.app.commands.undo import fingerprint, last_step, take_back
from vaultfate.app.dashboard.block import UNDO
from vaultfate.app.dashboard.boxes import brief_box, time_boxes, undo_box
from vaultfate.app.dashboard.redraw import nothing_done
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core import timeline
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.timeline import Moved
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.problems import Refusal


def obey(tx: Transaction, auto: bool = False) -> Done:
    ticks = tx.fresh_ticks()
    if (undo := undo_box(tx.dashboard.undo_label, tx.ledger.last.checksum)).is_among(ticks):
        return _undo(tx, undo.label)
    world, held = tx.world, _still_as_undone(tx)
    asked = [box for box in time_boxes(world, tx.reading.calendarium_today) if box.is_among(ticks)]
    tx.spent_ticks.update(box.label for box in asked)
    if len(asked) > 1:
        raise Refusal("Several boxes that move time were ticked. Tick just one.")
    briefed = None
    if (box := brief_box(world)).is_among(ticks):  # before any move, since it names this date
        tx.spent_ticks.add(box.label)
        briefed = brief.write(tx)
    follows = auto and world.today > world.played and not timeline.doubt(world)
    if asked:
        return correct_date(tx) if asked[0].does == "correct" else _advance(tx, asked[0].to)
    if follows and world.path not in held and not tx.reading.errors:
        return move(tx, Advance(to="today"))
    if briefed:
        return briefed
    apply_gm_edits(tx, leave=held)
    return Done()


def _undo(tx: Transaction, label: str) -> Done:
    last = last_step(tx)
    if last is None or UNDO + literal(last[1].label) != label:
        latest = f'The last change made here is "{last[1].label}".' if last else ""
        raise Refusal(f"That is not the last change made on this device. {latest}".strip())
    tx.spent_ticks.add(label)
    return take_back(tx)


def _advance(tx: Transaction, to: Day) -> Done:
    """An old copy of the world note may bring a tick again. That must not run on past a pause."""
    world = tx.world
    is_old_copy = world.today <= world.timeline.rolled_through < world.played
    end = min(to, world.played) if is_old_copy else to
    done = move(tx, Advance(to=world.calendar.format(end)))
    if end < to:
        tx.record(Moved(end, world.path, to))
    return done


def decline(tx: Transaction, reason: Refusal) -> Done:
    """Clear the ticks and say why, in words that stay true once the problem is mended."""
    why = reason.message
    if reason.problems:
        first, more = reason.problems[0], len(reason.problems) - 1
        why = f"{first.path}, line {first.line}: {first.message}"
        why += f" (And {more} more.)" * bool(more) + " Once that is mended, tick it again."
    ticks = tx.fresh_ticks()
    tx.spent_ticks.update(ticks)
    tx.say(f"{nothing_done(*ticks)}. {why}")
    return Done()


def _still_as_undone(tx: Transaction) -> set[str]:
    """Notes that stand as an undo left them. Once the GM edits one, it is theirs to play again."""
    memory = tx.recall()
    mine = {path for path in memory.held if tx.catalog.world_of(path) == tx.path}
    held = {p for p in mine if p in tx.catalog.kinds and fingerprint(tx, p) == memory.held[p]}
    if released := mine - held:
        kept = {path: mark for path, mark in memory.held.items() if path not in released}
        tx.remember(memory._replace(held=kept))
    return held
