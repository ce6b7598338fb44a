"""What every writing command does first: act on what the GM has typed or ticked."""

from collections.abc import Container, Iterator

from vaultfate.app.dashboard import boxes
from vaultfate.core import dawns
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, Stub, waiting_stubs
from vaultfate.core.timeline import Picked
from vaultfate.core.world import Event
from vaultfate.ground.markdown.plan import Plan
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.fields import Fields


def apply_gm_edits(tx: Transaction, *, leave: Container[str] = ()) -> None:
    """`leave` holds the paths of notes that must stay as they are."""
    tx.leave = leave
    if stubs := [stub for stub in waiting_stubs(tx.world) if stub.ticked]:
        tx.record(*_settled(tx, stubs))
    if boxes.ticks(tx):
        _follow_picks(tx)
    if tx.reading.paths["rumours"]:
        from vaultfate.app.dashboard.rumour_boxes import ticked_rumours

        if told := ticked_rumours(tx):
            tx.record(*told)
    tx.record(*dawns.reconcile(tx.world, leave))
    if not tx.draft.note(tx.path).value("rolled_through") and tx.path not in leave:
        plan = Plan()
        plan[tx.path].values["rolled_through"] = tx.today
        tx.draft.carry_out(plan)


def _settled(tx: Transaction, ticked: list[Stub]) -> Iterator[Event]:
    from vaultfate.play.pieces.stubs.note import read_rewrite, stub_problems
    from vaultfate.play.pieces.threads.twists import Rewrite, Settled
    from vaultfate.play.story.stubs.note import answer

    world = tx.world
    ready = (stub for stub in ticked if not stub_problems(tx.draft.note(stub.path), stub, world))
    # Should a thread have two, the older waits for the next run.
    for stub in {stub.source if stub.twist else stub.path: stub for stub in ready}.values():
        note, way = tx.draft.note(stub.path), stub.ticked[0]
        if stub.path in tx.leave:
            continue
        if way == "done" or not world.find(Thread, stub.source):
            yield PutAway(world.played, stub.path)
        elif way == "rewrite":
            yield Settled(world.played, stub.source, stub, way, read_rewrite(Fields(note), world))
        else:
            yield Settled(world.played, stub.source, stub, way, Rewrite(description=answer(note)))


def _follow_picks(tx: Transaction) -> None:
    world = tx.world
    if ticked := boxes.ticked(tx, boxes.pick_boxes(world, tx.source.names)):
        boxes.untick(tx, (box.label for box in ticked))
        turned = [box.values["path"] for box in ticked]
        picks = {path: total for path, total in world.picks.items() if path not in turned}
        picks |= {path: None for path in turned if path not in world.picks}
        tx.record(Picked(world.today, world.path, picks))
