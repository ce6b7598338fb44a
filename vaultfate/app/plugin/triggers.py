"""Offering a note's If triggers in a dialog, and ticking them as the GM would in the note."""

from collections.abc import Collection

from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import plain
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.triggers.triggers import Triggers
from vaultfate.ground.markdown.edits import line_edits
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.outline import section
from vaultfate.ground.markdown.prose import Box, boxes
from vaultfate.ground.problems import Refusal


def offered(tx: Transaction, path: str) -> list[Json]:
    names = tx.source.names
    return [{"label": label, "text": plain(label, names, path)} for label in _unticked(tx, path)]


def tick(tx: Transaction, path: str, labels: Collection[str]) -> None:
    unticked, note = _unticked(tx, path), tx.draft.note(path)
    if any(label not in unticked for label in labels):
        raise Refusal("Its triggers have changed, so nothing was done. Open this again.")
    lines = (unticked[label].line for label in labels)
    ticked = {line: note.line(line).replace("[ ]", "[x]", 1) for line in lines}
    tx.draft.edit(path, line_edits(note, ticked))


def _unticked(tx: Transaction, path: str) -> dict[str, Box]:
    known, note = tx.world.find(Triggers, path), tx.draft.note(path)
    labels = {trigger.label for trigger in known.lines if trigger.is_if} if known else set()
    start = min((note.line_at(block.start) for block in section(note, TRIGGERS)), default=0)
    found: dict[str, Box] = {}
    for box in boxes(note):
        if box.line >= start and box.label in labels and box.text.partition("[")[2][0] == " ":
            found.setdefault(box.label, box)
    return found
