"""Noticing what has become of a note since this device left it. Nothing is ever put back unasked.

A value that has changed is logged as the GM's doing, and a line that is gone is pointed out.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from vaultfate.core import registry
from vaultfate.core.doubles import ROLLS
from vaultfate.core.lines import BY_HAND, PARTY_LEVEL, Line, read_line
from vaultfate.core.recorder import Recorder
from vaultfate.ground.markdown.edits import Change, PassageEdit
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.logs import date_of, line_key, trace
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.journal.merging import played_to
from vaultfate.vault.journal.undo_store import every_step, next_up

if TYPE_CHECKING:
    from vaultfate.core.steps.transaction import Transaction

_WORDS = ("status", "deadline")  # logged along with every number
_BOOKKEEPING = ("day_of_month",)
_LEVEL = "party_level"
_LINES = 6  # of a step's, that are looked for
_STEPS = 30  # for which they are
_END = 3000  # characters


class Seen(NamedTuple):
    """A note as this device last left it."""

    checksum: int = 0
    played: str = ""
    end: Sequence[str] = ()  # its last dated lines
    values: Mapping[str, str] = {}
    wrote: Sequence[str] = ()  # lines, in the last step that wrote any
    replaced: Sequence[str] = ()  # by those
    step: int = 0  # that step's number
    told: bool = False  # whether the GM has been told that it lacks them


def seen_in(tx: "Transaction", path: str) -> Seen:
    return Seen(*tx.recall().notes.get(path, ()))


def read_entry(line: str) -> Line | None:
    """None unless it reads as one of ours."""
    return read_line(line.partition(": ")[2], registry.lines())


def played_lines(tx: "Transaction", path: str, lines: Iterable[str], since: str) -> list[str]:
    """Those that some other step wrote, on or after a date."""
    outlived = tx.recall().outlived.get(path, {}).values()
    recent = (x for x in lines if x not in outlived and not tx.is_later(since, date_of(x)))
    # One with a remark may have outlived an undo on another device.
    return [x for x in recent if (entry := read_entry(x)) and "remark" not in entry.fields]


def lacks(tx: "Transaction", note: Callable[[str], Note]) -> dict[str, str]:
    """By note, what it lacks of the last step that wrote in it, as in "its roll of DATE"."""
    found, catalog, world = {}, tx.catalog, tx.path
    for path, fields in tx.recall().notes.items():
        if (seen := Seen(*fields)).wrote and path in catalog.kinds:
            with suppress(Unreadable):
                is_whole = min(map(note(path).text.rfind, seen.wrote)) >= 0
                if catalog.world_of(path) == world:
                    found[path] = "" if is_whole else _lack(tx, note(path), seen)
    was = seen_in(tx, world).played
    if not was or world in tx.draft.created or not tx.is_later(was, played_to(note(world))):
        return {path: what for path, what in found.items() if what}
    # Unless some piece is still ahead of the world note, all were set back, as for a new table.
    ahead = (p for p in found if tx.is_later(played_to(note(p)), played_to(note(world))))
    return {world: f"its date of {was}"} if any(ahead) else {}


def _lack(tx: "Transaction", note: Note, seen: Seen) -> str:
    if seen.replaced:
        same = trace("\n".join([*seen.wrote, *seen.replaced]), note.body).same
        return "what was last written in it" * (same.keys() == {*seen.replaced})
    start = max(note.view.rfind(seen.end[0]) - _END, note.body_start)
    now = trace("\n".join(seen.end), note.view[start:])
    missing = [line for line in seen.wrote if not now.has(line)]
    if not missing or played_lines(tx, note.path, now.later, date_of(missing[0])):
        return ""
    rolls = [x for x in missing if (entry := read_entry(x)) and entry.kind.name in ROLLS]
    lines, noun = (rolls, "roll") if rolls else (missing, "line")
    dates = dict.fromkeys(map(date_of, (lines[0], lines[-1])))
    return f"its {noun}{'s' * (len(lines) > 1)} of {' to '.join(dates)}"


def log_hand_edits(tx: "Transaction", recorder: Recorder) -> None:
    """Only where nothing else has happened to the note: another device logs its own."""

    def is_sure(path: str) -> bool:
        return path not in tx.leave and _is_as_left(recorder.note(path), seen_in(tx, path))

    world = recorder.world
    for path, values in _values(tx, recorder):
        was = seen_in(tx, path).values
        changed = {key: new for key, new in values.items() if new and (was.get(key) or new) != new}
        if changed and path != world.path and is_sure(path):
            changes = ", ".join(f"{key} {was[key]} → {new}" for key, new in changed.items())
            recorder.log(world.played, path, BY_HAND.write(changes=inline(changes)).text)
        elif _LEVEL in changed and all(map(is_sure, (path, *recorder.paths["chronicle"]))):
            line = PARTY_LEVEL.write(was=was[_LEVEL], level=changed[_LEVEL])
            recorder.chronicle.add(world.played, line.text)


def _is_as_left(note: Note, seen: Seen) -> bool:
    now, then = _end(note), seen.end[-1:]
    same = now == then or [*map(line_key, now)] == [*map(line_key, then)]
    return same and played_to(note) == seen.played


def take_note(tx: "Transaction", changes: Iterable[Change], lacking: Container[str]) -> None:
    """Remember the notes as a step leaves them. One that is broken or left alone is as it was."""
    memory, changed = tx.recall(), {change.path: change for change in changes if change.after}
    values = dict(_values(tx, tx.recorder())) if tx.reading.world else {}
    notes, number, kinds = dict(memory.notes), memory.steps + 1, tx.catalog.kinds
    broken = {problem.path for problem in tx.reading.errors}
    for path in sorted({*values, *changed, *tx.reading.paths["chronicle"]} & kinds.keys() - broken):
        # The boxes of rumours are stamped between steps.
        if kinds[path] != "rumours" and (path in changed or path not in tx.leave):
            note, seen = tx.draft.note(path), seen_in(tx, path)
            if path in changed or not (path in lacking or _is_as_left(note, seen)):
                now = _as_written(note, changed.get(path), number)
                taken = changed[path].reversed().added if path in changed else ()
                is_quiet = not (now.wrote or taken) and [*now.end] == [*seen.end[-1:]]
                seen = seen._replace(played=now.played) if is_quiet and seen.step else now
            notes[path] = seen._replace(checksum=_checksum(note), values=values.get(path, {}))
    for path, seen in [(path, Seen(*fields)) for path, fields in notes.items()]:
        if seen.step + _STEPS < number:
            notes[path] = seen = Seen(*seen[:4])
        is_of_use = seen.step or seen.values or kinds.get(path) == "chronicle"
        if not (is_of_use and (path in kinds or path in broken)):
            del notes[path]
    tx.remember(memory._replace(steps=number, notes=notes))


def _checksum(note: Note) -> int:
    return crc32(note.text.encode(errors="replace"))


def _as_written(note: Note, change: Change | None, step: int) -> Seen:
    wrote = [line for line in change.added if date_of(line)][-_LINES:] if change else []
    seen = Seen(0, played_to(note), _end(note, wrote), wrote=wrote, step=step)
    passages = [e for e in change.edits if isinstance(e, PassageEdit)] if change else []
    old = dict.fromkeys(line for edit in passages for line in edit.old.split("\n") if line.strip())
    new = dict.fromkeys(line for edit in passages for line in edit.new.split("\n") if line.strip())
    added, replaced = [x for x in new if x not in old], [x for x in old if x not in new]
    if added and replaced and not wrote:
        return seen._replace(wrote=added[:_LINES], replaced=replaced[:_LINES])
    return seen


def _end(note: Note, wrote: Sequence[str] = ()) -> list[str]:
    """Its last dated line. With `wrote`, all those of the same days, and the one before them."""
    if note.value("fate") == "world" and not wrote:
        return []  # it would be the dashboard's
    dates, lines, end = {*map(date_of, wrote)}, list[str](), len(note.view)
    while (at := note.view.rfind("\n", 0, end)) >= 0:
        line, end = note.view[at + 1 : end].rstrip(), at
        if date := date_of(line):
            lines.append(line)
            if date not in dates and (not wrote or wrote[0] in lines):
                break
    return lines[::-1]


def _values(tx: "Transaction", recorder: Recorder) -> Iterator[tuple[str, dict[str, str]]]:
    """Of the world, and of each piece whose note has changed."""
    world, known = recorder.world, tx.recall().notes
    level = recorder.note(world.path).value(_LEVEL)
    yield world.path, {_LEVEL: str(int(level)) if level.isdecimal() else ""}
    for path, piece in world.live_players().items():
        if path not in known or Seen(*known[path]).checksum != _checksum(recorder.note(path)):
            values = registry.properties(piece, recorder).items()
            logged = ((k, v) for k, v in values if type(v) is int or (v and k in _WORDS))
            yield path, {key: str(value) for key, value in logged if key not in _BOOKKEEPING}


def lines_we_wrote(tx: "Transaction", path: str) -> set[str]:
    """All that this device knows itself to have put in a note, even if it was undone."""
    changes = [change for kept in every_step(tx.source) for change in kept.changes]
    changes += (c.reversed() for _, kept in next_up(tx.source, undone=True) for c in kept.changes)
    lines = set(tx.recall().drawn.get(path, ()))
    for change in (change for change in changes if change.path == path):
        old, new = (set((text or "").splitlines()) for text in change[1:3])
        lines |= new - old
    return lines
