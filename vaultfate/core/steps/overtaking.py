"""Whether the world is still the one that a step was made for, or another device has played on."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from vaultfate.core.log.lines import read_line
from vaultfate.core.log.recent import recent_entries
from vaultfate.core.registry import LINES
from vaultfate.core.steps.ledger import is_ledger, mark_of, read_ledger
from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.journal.torn import is_torn, mend


def is_overtaken(step: Step, changes: list[Change], texts: list[bytes | None], done: int) -> bool:
    """For an interrupted run, given what its notes hold now, and how many it had written."""
    waiting = False  # whether a note has yet to be written: the world note always comes last
    for number, (change, found) in enumerate(zip(changes, texts, strict=True)):
        content = mend(change, found) if found and number == done else found or b""
        text = content.decode(errors="replace")
        if found is None or text == change.before or (number == done and _is_cut(change, found)):
            waiting |= number >= done and found is not None
        elif (text != change.after and _played_by_another(change, text)) or (
            waiting and change.path == step.world and _has_moved(change, text)
        ):
            return True
    return False


def leftovers(
    step: Step, changes: list[Change], texts: list[bytes | None]
) -> Iterator[tuple[str, bytes, bytes | None]]:
    """What an overtaken run must clear away: each note's path, its text, and what it should hold.

    That is a write that was cut short, its entry in the ledger, and any stub or job that nothing
    came to link to.
    """
    found = [
        (change, text) for change, text in zip(changes, texts, strict=True) if text is not None
    ]
    logs = [text for c, text in found if c.before and c.path != step.world and not is_ledger(c)]
    for change, content in found:
        text, note = content.decode(errors="replace"), Note(change.path, change.after or "")
        if text != change.after:
            is_left = _is_cut(change, content) and not _played_by_another(change, text)
        elif change.before is None and (note.value("game_date") or note.value("posted")):
            is_left = not any(note.name.encode() in log for log in logs)
        else:
            is_left = is_ledger(change)
        if is_left:
            yield change.path, content, None if change.before is None else change.before.encode()


def _is_cut(change: Change, found: bytes) -> bool:
    old, new = (change.before or "").encode(), (change.after or "").encode()
    return found not in (old, new) and (is_torn(found, old, new) or new.startswith(found))


def _played_by_another(change: Change, text: str) -> bool:
    """Whether a note, which may or may not have had this change, holds somebody else's."""
    texts = change.before or "", change.after or "", text
    with suppress(Unreadable):
        before, after, now = (Note(change.path, each) for each in texts)
        if is_ledger(change):
            ours = {entry.line for each in texts[:2] for entry in read_ledger(each).entries}
            last = read_ledger(texts[0]).last.number
            entries = read_ledger(text).entries
            return any(entry.number >= last and entry.line not in ours for entry in entries)
        mark = mark_of(now)
        if not mark.startswith(" ") and mark not in (mark_of(before), mark_of(after)):
            return True
        return bool(later_line(change, now))
    return False


def _has_moved(change: Change, text: str) -> bool:
    """Whether the note's date is no longer the one that the change found."""
    with suppress(Unreadable):
        was, now = (mark_of(Note(change.path, each)) for each in (change.before or "", text))
        return was != now and not now.startswith(" ")
    return False


def later_line(change: Change, note: Note) -> str:
    """The note's last log line of ours, if the change neither found nor wrote it."""
    known = f"{change.before}\n{change.after}"

    def is_new(entry: tuple[str, str]) -> bool:
        return f"{entry[0]}: {entry[1].partition('[[')[0]}" not in known

    for date, text in takewhile(is_new, reversed(recent_entries(note))):
        # One with a remark may be the change's own, or have outlived an undo.
        if (line := read_line(text, LINES)) and "remark" not in line.fields:
            return f"{date}: {text}"
    return ""
