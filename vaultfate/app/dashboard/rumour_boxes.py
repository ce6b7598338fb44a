"""A box for each rumour that is due, on a line that is written once and then only stamped."""

import re
from collections.abc import Iterator

from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import LinesEdit, line_edits
from vaultfate.ground.markdown.escaping import inert, inline
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.prose import Box, boxes, unticked
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem
from vaultfate.play.pieces.rumours.rules import Told, due_rumours
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.publishing import why_public

_TELL = "Tell the players the rumour of "
_HEADING = "Rumours that fell due"
_OPENING = "Tick a box to put that rumour in the players' news."


def rumours_note(tx: Transaction) -> Note | None:
    return next(map(tx.draft.note, tx.reading.paths["rumours"]), None)


def ticked_rumours(tx: Transaction) -> list[Told]:
    labels = {words(box.label) for box in _unstamped(tx) if _is_ticked(box)}
    due = _due(tx) if labels else {}
    return [Told(tx.world.today, path) for label, path in due.items() if words(label) in labels]


def offer_rumours(tx: Transaction, undoing: bool) -> None:
    """Stamps each box that has had its day, and adds any that is missing."""
    note, due = rumours_note(tx), {words(label): label for label in _due(tx)}
    if tx.catalog.may_be("rumours", tx.path):
        return
    if note and (why := why_public(tx.source, note)):
        if due:
            message = f"this is public, as {why}, so it gets no boxes for rumours. Unpublish it."
            tx.warn(Problem(note.path, 1, message, blocking=False))
        return
    told = [words(tx.source.names.link(e.path)) for e in tx.events if isinstance(e, Told)]
    lines, offered = {}, set()
    for box in _unstamped(tx):
        assert note
        line, key = note.line(box.line), words(box.label)
        if key in due:
            offered.add(key)
            if undoing and _is_ticked(box):  # or it would be told all over again
                lines[box.line] = unticked(line)
        elif any(key.startswith(f"{words(_TELL)} {link}") for link in told):
            lines[box.line] = _stamped(line, f"told on {tx.today}")
        elif _is_ticked(box) or not tx.reading.errors:
            lines[box.line] = _stamped(line, "no longer due")
            if _is_ticked(box):
                tx.say(f"A box ticked in {note.path} told nothing: that rumour is no longer due.")
    missing = (label for key, label in due.items() if key not in offered and not undoing)
    new = tuple(f"- [ ] {tx.today}: {label}" for label in missing)
    if note:
        tx.draft.edit(note.path, line_edits(note, lines) + [LinesEdit(_HEADING, new)] * bool(new))
    elif new:
        path = tx.source.names.free_path(folder_of(tx.path), "Rumours to tell")
        body = "\n".join([_OPENING, "", f"## {_HEADING}", *new])
        tx.draft.create(path, new_note({"fate": "rumours", **SECRET}, body))


def _due(tx: Transaction) -> dict[str, str]:
    """Paths, by label. A label holds all that would be told, so a tick is for those words only."""
    world, labels = tx.world, {}
    for rumour in due_rumours(world):
        thread = world.find(Thread, rumour.thread)
        hint = f" ({thread.deadline_hint})" if thread and thread.deadline_hint else ""
        said = inert(inline(rumour.text + hint))
        labels[f'{_TELL}{tx.source.names.link(rumour.path)}: "{said}"'] = rumour.path
    return labels


def _unstamped(tx: Transaction) -> Iterator[Box]:
    for box in boxes(note) if (note := rumours_note(tx)) else ():
        if _TELL in box.label and not re.search(r"\((told on [^)]*|no longer due)\):", box.label):
            yield box._replace(label=box.label[box.label.index(_TELL) :])  # less its date


def _stamped(line: str, stamp: str) -> str:
    """In mid-line: a merge finds a box by the text around it, such as the end of the line above."""
    stamped, found = re.subn(r'(?<=[\])]): (?=["“])', f" ({stamp}): ", line, count=1)
    return stamped if found else f"{line} ({stamp}):"


def _is_ticked(box: Box) -> bool:
    """Obsidian's themes show [-] as cancelled."""
    return box.ticked and "[-]" not in box.text[: box.text.find(_TELL)]
