"""Refreshing the dashboard, as the last stage of every writing run."""

from vaultfate.actions.run import Run
from vaultfate.notes.dashboard import Dashboard
from vaultfate.notes.edits import BlockEdit
from vaultfate.notes.escaping import literal, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.marked_block import read_block
from vaultfate.notes.problems import Problem, Unreadable
from vaultfate.notes.prose import read_box
from vaultfate.reading.catalog import has_git_markers
from vaultfate.reading.chronicle import entries_after
from vaultfate.writing.boxes import looks_like_ours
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
    old = run.dashboard
    since = _since(run, old)
    scene = _scene(run, old, since, extra)
    typed = _typed_text(run, old) if old.typed_in else ""
    _explain_dropped_ticks(run, old, scene, typed)
    if typed:
        run.messages.append("What you typed inside the dashboard is now just below it.")
    lines = draw(scene._replace(receipt=_receipt(run) or old.receipt), run.draft.index.names)
    take = max(old.take, run.recall().takes.get(run.path, 0))
    new = Dashboard(lines, since, take).block() + f"\n\n{typed}" * bool(typed)
    if new != block:
        run.draft.redraw(run.path, BlockEdit(block, new))


def nothing_done(*labels: str) -> str:
    named = " or ".join(f'"{unescaped(as_words(label))}"' for label in labels)
    return f"Nothing was done for the box {named}"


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
        list(dict.fromkeys([*extra, *problems])),
        calendarium_today,
        recent,
        old.receipt,
        undo if run.undoing or run.label else old.undo_label,
        ticked,
    )


def _explain_dropped_ticks(run: Run, old: Dashboard, scene: Scene, typed: str) -> None:
    unspent = {box.label: box for box in old.ticked if box.label not in run.spent_ticks}
    if not unspent:
        return
    kept = {box.label for box in Dashboard(draw(scene, run.draft.index.names)).ticked}
    if run.undoing or not run.fresh_ticks():
        why = "it was ticked before the last undo"
    elif scene.world:
        why = f"the world has moved on since it was drawn, and is at {run.today}"
    else:
        why = "the world can't be read"
    run.messages += [
        f"{nothing_done(label)}, because {'you typed it' if box.text in typed else why}."
        for label, box in unspent.items()
        if label not in kept
    ]


def _receipt(run: Run) -> str:
    said = [f"Done: {run.label}."] if run.label else []
    said += run.messages
    if said:
        said += [f"{warning.path}: {warning.message}" for warning in run.warnings]
    text = " ".join(said)
    return literal(text if len(text) <= MAX_RECEIPT else text[:MAX_RECEIPT] + "…")


def _typed_text(run: Run, old: Dashboard) -> str:
    def is_stale_tick(line: str) -> bool:
        box = read_box(line)
        return bool(box and box.ticked and looks_like_ours(box.label))

    as_found = Run(run.draft.index, run.place, run.path)
    drawn = draw(_scene(as_found, old, old.since), run.draft.index.names)
    passages = (
        "\n".join(line for line in passage if not is_stale_tick(line))
        for passage in old.typed_passages(drawn)
    )
    return "\n\n".join(passage.strip("\n") for passage in passages if passage.strip())
