"""What every writing action does first: act on what the GM has typed or ticked."""

from collections.abc import Container

from vaultfate.actions.old_copies import uphold_undo
from vaultfate.actions.run import Run
from vaultfate.game import dawns
from vaultfate.game.rumours import Rumour, Told
from vaultfate.game.stubs import Rewrite, Settled, Stub, waiting_stubs
from vaultfate.game.threads import Thread
from vaultfate.reading.fields import Fields
from vaultfate.reading.stubs import hindrances, read_rewrite
from vaultfate.writing.boxes import pick_boxes, rumour_boxes
from vaultfate.writing.clock_face import keep_picks


def keep_up(run: Run, *, leave: Container[str] = ()) -> None:
    """`leave` holds the paths of notes that must stay as they are."""
    uphold_undo(run)
    ticks = run.fresh_ticks()
    run.record(_settled(run, stub) for stub in _ready_stubs(run) if stub.path not in leave)
    if ticks:
        _follow_ticks(run, ticks)
    run.record(event for event in dawns.meet(run.world) if event.path not in leave)
    if not run.draft.note(run.path).value("rolled_through") and run.path not in leave:
        with run.writing() as scribe:
            scribe.set(run.path, rolled_through=run.today)


def _ready_stubs(run: Run) -> list[Stub]:
    ticked = (stub for stub in waiting_stubs(run.world) if stub.ticked)
    ready = (s for s in ticked if not hindrances(run.draft.note(s.path), s, run.world))
    # Should a thread have two, the older waits for the next run.
    return list({stub.source if stub.twist else stub.path: stub for stub in ready}.values())


def _settled(run: Run, stub: Stub) -> Settled:
    world, way = run.world, stub.ticked[0]
    thread = world.find(Thread, stub.source)
    rewrite = Rewrite()
    if way == "rewrite":
        rewrite = read_rewrite(Fields(run.draft.note(stub.path)), world, rewrite)
    return Settled(world.played, thread.path if thread else stub.path, stub, thread, way, rewrite)


def _follow_ticks(run: Run, ticks: list[str]) -> None:
    """Boxes that move no time need no watcher."""
    world, names = run.world, run.draft.index.names
    boxes = [b for b in pick_boxes(world, names) + rumour_boxes(world, names) if b.label in ticks]
    run.spent_ticks.update(box.label for box in boxes)
    dropped = {box.path for box in boxes if box.does == "drop"}
    picks = {path: total for path, total in world.picks.items() if path not in dropped}
    picks |= {box.path: None for box in boxes if box.does == "pick"}
    if picks != world.picks:
        with run.writing() as scribe:
            keep_picks(scribe, picks)
        run.label = f"Change the picks on {run.today}"
    rumours = (world.find(Rumour, box.path) for box in boxes if box.does == "tell")
    run.record(Told(world.today, rumour.path, rumour) for rumour in rumours if rumour)
