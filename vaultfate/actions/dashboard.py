"""Refreshing the dashboard, as the last stage of every writing run."""

from vaultfate.actions.run import Run
from vaultfate.notes.dashboard import Dashboard, gist
from vaultfate.notes.edits import BlockEdit
from vaultfate.notes.escaping import literal, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.marked_block import read_block
from vaultfate.notes.problems import Problem, Unreadable, quoted
from vaultfate.notes.prose import read_box
from vaultfate.reading.catalog import has_git_markers
from vaultfate.reading.chronicle import entries_after
from vaultfate.writing.dashboard import Scene, draw

MAX_RECEIPT = 900


def refresh_dashboard(run: Run, extra: tuple[Problem, ...] = ()) -> None:
    try:
        note = run.draft.note(run.path)
        block = read_block(note)
    except Unreadable:
        return  # there is nowhere safe to write; the problem is among the reading's
    if has_git_markers(note) or note.unclosed or not (block or run.reading.world):
        return
    old, names = run.dashboard, run.draft.index.names
    since = _since(run, old)
    scene = _scene(run, old, since, extra)
    _explain_dropped_ticks(run, old, scene)
    lines = draw(scene._replace(receipt=_receipt(run) or old.receipt), names)
    take = max(old.take, run.recall().takes.get(run.path, 0))
    new = Dashboard(lines, since, take).block()
    if old.typed_in and (typed := _typed_lines(run, old, lines)):
        new += "\n\n" + "\n".join(typed)
        message = "what you typed inside the dashboard is now just below it, where it is safe."
        run.warnings.append(Problem(run.path, 1, message, blocking=False))
    if new != block:
        run.draft.redraw(run.path, BlockEdit(block, new))


def _since(run: Run, old: Dashboard) -> str:
    if run.journey and run.journey.reached != run.journey.start:
        return run.world.calendar.format(run.journey.start)
    return old.since


def _scene(run: Run, old: Dashboard, since: str, extra: tuple[Problem, ...] = ()) -> Scene:
    world, problems, paths, calendarium_today = run.reading
    recent = []
    if world and paths["chronicle"]:
        recent = entries_after(run.draft.note(paths["chronicle"][0]), world.calendar, since)
    undo = literal(run.undoing.next_label if run.undoing else run.label)
    ticked = () if run.undoing else run.fresh_ticks()
    return Scene(
        run.path,
        world,
        [*extra, *problems],
        calendarium_today,
        recent,
        old.receipt,
        undo if run.undoing or run.label else old.undo_label,
        ticked,
    )


def _explain_dropped_ticks(run: Run, old: Dashboard, scene: Scene) -> None:
    unspent = [box.label for box in old.ticked if box.label not in run.spent_ticks]
    if not unspent:
        return
    kept = {box.label for box in Dashboard(draw(scene, run.draft.index.names)).ticked}
    if run.undoing or not run.fresh_ticks():
        why = "it was ticked before the last undo"
    else:
        why = f"the world has moved on, and is at {run.today}" if scene.world else "of a problem"
    run.messages += [
        f"Nothing was done for the box {quoted(unescaped(as_words(label)))}, because {why}."
        for label in unspent
        if label not in kept
    ]


def _receipt(run: Run) -> str:
    said = [f"Done: {run.label}."] if run.label else []
    said += run.messages
    if said:
        said += [f"{warning.path}: {warning.message}" for warning in run.warnings]
    text = " ".join(said)
    return literal(text if len(text) <= MAX_RECEIPT else text[:MAX_RECEIPT] + "…")


def _typed_lines(run: Run, old: Dashboard, new: tuple[str, ...]) -> list[str]:
    """Lines that we would draw neither for the vault as it was found, nor as it will be."""
    as_found = Run(run.draft.index, run.place, run.path)
    ours = {
        *map(gist, new),
        *map(gist, draw(_scene(as_found, old, old.since), as_found.draft.index.names)),
    }

    def is_typed(line: str) -> bool:
        box = read_box(line)
        return bool(line.strip()) and not (box and box.ticked) and gist(line) not in ours - {""}

    return [line for line in old.lines if is_typed(line)]
