"""The one commit path: write the plan down, carry it out, and finish it after any crash.

The journal's first line is the step. Later lines mark each note as done, or amend the plan for
a note that the GM edited meanwhile, so that a torn write can always be told from an edit.
A host runs these scripts holding the vault's lock.
"""

import json
import zlib
from contextlib import suppress

from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.journal.merging import (
    is_played_otherwise,
    is_torn,
    lost_lines,
    mend,
    played_to,
    rebase,
)
from vaultfate.vault.journal.operations import (
    Append,
    Check,
    Delete,
    Publish,
    Read,
    Scan,
    Script,
    Swap,
)
from vaultfate.vault.journal.steps import DAMAGED, STATE_FOLDER, Step, decode, decode_change, encode
from vaultfate.vault.journal.undo_store import GZIP

JOURNAL = f"{STATE_FOLDER}/journal.json"
_RESCUED = f"{STATE_FOLDER}/rescued/"
_ATTEMPTS = 20


class Stale(Exception):
    """A note changed between reading and writing. Nothing was written, so plan again."""


def commit(step: Step) -> Script[list[Problem]]:
    """Gives a warning for whatever was left as the GM has it."""
    for change in step.changes:
        if (yield Read(change.path)) != _bytes(change.before):
            raise Stale(change.path)
        yield Check(change.path, is_new=change.before is None)
    yield Publish(JOURNAL, encode(step).encode())
    return (yield from _finish(step, list(step.changes), done=0))


def recover() -> Script[tuple[Step, list[Problem]] | None]:
    """Finish an interrupted run, if there is one, forward and with no new dice.

    If the world has been played since, the run is dropped, and its step is given with no changes.
    """
    journal = yield Read(JOURNAL)
    if journal is None:
        return None
    first, *later = journal.split(b"\n")
    try:
        step = _decode(first)
    except DAMAGED:
        raise Refusal(
            f"A run is unfinished, and its plan in {JOURNAL} is damaged. "
            "Look over the notes that changed last, then delete that file."
        ) from None
    changes, done = list(step.changes), 0
    for line in later:
        if line == b"done %d." % done:
            done += 1
        elif line.startswith(b"["):
            with suppress(ValueError):  # cut short, so its write never began
                changes[done] = decode_change(json.loads(line))
    texts = []
    for change in changes:
        texts.append((yield Read(change.path)))
    if _is_overtaken(changes, texts, done):
        yield from _drop(step, changes, texts)
        return step._replace(changes=(), git=False), []
    return step, (yield from _finish(step, changes, done))


def outcome_of_recovery(step: Step) -> str:
    label = step.label or "redraw the dashboard"
    if step.changes or not step.label:
        return f"Finished an interrupted run: {label}."
    return f"Dropped an interrupted run, as the world has been played since: {label}."


def _decode(line: bytes) -> Step:
    fields = decode(line)
    if "store" in fields:
        return Step(**fields)
    from vaultfate.vault.journal.migration import old_run

    return old_run(fields)


def _is_overtaken(changes: list[Change], texts: list[bytes | None], done: int) -> bool:
    """Whether to go on would roll a dawn again, given what its notes now hold."""
    waiting = False  # whether a note has yet to be written
    for number, (change, found) in enumerate(zip(changes, texts, strict=True)):
        if found is None or found == _bytes(change.before) or _is_cut(change, found):
            waiting |= found is not None and number >= done
            continue
        text = (mend(change, found) if number == done else found).decode(errors="replace")
        was, now = (Note(change.path, each) for each in (change.before or "", text))
        # We write the world note last, so its date can't have moved by our doing.
        is_early = waiting and change is changes[-1] and played_to(now) not in ("", played_to(was))
        if is_early or is_played_otherwise(change, text):
            return True
    return False


def _is_cut(change: Change, found: bytes) -> bool:
    old, new = (change.before or "").encode(), (change.after or "").encode()
    return found not in (_bytes(change.before), new) and (
        is_torn(found, old, new) or new.startswith(found)
    )


def _drop(step: Step, changes: list[Change], texts: list[bytes | None]) -> Script[None]:
    """Clear away a write that was cut short, and any stub or job that nothing came to link to."""
    yield Publish(f"{_RESCUED}dropped run.json", encode(step).encode())  # it may hold GM's words
    found = [
        (change, text) for change, text in zip(changes, texts, strict=True) if text is not None
    ]
    logs = b"".join(text for change, text in found if change.before and change.path != step.world)
    for change, text in found:
        if change.before is None and text == _bytes(change.after):
            is_left = change.is_offshoot and name_of(change.path).encode() not in logs
        else:
            whole = text.decode(errors="replace")
            is_left = _is_cut(change, text) and not is_played_otherwise(change, whole)
        if is_left:
            yield Swap(change.path, text, _bytes(change.before))
    yield Delete(JOURNAL)


def _finish(step: Step, changes: list[Change], done: int) -> Script[list[Problem]]:
    left: list[Problem] = []
    for number in range(done, len(changes)):
        left += yield from _apply(step, changes[number], may_be_torn=number == done)
        yield Append(JOURNAL, b"\ndone %d." % number, sync=False)
    for path, text in step.store:
        if text is None:
            yield Delete(path)
        elif path.endswith(".gz"):
            yield Publish(path, zlib.compress(text.encode(), 1, GZIP))
        else:
            yield Publish(path, text.encode())
    yield Delete(JOURNAL)
    return left


def _apply(step: Step, change: Change, *, may_be_torn: bool) -> Script[list[Problem]]:
    found = yield Read(change.path)
    for _ in range(_ATTEMPTS):
        if found is None and change.before is not None and change.after is not None:
            return (yield from _follow_rename(step, change))
        wanted, left = yield from _fit(change, found, may_be_torn)
        if wanted == found or (found := (yield Swap(change.path, found, wanted))) == wanted:
            return left
    raise Refusal(
        "The run is unfinished, and nothing is lost. Run it again when that note is still.",
        [Problem(change.path, 1, "this note kept changing as it was being written.")],
    )


def _fit(
    change: Change, found: bytes | None, may_be_torn: bool
) -> Script[tuple[bytes | None, list[Problem]]]:
    """What the note should hold, given what it does."""
    old, new = _bytes(change.before), _bytes(change.after)
    if found is None or found in (old, new):
        return new, []
    if new is None:
        return found, _left(change, "you have written in this note, so it stays.")
    # Obsidian empties a file before it writes, so its tears are the start of the new text.
    if is_torn(found, old or b"", new) or (may_be_torn and new.startswith(found)):
        return new, []
    if old is None:
        message = "a note of this name is already there, and is left as you have it."
        return found, _left(change, message)
    rescued = (yield from _rescue(change, found)) if may_be_torn else []
    text, left = rebase(change, found)
    if text.encode() != found:
        amended = change._replace(before=found.decode(errors="replace"), after=text)
        yield Check(change.path, is_new=False)
        yield Append(JOURNAL, b"\n" + encode(amended).encode(), sync=True)
    return text.encode(), rescued + left


def _follow_rename(step: Step, change: Change) -> Script[list[Problem]]:
    from vaultfate.vault.journal.renames import RenamedNotes

    if path := RenamedNotes((yield Scan()), step).find(change.path, change.before or ""):
        return (yield from _apply(step, change._replace(path=path), may_be_torn=False))
    return _left(change, "this note is gone, so its part of the change was left out.")


def _rescue(change: Change, found: bytes) -> Script[list[Problem]]:
    if not lost_lines(change, found.decode(errors="replace")):
        return []
    copy = f"{_RESCUED}{change.path.replace('/', ' - ')}"
    yield Publish(copy, (change.after or "").encode())
    return _left(
        change,
        "this was being written when a run stopped, and has been edited since. "
        f"Your text is kept. If any is missing, it is in {copy}.",
    )


def _left(change: Change, message: str) -> list[Problem]:
    return [Problem(change.path, 1, message, blocking=False)]


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode()
