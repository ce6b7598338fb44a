"""The one commit path: write the plan down, carry it out, and finish it after any crash.

The journal's first line is the step. Later lines mark each note as done, or amend the plan for
a note that the GM edited meanwhile, so that a torn write can always be told from an edit.
A host runs these scripts holding the vault's lock.
"""

from contextlib import suppress

from vaultfate.core.steps.overtaking import is_overtaken, leftovers
from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.journal import undo_store
from vaultfate.vault.journal.merging import lost_lines, rebase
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
from vaultfate.vault.journal.renames import RenamedNotes
from vaultfate.vault.journal.steps import (
    DAMAGED,
    STATE_FOLDER,
    Step,
    decode_change,
    decode_step,
    encode,
)
from vaultfate.vault.journal.torn import is_torn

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
    yield Publish(JOURNAL, encode(step))
    return (yield from _finish(step, list(step.changes), done=0))


def recover() -> Script[tuple[Step, list[Problem]] | None]:
    """Finish an interrupted run, if there is one, forward and with no new dice.

    If another device has played since, the run is dropped, and its step is given with no changes.
    """
    journal = yield Read(JOURNAL)
    if journal is None:
        return None
    first, *later = journal.split(b"\n")
    try:
        step = decode_step(first)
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
                changes[done] = decode_change(line)
    texts = []
    for change in changes:
        texts.append((yield Read(change.path)))
    if is_overtaken(step, changes, texts, done):
        yield from _drop(step, changes, texts)
        return step._replace(changes=(), git=False), []
    return step, (yield from _finish(step, changes, done))


def outcome_of_recovery(step: Step) -> str:
    label = step.label or "redraw the dashboard"
    if step.changes or not step.label:
        return f"Finished an interrupted run: {label}."
    return f"Dropped an interrupted run, as another device has played since: {label}."


def _drop(step: Step, changes: list[Change], texts: list[bytes | None]) -> Script[None]:
    yield Publish(f"{_RESCUED}dropped run.json", encode(step))  # it may hold words of the GM's
    for path, found, wanted in leftovers(step, changes, texts):
        yield Swap(path, found, wanted)
    yield Delete(JOURNAL)


def _finish(step: Step, changes: list[Change], done: int) -> Script[list[Problem]]:
    left: list[Problem] = []
    for number in range(done, len(changes)):
        left += yield from _apply(step, changes[number], may_be_torn=number == done)
        yield Append(JOURNAL, b"\ndone %d." % number, sync=False)
    yield from undo_store.update(step)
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
        yield Append(JOURNAL, b"\n" + encode(amended), sync=True)
    return text.encode(), rescued + left


def _follow_rename(step: Step, change: Change) -> Script[list[Problem]]:
    if path := RenamedNotes((yield Scan()), step).before(change):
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
