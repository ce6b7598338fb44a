"""Logging the values that the GM has changed by hand since the last step.

For each note, the ledger keeps its mark, its last log line and its values as that step left them.
"""

from collections.abc import Container, Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple
from zlib import crc32

from vaultfate.core import registry
from vaultfate.core.log.lines import read_line
from vaultfate.core.log.recent import recent_entries
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.steps.ledger import key_of, mark_of
from vaultfate.core.world_note.lines import BY_HAND, PARTY_LEVEL
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import folder_of

_WORDS = ("status", "deadline")  # logged along with every number
_BOOKKEEPING = ("day_of_month",)
_LEVEL = "party_level"


class _Standing(NamedTuple):
    mark: str
    last_line: int
    values: dict[str, str]


def log_hand_edits(recorder: Recorder, known: Mapping[str, Any], leave: Container[str]) -> None:
    world = recorder.world
    for path, values in _values(recorder):
        if path in leave or (key := key_of(path, world.path)) not in known:
            continue
        was = _Standing(*known[key])
        changed = {k: new for k, new in values.items() if was.values.get(k, new) != new}
        if changed and path == world.path:
            line = PARTY_LEVEL.write(was=was.values[_LEVEL], level=changed[_LEVEL])
            recorder.chronicle(world.played, line)
        elif changed and not _played_elsewhere(recorder.note(path), was):
            changes = ", ".join(f"{k} {was.values[k]} → {new}" for k, new in changed.items())
            recorder.log(world.played, path, BY_HAND.write(changes=inline(changes)).text)


def standings(
    recorder: Recorder, known: Mapping[str, Any], leave: Container[str]
) -> dict[str, Any]:
    """What to keep for the next step. A note that is broken or left alone keeps what it had."""
    world = recorder.world
    ours = {path for paths in recorder.paths.values() for path in paths}
    paths = {key: folder_of(world.path) + key for key in known}
    kept = {key: known[key] for key, path in paths.items() if path in ours and not world.has(path)}
    for path, values in _values(recorder):
        key, note = key_of(path, world.path), recorder.note(path)
        last = recent_entries(note)[-1:]
        now = _Standing(mark_of(note), _checksum(*last[0]) if last else 0, values)
        kept[key] = known.get(key, now) if path in leave else now
    return dict(sorted(kept.items()))


def _values(recorder: Recorder) -> Iterator[tuple[str, dict[str, str]]]:
    world = recorder.world
    level = recorder.note(world.path).value(_LEVEL)
    yield world.path, {_LEVEL: str(int(level))} if level.isdecimal() else {}
    for kind in registry.KINDS:
        for piece in world.live(kind.piece):
            values = {
                key: str(value)
                for key, value in kind.properties(piece, recorder).items()
                if (type(value) is int and key not in _BOOKKEEPING) or (value and key in _WORDS)
            }
            if values:
                yield piece.path, values


def _played_elsewhere(note: Note, was: _Standing) -> bool:
    """By an older vaultfate, or by a device whose ledger has yet to arrive."""
    if mark_of(note) != was.mark and not was.mark.startswith(" "):
        return True
    entries = recent_entries(note)
    since = [*takewhile(lambda entry: _checksum(*entry) != was.last_line, reversed(entries))]
    if was.last_line and len(since) == len(entries):
        return False  # the GM has deleted that line
    return any(read_line(text, registry.LINES) for _, text in since)


def _checksum(date: str, text: str) -> int:
    """Of a line's start, which neither a remark nor a renamed link changes."""
    return crc32(f"{date}{text.partition('[[')[0].partition('.')[0]}".encode(errors="replace"))
