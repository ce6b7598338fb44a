"""Fitting an unfinished change to a note that was torn by a crash, or edited since."""

from collections import Counter
from contextlib import suppress

from vaultfate.ground.markdown.edits import (
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    apply_edits,
    passage_spans,
)
from vaultfate.ground.markdown.logs import trace
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.sorter import require_intact

PADDING = b" "


def is_torn(found: bytes, old: bytes, new: bytes) -> bool:
    """Whether `found` is what an `overwrite` or a `create` leaves when it is cut short."""
    width = max(len(old), len(new))
    if not min(len(old), len(new)) <= len(found) <= width:
        return False
    pairs = zip(old.ljust(width, PADDING), new.ljust(width, PADDING), strict=True)
    return all(byte in pair for byte, pair in zip(found, pairs, strict=False))


def mend(change: Change, found: bytes) -> bytes:
    """Clear up after a write that was cut short before the GM typed in the note."""
    old, new = (change.before or "").encode(), (change.after or "").encode()
    width = max(len(old), len(new))
    if len(found) > width and is_torn(found[:width], old, new):
        return new + found[width:]
    shorter = min(old, new, key=len)[-60:]
    padding = PADDING * abs(len(old) - len(new))
    return found.replace(shorter + padding, shorter, 1) if shorter else found


def rebase(change: Change, found: bytes) -> tuple[str, list[Problem]]:
    """The note's new text, and what was left as the GM has it. Our write may have landed."""
    try:
        note = require_intact(Note(change.path, mend(change, found).decode()))
    except UnicodeDecodeError:
        raise Unreadable(
            change.path, 1, "this note is not UTF-8. Save it again as UTF-8."
        ) from None
    before = Note(change.path, change.before or "")
    merged, left = apply_edits(note, [_still_to_do(edit, before, note) for edit in change.edits])
    return merged.text, left


def lost_lines(change: Change, text: str) -> bool:
    """Whether a line that the change meant to keep is gone: by the GM's hand, or in a tear."""
    kept = set((change.before or "").splitlines()) & set((change.after or "").splitlines())
    return any(line not in text for line in kept - set(text.splitlines()))


def played_to(note: Note) -> str:
    """The date, as written, up to which a piece or a world has rolled. Blank for other notes."""
    with suppress(Unreadable):
        return note.value("rolled_through") or note.value("last_check")
    return ""


def is_played_otherwise(change: Change, text: str) -> bool:
    """Whether the note has been rolled for, and not by this change."""
    before, after, now = (Note(change.path, each or "") for each in (*change[1:3], text))
    if played_to(now) in ("", played_to(before)):
        return False
    return played_to(now) != played_to(after) or bool(trace(after.body, now.body).rivals)


def _still_to_do(edit: Edit, before: Note, note: Note) -> Edit:
    if isinstance(edit, PassageEdit) and edit.new:
        landed = len(passage_spans(note, edit.new)) > len(passage_spans(before, edit.new))
        return PassageEdit(edit.new, edit.new) if landed else edit
    if not isinstance(edit, LinesEdit):
        return edit
    # Counted as substrings, so that a line which the GM has added a remark to still counts.
    sign = 1 if edit.adding else -1
    done = {line: sign * (note.text.count(line) - before.text.count(line)) for line in edit.lines}
    return edit._replace(lines=(*(Counter(edit.lines) - +Counter(done)).elements(),))
