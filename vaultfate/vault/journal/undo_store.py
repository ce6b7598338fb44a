"""What this device alone knows: its last steps, and how it left each note. It may be lost."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from vaultfate.ground.markdown.edits import Change, shared_length
from vaultfate.ground.markdown.marked_block import without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal.steps import DAMAGED, STATE_FOLDER, Kept, decode, encode
from vaultfate.vault.source import Source

UNDO_FOLDER = f"{STATE_FOLDER}/undo/"
MEMORY = f"{STATE_FOLDER}/memory.json"
GZIP = 31  # as zlib calls it
MAX_STEPS = 100
_DONE, _UNDONE = ".json.gz", ".undone.gz"
_CONTEXT = 4000  # characters of a long note that are kept, before the first that changed


class Memory(NamedTuple):
    steps: int = 0  # how many there have been
    notes: Mapping[str, Any] = {}  # by path, as `noticing` last saw it
    held: Mapping[str, str] = {}  # by path, a fingerprint of how an undo left it
    outlived: Mapping[str, Mapping[str, str]] = {}  # by path, undone lines and the GM's for them
    drawn: Mapping[str, list[str]] = {}  # by brief, the lines that an older version wrote there


def recall(source: Source) -> Memory:
    """One that is not as we wrote it is forgotten."""
    with suppress(FileNotFoundError, NotADirectoryError):
        checksum, _, text = (source.read(MEMORY) or b"")[1:-1].partition(b", ")
        if checksum == b"%d" % zlib.crc32(text):
            return Memory(*json.loads(text))
    return Memory()


def remembering(memory: Memory) -> tuple[str, str]:
    text = json.dumps(memory)
    return MEMORY, f"[{zlib.crc32(text.encode())}, {text}]"


def next_up(source: Source, *, undone: bool = False) -> Iterator[tuple[str, Kept]]:
    """Steps with their files, in the order in which undo would reach them, or else redo."""
    files = (file for file in _files(source) if file.endswith(_UNDONE) == undone)
    for file in sorted(files, reverse=not undone):
        try:
            yield file, _read(file, source.read(file) or b"")
        except (*DAMAGED, zlib.error):
            raise Refusal(
                f"{file} is damaged, so that step can't be undone or redone. "
                "Delete it to reach the other steps."
            ) from None


def every_step(source: Source) -> Iterator[Kept]:
    """Newest first. A host that has to fetch them gets them all at once."""
    for file in _files(source):
        source.has_file(file)
    return (kept for _, kept in next_up(source))


def keeping(source: Source, kept: Kept, reverses: str = "") -> list[tuple[str, str | None]]:
    """The files to write and delete, for a new step or for one that `reverses` a file's."""
    text = encode(kept._replace(changes=tuple(map(_with_gap, kept.changes))))
    if reverses:
        ending = _DONE if reverses.endswith(_UNDONE) else _UNDONE
        return [(f"{UNDO_FOLDER}{_number(reverses):09}{ending}", text), (reverses, None)]
    files = _files(source)
    done = [file for file in files if not file.endswith(_UNDONE)]
    spent = sorted(set(files) - set(done[1 - MAX_STEPS :]))
    number = _number(files[-1]) + 1 if files else 1
    return [*((file, None) for file in spent), (f"{UNDO_FOLDER}{number:09}{_DONE}", text)]


def _files(source: Source) -> list[str]:
    names = source.files_in(UNDO_FOLDER)
    return sorted(UNDO_FOLDER + n for n in names if re.fullmatch(r"\d{9}\.(json|\w+\.gz)", n))


def _number(file: str) -> int:
    return int(file.removeprefix(UNDO_FOLDER)[:9])


def _read(file: str, content: bytes) -> Kept:
    plain = zlib.decompress(content, GZIP) if file.endswith(".gz") else content
    fields = decode(plain.partition(b"\n")[0])
    if "days" in fields:
        return Kept(**fields)
    from vaultfate.vault.journal.migration import old_step

    return old_step(fields)


def _with_gap(change: Change) -> Change:
    """Without the years of log that it left alone, which the note itself still has."""
    if change.before is None or change.after is None:
        return change
    notes = [Note(change.path, without_block(text)) for text in (change.before, change.after)]
    old, new = (note.text[note.body_start :] for note in notes)
    length = old.rfind("\n", 0, max(shared_length(old, new) - _CONTEXT, 0)) + 1
    gap = f"\0{length}\n" * bool(length)
    before, after = (n.text[: n.body_start] + gap + n.text[n.body_start + length :] for n in notes)
    return change._replace(before=before, after=after)


def with_gap_filled(change: Change, note: Note) -> Change:
    """From the note as it is now, whatever the GM has done to that part."""
    if not (gap := re.search("\0([0-9]+)\n", change.after or "")):
        return change
    run = note.text[note.body_start : note.body_start + int(gap[1])]
    before, after = (text and text.replace(gap[0], run, 1) for text in change[1:3])
    return change._replace(before=before, after=after)
