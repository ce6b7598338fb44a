"""Fitting a planned change to a note that the GM has edited since."""

from collections import Counter

from vaultfate.ground.markdown.edits import (
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    apply_edits,
    passage_spans,
)
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.journal.torn import mend
from vaultfate.vault.sorter import require_intact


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


def _still_to_do(edit: Edit, before: Note, note: Note) -> Edit:
    if isinstance(edit, PassageEdit) and edit.new:
        landed = len(passage_spans(note, edit.new)) > len(passage_spans(before, edit.new))
        return PassageEdit(edit.new, edit.new) if landed else edit
    if not isinstance(edit, LinesEdit):
        return edit
    # Counted as substrings, so that a line which the GM has added a remark to still counts.
    sign = 1 if edit.adding else -1
    done = Counter(
        {line: sign * (note.text.count(line) - before.text.count(line)) for line in set(edit.lines)}
    )
    return edit._replace(lines=tuple(line for line in edit.lines if not _take(done, line)))


def _take(counts: Counter[str], line: str) -> bool:
    counts[line] -= 1
    return counts[line] >= 0
