"""A step is all that one run changes. The journal and the undo store both hold these."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from vaultfate.ground.markdown.edits import (
    BlockEdit,
    Change,
    Edit,
    LinesEdit,
    PassageEdit,
    PropertyEdit,
)
from vaultfate.ground.markdown.values import Written

STATE_FOLDER = ".vaultfate"
DAMAGED = (ValueError, TypeError, KeyError, AttributeError)
"""What decoding raises."""
_EDITS: dict[str, Any] = {
    "property": PropertyEdit,
    "lines": LinesEdit,
    "passage": PassageEdit,
    "block": BlockEdit,
}


class Step(NamedTuple):
    label: str  # names it in the undo box and in a git subject
    request: str  # what was asked for, so that asking again after a crash doesn't do it twice
    world: str
    changes: tuple[Change, ...]
    known: tuple[str, ...] = ()  # our other notes at the time: none of them is a renamed one
    story: tuple[str, ...] = ()
    git: bool = False
    undoable: bool = True
    undoes: str = ""  # the file in the undo store that this takes back
    memory: str = ""  # the store's new memory, as JSON, if this changes it
    played: str = ""  # the last day played, as it left the world
    entry: tuple[int, str] = (0, "")  # the ledger's last, as it left that: number and checksum


def encode(value: Step | Change) -> bytes:
    def change_fields(change: Change) -> list[object]:
        return [*change[:3], encode_edits(change.edits)]

    if isinstance(value, Change):
        return json.dumps(change_fields(value)).encode()
    changes = [change_fields(change) for change in value.changes]
    return json.dumps(value._asdict() | {"changes": changes}).encode()


def encode_edits(edits: Iterable[Edit]) -> list[Any]:
    kinds = {kind: name for name, kind in _EDITS.items()}
    return [[kinds[type(edit)], *edit] for edit in edits]


def decode_edits(edits: Any) -> tuple[Edit, ...]:
    return tuple(_edit(*edit) for edit in _tuples(edits))


def decode_step(line: bytes) -> Step:
    fields = json.loads(line)
    rest = {key: _tuples(value) for key, value in fields.items() if key != "changes"}
    return Step(**rest, changes=tuple(_change(*change) for change in fields["changes"]))


def decode_change(line: bytes) -> Change:
    return _change(*json.loads(line))


def _tuples(value: Any) -> Any:
    if type(value) is not list:
        return value
    return tuple([_tuples(item) if type(item) is list else item for item in value])


def _change(path: str, before: str | None, after: str | None, edits: Any) -> Change:
    return Change(path, before, after, decode_edits(edits))


def _edit(kind: str, *fields: Any) -> Edit:
    if kind == "property":
        key, old, new = fields
        return PropertyEdit(key, old and Written(*old), new and Written(*new))
    edit: Edit = _EDITS[kind](*fields)
    return edit
