"""Whether a note is a copy from before some of our edits, and putting those back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vaultfate.core.steps.ledger import DATE_KEYS
from vaultfate.ground.markdown.edits import (
    Edit,
    LinesEdit,
    PassageEdit,
    PropertyEdit,
    meaning,
    passage_spans,
)
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import fold_key

_OURS_ALONE = (*DATE_KEYS, "state")
_MAX_MERGED = 2000  # characters in a line that both we and the GM have changed


class Edits(NamedTuple):
    """Those of several steps in a row, with one for each property that ends up changed."""

    properties: list[PropertyEdit]
    text: list[LinesEdit | PassageEdit]

    @classmethod
    def of(cls, edits: Iterable[Edit]) -> "Edits":
        by_key: dict[str, PropertyEdit] = {}
        text = []
        for edit in edits:
            if isinstance(edit, PropertyEdit):
                first = by_key.get(name_of_property(edit), edit)
                by_key[name_of_property(edit)] = edit._replace(old=first.old)
            elif isinstance(edit, LinesEdit | PassageEdit):
                text.append(edit)
        return cls([e for e in by_key.values() if meaning(e.old) != meaning(e.new)], text)

    @property
    def lines(self) -> Counter[str]:
        """1 for a line that they add, and -1 for one that they remove."""
        lines = Counter[str]()
        for edit in (edit for edit in self.text if isinstance(edit, LinesEdit)):
            lines.update(dict.fromkeys(edit.lines, 1 if edit.adding else -1))
        return lines


def name_of_property(edit: PropertyEdit) -> str:
    return fold_key(edit.key).removeprefix("fate_")


def misfit(note: Note, edits: Edits) -> int | None:
    """None unless the note lacks all of the edits. Else, how many properties the GM has changed.

    The GM may delete any line of ours or take back any value, so one of those alone shows nothing.
    """
    lines = edits.lines
    passages = [edit for edit in edits.text if isinstance(edit, PassageEdit)]
    # Obsidian may have mended a link in a line, and the GM may have added a remark.
    if any((line.partition("[[")[0] in note.view) == (n > 0) for line, n in lines.items() if n):
        return None
    if any(edit.new and passage_spans(note, edit.new) for edit in passages):
        return None
    old = [name_of_property(e) for e in edits.properties if _value(note, e) == meaning(e.old)]
    shows = any(_value(note, edit) == meaning(edit.new) for edit in edits.properties)
    if shows and not any(name in DATE_KEYS for name in old):
        return None
    if any(name in _OURS_ALONE for name in old) or any(_is_there(note, e) for e in passages):
        return len(edits.properties) - len(old)
    if any(lines.values()) and (old or any(_with_typing(note, edit) for edit in passages)):
        return len(edits.properties) - len(old)
    return None


def fitted(note: Note, edits: Edits) -> list[Edit]:
    """Where the GM has typed in a description that we replaced, ours goes into the log."""
    fitting: list[Edit] = [*edits.properties]
    homeless = [
        meaning(edit.new)[0]
        for edit in edits.properties
        if name_of_property(edit) == "description"
        and meaning(edit.new)
        and _value(note, edit) != meaning(edit.old)
    ]
    ours = set(edits.lines)
    for edit in edits.text:
        if isinstance(edit, LinesEdit) or not edit.old or edit.old in ours or _is_there(note, edit):
            fitting.append(edit)
        elif merged := _with_typing(note, edit):
            fitting.append(merged)
        else:
            homeless.append(edit.new)
        ours.update([edit.new] if isinstance(edit, PassageEdit) else [])
    logged = [e.lines[-1] for e in edits.text if isinstance(e, LinesEdit) and e.heading == LOG]
    date = logged[-1].partition(": ")[0] if logged else "-"
    lines = (f'{date}: Before an older copy was saved, it read: "{inline(t)}"' for t in homeless)
    return [*fitting, LinesEdit(LOG, tuple(lines))]


def _value(note: Note, edit: PropertyEdit) -> tuple[str, ...]:
    found = note.properties.get(fold_key(edit.key))
    return meaning(note.written(found[0]) if found else None)


def _is_there(note: Note, edit: PassageEdit) -> bool:
    return bool(edit.old and passage_spans(note, edit.old))


def _with_typing(note: Note, edit: PassageEdit) -> PassageEdit | None:
    """For an edit that only adds to a line, as a stamp does, where the GM has changed it too."""
    from difflib import get_close_matches

    if not edit.old or "\n" in edit.old + edit.new or len(edit.new) > _MAX_MERGED:
        return None
    ours = _splices(edit.old, edit.new)
    if any(end - start > 1 for start, end, _ in ours):
        return None
    for typed in get_close_matches(edit.old, note.body.replace("\r", "").split("\n"), 1, 0.7):
        text, position = "", 0
        for start, end, new in sorted(_splices(edit.old, typed) + ours, key=lambda s: s[:2]):
            if start >= position or start == end:
                text, position = text + edit.old[position:start] + new, max(end, position)
        return PassageEdit(typed, text + edit.old[position:])
    return None


def _splices(old: str, new: str) -> list[tuple[int, int, str]]:
    from difflib import SequenceMatcher

    steps: Sequence[tuple[str, int, int, int, int]]
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(start, end, new[at:to]) for how, start, end, at, to in steps if how != "equal"]
