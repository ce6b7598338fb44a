"""Take back the last change; again, the one before.

With a name, take back just the last thing that happened to that piece, and leave the date and the
other pieces alone. Whatever you have typed since stays, and is listed.
"""

from itertools import islice

from vaultfate.app.table import Command
from vaultfate.core.form import Field, Values
from vaultfate.core.steps import replaying
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done, Undoing
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import line_edits
from vaultfate.ground.markdown.prose import unticked
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.story.stubs.note import ticked_boxes
from vaultfate.vault.journal.renames import RenamedNotes
from vaultfate.vault.journal.steps import Kept
from vaultfate.vault.journal.undo_store import next_up
from vaultfate.vault.place import worlds_meant


def last_step(tx: Transaction, *, undone: bool = False) -> tuple[str, Kept] | None:
    """What undo would take back, or else redo. In the world that the GM means, or else in any."""
    worlds = tx.catalog.worlds
    if tx.place.world:
        worlds = worlds_meant(tx.catalog, tx.place)
    elif here := tx.catalog.world_of(tx.place.folder):
        worlds = [here]
    return next(iter(_steps(tx, worlds, 1, undone)), None)


def take_back(tx: Transaction) -> Done:
    if not (last := last_step(tx)):
        raise Refusal("There is nothing to undo. Only changes made on this device can be.")
    kept = last[1]
    reverse(tx, kept, "undone")
    _hold(tx)
    if kept.dice:
        tx.say(f"This drops {', and '.join(kept.dice)}. Redo keeps that; a new advance rolls anew.")
    earlier = _steps(tx, [tx.path], 2)[1:]
    return Done(
        f'Undo "{kept.label}"', undoing=Undoing(*last, earlier[0][1].label if earlier else "")
    )


def reverse(tx: Transaction, kept: Kept, verb: str) -> None:
    """A redo is the reverse of what an undo really did, so it too leaves the GM's edits alone."""
    worlds, refused = tx.catalog.worlds, f'"{kept.label}" can\'t be {verb}.'
    tx.path = worlds[0] if len(worlds) == 1 else kept.world
    if tx.path in worlds:
        _ = tx.reading  # which refuses a newer format
    renamed, anything = RenamedNotes(tx.source, kept), not kept.changes
    changes = [(each, replaying.as_now(tx, kept, each, renamed)) for each in kept.changes]
    for stored, change in changes:
        if change:
            replaying.refuse_if_played_since(tx, change, refused)
        elif stored.before is not None:
            replaying.warn(
                tx, stored.path, f"this note can't be found, so its part was not {verb}."
            )
    for stored, change in changes:
        if change and verb == "undone":
            anything |= replaying.take_back(tx, change, moved=change.path != stored.path)
        elif change:
            anything |= replaying.make(tx, change.reversed())
    if not anything and not tx.warnings:
        raise Refusal(
            f"{refused} The notes show nothing of it, as after a switch of git branch, "
            "or when older copies have been brought back."
        )


def _hold(tx: Transaction) -> None:
    """Keep a ticked stub, or a watcher, from doing at once what has just been taken back."""
    paths = [change.path for change in tx.draft.changes(tx.path) if change.after]
    for note in (tx.draft.note(p) for p in paths if tx.catalog.kinds.get(p) in ("twist", "stub")):
        ticked = () if note.value("fate_state") == "settled" else ticked_boxes(note)
        lines = {box.line: unticked(note.line(box.line)) for _, box in ticked}
        tx.draft.edit(note.path, line_edits(note, lines))
    held = {path: replaying.fingerprint(tx, path) for path in paths}
    tx.remember(tx.recall()._replace(held={**tx.recall().held, **held}))


def _steps(
    tx: Transaction, worlds: list[str], how_many: int, undone: bool = False
) -> list[tuple[str, Kept]]:
    others, steps = set(tx.catalog.worlds) - set(worlds), next_up(tx.source, undone=undone)
    return list(islice((pair for pair in steps if pair[1].world not in others), how_many))


def _play(tx: Transaction, values: Values) -> Done:
    if not values["name"]:
        return take_back(tx)
    from vaultfate.core.steps import one_note

    path = find_path(tx, values["name"], "piece", tx.world.players(), *tx.catalog.played)
    date = one_note.undo(tx, path)
    _hold(tx)
    return Done(f"Take back what happened to {name_of(path)} on {date or tx.today}", mends=True)


COMMAND = Command(
    "Undo",
    (Field("name", "Only for", type="note", kinds=("piece",), positional=True),),
    _play,
    dry_run=True,
    examples=("undo --dry-run", "undo", "undo Flood"),
)
