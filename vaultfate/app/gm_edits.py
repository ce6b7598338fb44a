"""What every writing command does first: act on what the GM has typed or ticked."""

from collections.abc import Container

from vaultfate.app.dashboard.boxes import pick_boxes, rumour_boxes
from vaultfate.core import dawns
from vaultfate.core.events import Event
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, Stub, waiting_stubs
from vaultfate.core.timeline import Picked
from vaultfate.ground.markdown.plan import Plan
from vaultfate.play.pieces.rumours.rules import Told
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Rewrite, Settled
from vaultfate.play.story.stubs.read import read_rewrite, stub_problems
from vaultfate.vault.fields import Fields


def apply_gm_edits(tx: Transaction, *, leave: Container[str] = ()) -> None:
    """`leave` holds the paths of notes that must stay as they are."""
    tx.leave = leave
    ticks = tx.fresh_ticks()
    tx.record(*(_settled(tx, stub) for stub in _ready_stubs(tx) if stub.path not in leave))
    if ticks:
        _follow_ticks(tx, ticks)
    tx.record(*dawns.reconcile(tx.world, leave))
    if not tx.draft.note(tx.path).value("rolled_through") and tx.path not in leave:
        plan = Plan()
        plan[tx.path].values["rolled_through"] = tx.today
        tx.draft.carry_out(plan)


def _ready_stubs(tx: Transaction) -> list[Stub]:
    ticked = (stub for stub in waiting_stubs(tx.world) if stub.ticked)
    ready = (s for s in ticked if not stub_problems(tx.draft.note(s.path), s, tx.world))
    # Should a thread have two, the older waits for the next run.
    return list({stub.source if stub.twist else stub.path: stub for stub in ready}.values())


def _settled(tx: Transaction, stub: Stub) -> Event:
    world, way = tx.world, stub.ticked[0]
    if way == "done" or not world.find(Thread, stub.source):
        return PutAway(world.played, stub.path)
    rewrite = Rewrite()
    if way == "rewrite":
        rewrite = read_rewrite(Fields(tx.draft.note(stub.path)), world, rewrite)
    return Settled(world.played, stub.source, stub, way, rewrite)


def _follow_ticks(tx: Transaction, ticks: dict[str, str]) -> None:
    """Boxes that move no time need no watcher."""
    world, names = tx.world, tx.source.names
    boxes = [b for b in pick_boxes(world, names) + rumour_boxes(world, names) if b.is_among(ticks)]
    tx.spent_ticks.update(box.label for box in boxes)
    dropped = {box.path for box in boxes if box.does == "unpick"}
    picks = {path: total for path, total in world.picks.items() if path not in dropped}
    picks |= {box.path: None for box in boxes if box.does == "pick"}
    if picks != world.picks:
        tx.record(Picked(world.today, world.path, picks))
    tx.record(*(Told(world.today, box.path) for box in boxes if box.does == "tell"))
