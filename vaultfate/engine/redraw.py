"""Refreshing the dashboard, as the last stage of every writing run."""

from vaultfate.dashboard.block import Dashboard
from vaultfate.dashboard.boxes import looks_like_ours
from vaultfate.dashboard.markdown import Scene, draw
from vaultfate.engine.transaction import Transaction
from vaultfate.history.chronicle import entries_after
from vaultfate.notes.edits import BlockEdit
from vaultfate.notes.escaping import literal, unescaped
from vaultfate.notes.links import as_words
from vaultfate.notes.marked_block import read_block
from vaultfate.notes.problems import Problem, Unreadable
from vaultfate.notes.prose import read_box
from vaultfate.reading.catalog import has_git_markers

MAX_RECEIPT = 900


def refresh_dashboard(tx: Transaction, extra: tuple[Problem, ...] = ()) -> None:
    try:
        note = tx.draft.note(tx.path)
        block = read_block(note)
    except Unreadable:
        return  # there is nowhere safe to write; the problem is among the reading's
    if has_git_markers(note) or note.unclosed or not (block or tx.reading.world):
        return
    old = tx.dashboard
    since = _since(tx, old)
    scene = _scene(tx, old, since, extra)
    typed = _typed_text(tx, old) if old.typed_in else ""
    _explain_dropped_ticks(tx, old, scene, typed)
    if typed:
        tx.messages.append("What you typed inside the dashboard is now just below it.")
    lines = draw(scene._replace(receipt=_receipt(tx) or old.receipt), tx.draft.index.names)
    take = max(old.take, tx.recall().takes.get(tx.path, 0))
    new = Dashboard(lines, since, take).block() + f"\n\n{typed}" * bool(typed)
    if new != block:
        tx.draft.redraw(tx.path, BlockEdit(block, new))


def nothing_done(*labels: str) -> str:
    named = " or ".join(f'"{unescaped(as_words(label))}"' for label in labels)
    return f"Nothing was done for the box {named}"


def _since(tx: Transaction, old: Dashboard) -> str:
    if tx.journey and tx.journey.reached != tx.journey.start:
        return tx.world.calendar.format(tx.journey.start)
    return old.since


def _scene(tx: Transaction, old: Dashboard, since: str, extra: tuple[Problem, ...] = ()) -> Scene:
    world, problems, paths, calendarium_today = tx.reading
    recent = []
    if world and paths["chronicle"]:
        recent = entries_after(tx.draft.note(paths["chronicle"][0]), world.calendar, since)
    undo = literal(tx.undoing.next_label if tx.undoing else tx.label)
    ticked = () if tx.undoing else tx.fresh_ticks()
    return Scene(
        tx.path,
        world,
        list(dict.fromkeys([*extra, *problems])),
        calendarium_today,
        recent,
        old.receipt,
        undo if tx.undoing or tx.label else old.undo_label,
        ticked,
    )


def _explain_dropped_ticks(tx: Transaction, old: Dashboard, scene: Scene, typed: str) -> None:
    unspent = {box.label: box for box in old.ticked if box.label not in tx.spent_ticks}
    if not unspent:
        return
    kept = {box.label for box in Dashboard(draw(scene, tx.draft.index.names)).ticked}
    if tx.undoing or not tx.fresh_ticks():
        why = "it was ticked before the last undo"
    elif scene.world:
        why = f"the world has moved on since it was drawn, and is at {tx.today}"
    else:
        why = "the world can't be read"
    tx.messages += [
        f"{nothing_done(label)}, because {'you typed it' if box.text in typed else why}."
        for label, box in unspent.items()
        if label not in kept
    ]


def _receipt(tx: Transaction) -> str:
    said = [f"Done: {tx.label}."] if tx.label else []
    said += tx.messages
    if said:
        said += [f"{warning.path}: {warning.message}" for warning in tx.warnings]
    text = " ".join(said)
    return literal(text if len(text) <= MAX_RECEIPT else text[:MAX_RECEIPT] + "…")


def _typed_text(tx: Transaction, old: Dashboard) -> str:
    def is_stale_tick(line: str) -> bool:
        box = read_box(line)
        return bool(box and box.ticked and looks_like_ours(box.label))

    as_found = Transaction(tx.draft.index, tx.place, tx.path)
    drawn = draw(_scene(as_found, old, old.since), tx.draft.index.names)
    passages = (
        "\n".join(line for line in passage if not is_stale_tick(line))
        for passage in old.typed_passages(drawn)
    )
    return "\n\n".join(passage.strip("\n") for passage in passages if passage.strip())
