"""The ledger: a note that records the last steps, so that other notes can be checked against it.

It is synced with the notes that it speaks of. Each line has a checksum, so one that a merge has
damaged is simply not believed.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from vaultfate.ground.markdown.edits import Change, Edit
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.journal.steps import DAMAGED, decode_edits, encode_edits

NAME = "Fate ledger"
MAX_STEPS = 30
MAX_BYTES = 128 * 2**10  # but the last step is kept, up to MAX_STEP_BYTES
MAX_STEP_BYTES = 2**20
DATE_KEYS = ("rolled_through", "last_check", "game_date")
_OUR_LINE = re.compile(r"[0-9a-f]{8} [\[{]")
_BLANK = """\
---
fate: ledger
publish: false
draft: true
---
vaultfate's record of its last changes, by which it notices a note that was saved from an older \
copy. Let it sync with the rest. There is nothing here to read or edit.

```text
```
"""


class NoteEdits(NamedTuple):
    """What one step did to one note. No edits means that the step made the note."""

    mark: str  # of the note before the step
    encoded: list[Any]

    @classmethod
    def of(cls, before: Note, edits: Sequence[Edit]) -> "NoteEdits":
        return cls(mark_of(before), encode_edits(edits))

    @property
    def edits(self) -> tuple[Edit, ...]:
        return decode_edits(self.encoded)


class LedgerEntry(NamedTuple):
    number: int
    label: str
    notes: Mapping[str, NoteEdits]  # by path from the world's folder
    line: str

    @classmethod
    def of(cls, number: int, label: str, notes: Mapping[str, NoteEdits]) -> "LedgerEntry":
        if len(line := _line([number, label, notes])) <= MAX_STEP_BYTES:
            return cls(number, label, notes, line)
        # Too much to keep, and what came before must not be put back without it.
        notes = dict.fromkeys(notes, NoteEdits("", []))
        return cls(number, label, notes, _line([number, label, notes]))

    @property
    def checksum(self) -> str:
        return self.line[:8]


class Ledger(NamedTuple):
    entries: tuple[LedgerEntry, ...] = ()  # oldest first
    values: Mapping[str, Any] = {}  # by note, as the last step left them: see hand_edits.py

    @property
    def last(self) -> LedgerEntry:
        return self.entries[-1] if self.entries else LedgerEntry(0, "", {}, "")

    def lines(self) -> list[str]:
        kept, size = list[str](), 0
        for entry in reversed(self.entries[-MAX_STEPS:]):
            size += len(entry.line)
            if kept and size > MAX_BYTES:
                break
            kept.append(entry.line)
        return [*reversed(kept), _line(self.values)]


def mark_of(note: Note) -> str:
    """Tells a note from a later version or a namesake: its date, or else how it begins."""
    return next(filter(None, map(note.value, DATE_KEYS)), "") or " " + note.body[:80]


def has_mark(note: Note, mark: str) -> bool:
    now = mark_of(note)
    if not (mark.startswith(" ") and now.startswith(" ")):
        return now == mark
    words, opening = mark.split(), note.body[:2000]
    return 2 * sum(word in opening for word in words) >= len(words)


def ledger_path(catalog: Catalog, world: str) -> str | None:
    ledgers = (path for path, kind in catalog.kinds.items() if kind == "ledger")
    return next((path for path in ledgers if catalog.world_of(path) == world), None)


def is_ledger(change: Change) -> bool:
    with suppress(Unreadable):
        return Note(change.path, change.after or change.before or "").value("fate") == "ledger"
    return False


def key_of(path: str, world: str) -> str:
    return path.removeprefix(folder_of(world))


@lru_cache(maxsize=16)
def read_ledger(text: str) -> Ledger:
    entries, values = {}, {}
    for line in our_lines(text):
        try:
            record = json.loads(line[9:]) if _checksum(line[9:]) == line[:8] else None
            if isinstance(record, dict):
                values = record
            elif record:
                notes = {key: NoteEdits(*written) for key, written in record[2].items()}
                entries[line] = LedgerEntry(int(record[0]), record[1], notes, line)
        except DAMAGED:
            continue
    return Ledger(tuple(sorted(entries.values(), key=lambda entry: entry.number)), values)


def read_undos(lines: Iterable[str]) -> list[LedgerEntry]:
    """In the order in which they were made, which is not that of their numbers."""
    return [entry for line in lines for entry in read_ledger(line).entries]


def our_lines(text: str) -> Iterator[str]:
    return (line.rstrip("\r") for line in text.split("\n") if _OUR_LINE.match(line))


def with_lines(path: str, text: str | None, lines: Iterable[str]) -> Note:
    """These in place of all our lines. Any that the GM has typed stay."""
    note = Note(path, _BLANK if text is None else text)
    others = [line for line in note.text.split(note.newline) if not _OUR_LINE.match(line)]
    at = others.index("```text") + 1 if "```text" in others else len(others)
    return Note(path, note.newline.join([*others[:at], *lines, *others[at:]]))


def _line(record: object) -> str:
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    text = text.replace("<", "\\u003c")  # Templater would run a "<%" in a new note
    return f"{_checksum(text)} {text}"


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
