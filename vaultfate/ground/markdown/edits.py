"""Conditional edits: each says what it expects to find, and yields if the GM changed that.

A commit, a recovery and an undo all go through `apply_edits`.
"""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import AnyStr, NamedTuple, TypeAlias

from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.logs import (
    add_lines,
    add_to_sections,
    date_of,
    remove_lines,
    without_bare_heading,
)
from vaultfate.ground.markdown.marked_block import read_block, with_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import Property, Written, as_items, fold_key
from vaultfate.ground.markdown.trigger_lines import add_triggers
from vaultfate.ground.problems import Problem, Unreadable, quoted


class PropertyEdit(NamedTuple):
    key: str
    old: Written | None  # None where the property is absent
    new: Written | None


class LinesEdit(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    adding: bool = True
    keeps_heading: bool = False  # even if no line is left under it


class PassageEdit(NamedTuple):
    """Whole lines of the body. With no `old`, `new` goes at the top."""

    old: str
    new: str
    skip: int = 0  # copies of `old` that come before the one meant


class BlockEdit(NamedTuple):
    old: str
    new: str


Edit: TypeAlias = PropertyEdit | LinesEdit | PassageEdit | BlockEdit
_Splice: TypeAlias = tuple[int, int, str]


class Change(NamedTuple):
    """All that one run does to one note. None is a note that doesn't exist."""

    path: str
    before: str | None
    after: str | None
    edits: tuple[Edit, ...] = ()

    @property
    def added(self) -> list[str]:
        """The lines that it adds to lists."""
        adding = (edit for edit in self.edits if isinstance(edit, LinesEdit) and edit.adding)
        return [line for edit in adding for line in edit.lines]

    @property
    def is_offshoot(self) -> bool:
        """Whether its note is one that a roll gives rise to: a stub or a job."""
        note = Note(self.path, self.after or self.before or "")
        return note.value("fate") in ("twist", "stub") or bool(note.value("posted"))

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before, tuple(inverse(self.edits)))


def shared_length(old: AnyStr, new: AnyStr) -> int:
    """Of their common start. A loop over a long note's letters would take far longer."""
    return bisect(range(1, len(old) + 1), False, key=lambda end: not new.startswith(old[:end]))


def inverse(edits: Sequence[Edit]) -> list[Edit]:
    """The dashboard is never put back: it is drawn afresh."""
    undoing: list[Edit] = []
    for edit in reversed(edits):
        if isinstance(edit, LinesEdit):
            undoing.append(LinesEdit(edit.heading, edit.lines, not edit.adding))
        elif isinstance(edit, PropertyEdit):
            undoing.append(PropertyEdit(edit.key, edit.new, edit.old))
        elif isinstance(edit, PassageEdit):
            undoing.append(PassageEdit(edit.new, edit.old))
    return undoing


def apply_edits(note: Note, edits: Sequence[Edit]) -> tuple[Note, list[Problem]]:
    """The edited note, and a warning for each thing that was left as the GM has it."""
    left: list[Problem] = []
    for run in _runs(edits):
        edit = run[0]
        if isinstance(edit, PropertyEdit):
            note = _edit_properties(note, [e for e in run if isinstance(e, PropertyEdit)], left)
        elif len(run) > 1:
            note = add_to_sections(
                note, {e.heading: e.lines for e in run if isinstance(e, LinesEdit)}
            )
        elif isinstance(edit, LinesEdit):
            note = _edit_lines(note, edit, left)
        elif isinstance(edit, PassageEdit):
            note = _edit_passage(note, edit, left)
        elif read_block(note) == edit.old:
            note = with_block(note, edit.new)
    return note, left


def passage_spans(note: Note, passage: str) -> list[tuple[int, int]]:
    lines = r"\r?\n".join(re.escape(line) for line in passage.split("\n"))
    pattern = re.compile(rf"(?<![^\n\ufeff]){lines}(?=[ \t]*\r?$)", re.MULTILINE)
    return [found.span() for found in pattern.finditer(note.view, note.body_start)]


def span_edit(note: Note, start: int, end: int, new: str) -> PassageEdit:
    """Put this in place of some whole lines, and of no others that read the same."""
    old = note.source(start, end)
    return PassageEdit(old, new, sum(at < start for at, _ in passage_spans(note, old)))


def line_edits(note: Note, lines: Mapping[int, str]) -> list[Edit]:
    """Put these in place of the lines with their numbers, and of no others that read the same."""
    edits: list[Edit] = []
    for number in sorted(lines, reverse=True):
        old = note.line(number)
        earlier = sum(note.line_at(start) < number for start, _ in passage_spans(note, old))
        edits.append(PassageEdit(old, lines[number], earlier))
    return edits


def _runs(edits: Sequence[Edit]) -> list[list[Edit]]:
    """Edits of different properties share one parse, as do additions to different sections."""
    runs: list[list[Edit]] = []
    keys: set[str] = set()
    for edit in edits:
        key = edit.key if isinstance(edit, PropertyEdit) else ""
        if isinstance(edit, LinesEdit) and edit.adding and edit.lines and edit.heading != TRIGGERS:
            key = edit.heading
        if key and keys and key not in keys and type(edit) is type(runs[-1][0]):
            runs[-1].append(edit)
        else:
            runs.append([edit])
            keys = set()
        if key:
            keys.add(key)
    return runs


def _edit_properties(note: Note, edits: list[PropertyEdit], left: list[Problem]) -> Note:
    if not note.has_head:
        note = note.spliced((note.body_start, note.body_start, "---\n---\n"))
    splices: list[_Splice] = []
    expected = _values(note)
    for edit in edits:
        key = fold_key(edit.key)
        found = note.properties[key][0] if key in note.properties else None
        now = meaning(note.written(found) if found else None)
        if now == meaning(edit.old) and (found or edit.new):
            splices.append(_splice(note, found, edit))
            expected[key] = meaning(edit.new)
        elif now != meaning(edit.new):
            message = f"{edit.key} is left as you have it: {quoted(', '.join(now))}."
            left.append(Problem(note.path, note.line_of(key), message, blocking=False))
    edited = note.spliced(*splices)
    if (
        edited.has_head
        and edited.head_start == edited.head_end
        and not edited.body.startswith("---")
    ):
        edited = edited.spliced((edited.text.index("---"), edited.body_start, ""))
    try:
        safe = _values(edited) == {key: value for key, value in expected.items() if value}
    except Unreadable:
        safe = False
    if not safe:
        raise Unreadable(
            note.path,
            note.line_of(fold_key(edits[0].key)),
            f"{', '.join(edit.key for edit in edits)} can't be edited without disturbing other "
            'properties. Write each as a plain line of "name: value".',
        )
    return edited


def _values(note: Note) -> dict[str, tuple[str, ...]]:
    values = {key: meaning(Written(found[0].value, "")) for key, found in note.properties.items()}
    return {key: value for key, value in values.items() if value}


def meaning(written: Written | None) -> tuple[str, ...]:
    """The same for blank and absent, and however Obsidian has reformatted it."""
    items = () if written is None else as_items(written.value)
    return tuple(item.strip() for item in items if item.strip())


def _splice(note: Note, found: Property | None, edit: PropertyEdit) -> _Splice:
    source = edit.new.source if edit.new else ""
    if found is None:
        indent = re.search(r"(?m)^( *)[^\s#]", note.view[note.head_start : note.head_end])
        return note.head_end, note.head_end, f"{indent[1] if indent else ''}{edit.key}:{source}\n"
    start, colon, end = (note.head_start + at for at in (found.start, found.colon, found.end))
    line_end = note.line_end(end)
    if note.view[end:line_end].strip():
        return colon, end, source  # a comment follows, which even a removal keeps
    if edit.new is None:
        return note.view.rfind("\n", 0, start) + 1, note.view.index("\n", line_end) + 1, ""
    return colon, line_end if colon == end else end, source


def _edit_lines(note: Note, edit: LinesEdit, left: list[Problem]) -> Note:
    if edit.adding and edit.lines and edit.heading == TRIGGERS:
        return add_triggers(note, edit.lines)
    if edit.adding:
        return add_lines(note, edit.heading, edit.lines) if edit.lines else note
    note, missing = remove_lines(note, edit.lines)
    left += (reworded(note, line) for line in missing)
    return note if edit.keeps_heading else without_bare_heading(note, edit.heading)


def reworded(note: Note, line: str) -> Problem:
    where = note.line_at(max(note.view.rfind(date_of(line) or line), 0))
    message = f"the line {quoted(line[2:])} was changed, so is left as you have it."
    return Problem(note.path, where, message, blocking=False)


def _edit_passage(note: Note, edit: PassageEdit, left: list[Problem]) -> Note:
    if not edit.old:
        if edit.new and note.body.replace("\r", "").startswith(edit.new):
            return note
        head_ends_open = note.has_head and not note.view[: note.body_start].endswith("\n")
        text = "\n" + edit.new if head_ends_open else edit.new + "\n" * (1 + bool(note.body))
        return note.spliced((note.body_start, note.body_start, text))
    if spans := passage_spans(note, edit.old):
        return note.spliced((*spans[min(edit.skip, len(spans) - 1)], edit.new))
    if edit.new and not passage_spans(note, edit.new):
        message = f"the text that began {quoted(edit.old)} is left as you have it."
        left.append(Problem(note.path, note.line_at(note.body_start), message, blocking=False))
    return note
