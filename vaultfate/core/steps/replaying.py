"""Making a kept change again, or its reverse, in notes that the GM may have edited since.

Only what is still ours is touched, and never a word of the GM's.
"""

from functools import cache, partial
from zlib import crc32

from vaultfate.core.steps.noticing import played_lines
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import (
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    PropertyEdit,
    apply_edits,
    passage_spans,
    reworded,
)
from vaultfate.ground.markdown.escaping import inline, one_line
from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.logs import Trace, date_of, trace
from vaultfate.ground.markdown.marked_block import read_dashboard, without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.markdown.trigger_lines import was_ticked_by_hand, with_mark
from vaultfate.ground.markdown.words import words
from vaultfate.ground.problems import Problem, Refusal, quoted
from vaultfate.vault.journal.merging import played_to
from vaultfate.vault.journal.renames import RenamedNotes, with_mended_links
from vaultfate.vault.journal.steps import Kept
from vaultfate.vault.journal.undo_store import with_gap_filled
from vaultfate.vault.sorter import require_intact


def as_now(tx: Transaction, kept: Kept, change: Change, renamed: RenamedNotes) -> Change | None:
    """The change under the names that its notes bear now. None if its own note is gone."""
    path: str | None = change.path
    if change.after is None:
        return change
    if change.path == kept.world and tx.draft.exists(tx.path):
        path = tx.path
    elif not tx.draft.exists(change.path) and not tx.source.has_file(change.path):
        path = renamed.find(change.path, change.after)
    if path is None:
        return None
    note = require_intact(tx.draft.note(path))
    change = with_gap_filled(change._replace(path=path), note)
    return with_mended_links(change, note.text, tx.source.names)


def refuse_if_played_since(tx: Transaction, change: Change, refused: str) -> None:
    """What was done since was built on this change, and is not ours to take back."""
    if change.after is None or tx.draft.note(change.path).text == change.after:
        return
    note, left = tx.draft.note(change.path), Note(change.path, change.after)
    now, then, sign = played_to(note), played_to(left), ""
    if tx.is_later(now, then) or (now and not then and change.before is not None):
        sign = f"it has been played since, up to {now}"
    elif change.path != tx.path and tx.catalog.kinds.get(change.path) in tx.catalog.types:
        found = trace(left.body, note.body)
        since = min(filter(None, map(date_of, change.added[:1])), default=then)
        for line in played_lines(tx, change.path, [*found.rivals, *found.later], since):
            sign = f"it has been played since, as this line shows: {quoted(line[2:])}"
    if sign:
        problem = Problem(change.path, 1, f"{sign}.")
        raise Refusal(f"{refused} Take that back first, wherever it was played.", [problem])


def take_back(tx: Transaction, change: Change, *, moved: bool = False) -> bool:
    """Gives whether its note still had any of it. One that was `moved` is never deleted."""
    path, had = change.path, make(tx, change.reversed(), moved=moved)
    if had and tx.draft.exists(path):
        _keep_old_description(tx, change)
        for edit in change.edits:  # a ticked trigger would fire all over again
            if isinstance(edit, PassageEdit) and was_ticked_by_hand(edit.old, edit.new):
                tx.draft.edit(path, [PassageEdit(edit.old, with_mark(edit.old, " "), edit.skip)])
    return had


def make(tx: Transaction, change: Change, *, moved: bool = False) -> bool:
    """Gives whether there was anything to do."""
    path, draft = change.path, tx.draft
    if change.before is None:
        if is_free := not draft.exists(path) and not tx.source.has_file(path):
            draft.create(path, change.after or "")
        return is_free
    note = draft.note(path)
    if change.after is None and not moved and _is_untouched(note, change.before):
        draft.delete(path)
        return True
    edited, edits = _edited(tx, note, change)
    if edited.text != note.text:
        draft.put(edited, edits)
    if change.after is None:
        warn(tx, path, "you have written in this note or renamed it, so it stays.")
    return edited.text != note.text


def _is_untouched(note: Note, ours: str) -> bool:
    same = _words(without_block(note.text)) == _words(without_block(ours))
    return same and not read_dashboard(note).typed_in


def _words(text: str) -> str:
    return " ".join(filter(None, map(words, text.splitlines())))


def _edited(tx: Transaction, note: Note, change: Change) -> tuple[Note, list[Edit]]:
    """And the edits that took effect. A head or a body that is as expected is swapped whole."""
    was, goal = Note(note.path, change.before or ""), Note(note.path, change.after or "")
    (head, body), (old_head, old_body), (new_head, new_body) = map(_parts, (note, was, goal))
    # The rest of a word that was being typed as our lines arrived.
    tail = body.removeprefix(old_body) if old_body.startswith(new_body) else ""
    is_cut_off = tail != body and tail[:1].strip() and not old_body.endswith("\n")
    swaps_head, swaps_body = head == old_head, body == old_body or bool(is_cut_off)
    if change.after is None:
        swaps_head = swaps_body = False
    elif "---" in (head[-3:], new_head[-3:]):  # with no line break, so no other body may follow
        swaps_head = swaps_body = swaps_head and swaps_body
    body = new_body + tail if swaps_body else body
    note, done = Note(note.path, (new_head if swaps_head else head) + body), []
    traced = cache(partial(trace, now=note.body))
    for edit in change.edits:
        if swaps_head if isinstance(edit, PropertyEdit) else swaps_body:
            done.append(edit)
            continue
        if isinstance(edit, LinesEdit):
            edit = _fitted(tx, edit, traced(new_body if edit.adding else old_body), note, goal)
        elif isinstance(edit, PassageEdit) and edit.old and not passage_spans(note, edit.old):
            edit = edit._replace(old=_as_restyled(note, edit.old))
        edited, left = apply_edits(note, [edit])
        done += [edit] * (edited.text != note.text)
        note = edited
        tx.warn(*(problem for problem in left if problem not in tx.warnings))
    return note, done


def _parts(note: Note) -> tuple[str, str]:
    return note.text[: note.body_start], note.text[note.body_start :]


def _fitted(tx: Transaction, edit: LinesEdit, found: Trace, note: Note, goal: Note) -> LinesEdit:
    """A linter may have restyled our lines, and the GM reworded them or taken them back."""
    if edit.adding:
        return edit._replace(lines=tuple(line for line in edit.lines if not found.has(line)))
    if theirs := {line: found.reworded[line] for line in edit.lines if line in found.reworded}:
        tx.warn(*(reworded(note, line) for line in theirs.values()))
        outlived = tx.recall().outlived
        theirs = {**outlived.get(note.path, {}), **theirs}
        tx.remember(tx.recall()._replace(outlived={**outlived, note.path: theirs}))
    lines = tuple(found.same[line] for line in edit.lines if line in found.same)
    return LinesEdit(edit.heading, lines, False, not lines or f"# {edit.heading}" in goal.text)


def _as_restyled(note: Note, passage: str) -> str:
    lines, wanted = note.body.replace("\r", "").split("\n"), _words(passage) + " "
    keys = [(at, key + " ") for at, line in enumerate(lines) if (key := words(line))]
    for first, (start, _) in enumerate(keys):
        last, length = first, 0
        while last < len(keys) and wanted.startswith(keys[last][1], length):
            last, length = last + 1, length + len(keys[last][1])
        if length == len(wanted):
            return "\n".join(lines[start : keys[last - 1][0] + 1])
    return passage


def _keep_old_description(tx: Transaction, change: Change) -> None:
    """Where it could not be put back, its last copy would go with our log line or our stub."""
    rewrites = any(isinstance(e, PassageEdit) or "description" in e[0] for e in change.edits)
    date = next(filter(None, map(date_of, change.added)), "")
    if change.before is None or not rewrites or not date:
        return
    old, ours = (one_line(description(Note(change.path, text or ""))) for text in change[1:3])
    now = tx.draft.note(change.path)
    if old not in (ours, one_line(description(now))) and old not in one_line(now.text):
        line = f'- {date}: Before a rewrite that was undone, it read: "{inline(old)}"'
        tx.draft.edit(now.path, [LinesEdit(LOG, (line,))])
        warn(tx, now.path, "its description could not be put back, so the old one is in its log.")


def fingerprint(tx: Transaction, path: str) -> str:
    """How a note stands, as far as the watcher would act on it unasked."""
    note = tx.draft.note(path)
    return note.value("today") if path == tx.path else str(crc32(note.text.encode()))


def warn(tx: Transaction, path: str, message: str) -> None:
    tx.warn(Problem(path, 1, message, blocking=False))
