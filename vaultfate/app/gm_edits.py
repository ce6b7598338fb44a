"""What every writing command does first: act on what the GM has typed or ticked."""

from collections.abc import Container

from vaultfate.app.dashboard import boxes
from vaultfate.app.dashboard.rumour_boxes import ticked_rumours
from vaultfate.core import dawns
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, Stub, waiting_stubs
from vaultfate.core.timeline import Picked
from vaultfate.core.world import Event
from vaultfate.ground.markdown.plan import Plan
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Rewrite, Settled
from vaultfate.play.story.stubs.read import read_rewrite, stub_problems
from vaultfate.vault.fields import Fields


def apply_gm_edits(tx: Transaction, *, leave: Container[str] = ()) -> None:
    """`leave` holds the paths of notes that must stay as they are."""
    tx.leave = leave
    tx.record(*(_settled(tx, stub) for stub in _ready_stubs(tx) if stub.path not in leave))
    if boxes.ticks(tx):
        _follow_picks(tx)
    tx.record(*ticked_rumours(tx))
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


def _follow_picks(tx: Transaction) -> None:
    world = tx.world
    if ticked := boxes.ticked(tx, boxes.pick_boxes(world, tx.source.names)):
        boxes.untick(tx, (box.label for box in ticked))
        turned = [box.values["path"] for box in ticked]
        picks = {path: total for path, total in world.picks.items() if path not in turned}
        picks |= {path: None for path in turned if path not in world.picks}
        tx.record(Picked(world.today, world.path, picks))
