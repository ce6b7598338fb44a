"""A step is all that one run changes. The journal holds it as JSON, and so does the undo store."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from vaultfate.ground.markdown.edits import (
    BlockEdit,
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    PropertyEdit,
)
from vaultfate.ground.markdown.properties import Written

STATE_FOLDER = ".vaultfate"
DAMAGED = (ValueError, TypeError, KeyError, AttributeError)
"""What decoding raises."""
_EDITS: dict[str, Any] = {
    "property": PropertyEdit,
    "lines": LinesEdit,
    "passage": PassageEdit,
    "block": BlockEdit,
}
_KINDS = {kind: name for name, kind in _EDITS.items()}


class Step(NamedTuple):
    label: str  # names it in the undo box and in a git subject
    request: str  # what was asked for, so that asking again after a crash doesn't do it twice
    world: str
    changes: tuple[Change, ...]
    known: tuple[str, ...] = ()  # our other notes at the time: none of them is a renamed one
    story: tuple[str, ...] = ()
    git: bool = False
    store: tuple[tuple[str, str | None], ...] = ()  # files of the undo store to write or delete


class Kept(NamedTuple):
    """A finished step or undo, with what it takes to reverse it."""

    label: str
    world: str
    changes: tuple[Change, ...]
    known: tuple[str, ...] = ()
    days: Mapping[str, Any] = {}  # by piece and date, the values that it had been given by then
    dice: tuple[str, ...] = ()  # the totals that the GM rolled, in words
    seen: Mapping[str, Any] = {}  # what it replaced in the device's memory
    mends: bool = False  # it undid or redid part of another step, so is no event of its own


def encode(value: Step | Kept | Change) -> str:
    def fields(change: Change) -> list[object]:
        return [*change[:3], [[_KINDS[type(edit)], *edit] for edit in change.edits]]

    if isinstance(value, Change):
        return json.dumps(fields(value))
    return json.dumps(value._asdict() | {"changes": [*map(fields, value.changes)]})


def decode(line: bytes) -> dict[str, Any]:
    """The fields of a `Step` or a `Kept`."""
    fields = json.loads(line)
    changes = tuple(map(decode_change, fields.pop("changes")))
    return {key: tuples(value) for key, value in fields.items()} | {"changes": changes}


def decode_change(fields: Any) -> Change:
    path, before, after, edits = tuples(fields)
    return Change(path, before, after, tuple(_edit(*edit) for edit in edits))


def tuples(value: Any) -> Any:
    return tuple(map(tuples, value)) if type(value) is list else value


def _edit(kind: str, *fields: Any) -> Edit:
    if kind == "property":
        key, old, new = fields
        return PropertyEdit(key, old and Written(*old), new and Written(*new))
    edit: Edit = _EDITS[kind](*fields)
    return edit
