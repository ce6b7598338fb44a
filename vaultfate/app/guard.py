"""The last look at each note that a step writes: it stays secret, and fits Obsidian's types."""

import re
from collections.abc import Iterator

from vaultfate.app.dashboard.redraw import keep_rumour_boxes
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import Change, LinesEdit, PropertyEdit, inverse
from vaultfate.ground.markdown.layout import LOG, SECRET
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import Value, spell
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.obsidian import TYPES
from vaultfate.vault.publishing import Publishers

_NOT_SECRET = (None, "news", "calendar")
_READ_BY_OTHERS = ("aliases", "tags", "cssclasses", *SECRET)
_SHAPES = {
    "number": r"-?\d+",
    "checkbox": "true|false",
    "date": r"\d{4}-(0\d|1[0-2])-\d\d",
    "datetime": r"\d{4}-\d\d-\d\dT.*",
    "text": r"(?s).*",
}


def guard_notes(tx: Transaction, undoing: bool) -> None:
    """Refuses to write a secret in a public note. An undo or redo gains nothing of its own."""
    if tx.has_acted and not undoing:
        keep_rumour_boxes(tx)  # as part of the step, so that undo takes a new box away
    kinds, source = tx.catalog.kinds, tx.source
    changes = [c for c in tx.draft.changes(tx.path) if c.after is not None]
    if not changes:
        return
    if undoing:
        changes = [c for c in changes if len(c.after or "") > len(c.before or "")]
    secret = [c.path for c in changes if kinds.get(c.path) not in _NOT_SECRET or _gains_a_log(c)]
    notes = [tx.draft.note(path) for path in secret]
    if public := Publishers(source).problems(notes):
        raise Refusal("Nothing was changed.", public)
    if undoing:
        return
    if hidden := [name_of(note.path) for note in notes if _hide(tx, note)]:
        names = ", ".join(hidden[:3]) + f" and {len(hidden) - 3} more" * (len(hidden) > 3)
        tx.say(f'To keep secrets, "publish: false" and "draft: true" go in {names}, where missing.')
    for note in (note for note in notes if name_of(note.path) in hidden):
        if note.value("draft").lower() not in ("", "true"):
            message = "your own draft stands, so a Quartz site would publish this with its log."
            tx.warn(Problem(note.path, note.line_of("draft"), message, blocking=False))
    types = {
        str(key).casefold(): str(kind)
        for settings in source.settings(TYPES)
        if isinstance(listed := settings.get("types"), dict)
        for key, kind in listed.items()
    }
    for change in (change for change in changes if types and change.path in kinds):
        tx.draft.edit(change.path, [*_renamed(tx.draft.note(change.path), change, types)])


def _gains_a_log(change: Change) -> bool:
    return any(isinstance(e, LinesEdit) and e.adding and e.heading == LOG for e in change.edits)


def _hide(tx: Transaction, note: Note) -> bool:
    """A value that the GM gave stands."""
    if note.value("fate_public").lower() in ("true", "yes"):
        return False
    edits = []
    for key, value in SECRET.items():
        found = note.properties.get(key, [None])[0]
        if not found or not found.value:
            old = note.written(found) if found else None
            edits.append(PropertyEdit(found.key if found else key, old, spell(value)))
    if not edits:
        return False
    was = note if note.path in tx.draft.created else tx.source.note(note.path)
    old_keys = [*was.properties, "fate", "fate_fate"]
    newer = [found for key, (found, *_) in note.properties.items() if key not in old_keys]
    # Ours go back in after the marks, so that one long advance leaves what several short ones do.
    moved = [PropertyEdit(found.key, note.written(found), None) for found in newer]
    tx.draft.edit(note.path, [*moved, *edits])
    tx.draft.edit(note.path, inverse(moved)[::-1])
    return True


def _renamed(note: Note, change: Change, types: dict[str, str]) -> Iterator[PropertyEdit]:
    """A name has one type in a vault. Where ours would be flagged, it takes the prefix."""
    before = Note(change.path, change.before or "").properties
    for key, (found, *_) in note.properties.items():
        is_ours = key not in before and key not in _READ_BY_OTHERS
        if is_ours and key in types and not _fits(found.value, types[key]):
            yield PropertyEdit(found.key, note.written(found), None)
            yield PropertyEdit(f"fate_{key}", None, note.written(found))


def _fits(value: Value, kind: str) -> bool:
    if isinstance(value, tuple):
        return kind not in _SHAPES
    return kind in _SHAPES and bool(re.fullmatch(_SHAPES[kind], value))
