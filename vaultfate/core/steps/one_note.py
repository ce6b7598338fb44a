"""Undo and redo for one note, which leave the date and the other pieces alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.lines import EFFECT
from vaultfate.core.steps import replaying
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import (
    Change,
    LinesEdit,
    PassageEdit,
    PropertyEdit,
    apply_edits,
    inverse,
)
from vaultfate.ground.markdown.layout import NEWS, TRIGGERS
from vaultfate.ground.markdown.links import LINK, as_words, link_from
from vaultfate.ground.markdown.logs import date_of, trace
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import NotePlan
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal, Remedy
from vaultfate.vault.journal.renames import RenamedNotes
from vaultfate.vault.journal.steps import Kept, tuples
from vaultfate.vault.journal.undo_store import every_step

_ELSEWHERE = re.compile(r"\[\[|The party ")  # how an effect on a person or the party is told


class _Turn(NamedTuple):
    """All that one step did to a note on one day."""

    kept: Kept
    name: str  # the note's, at the time
    dates: tuple[str, ...]
    change: Change


def undo(tx: Transaction, path: str) -> str:
    """Take back the last thing that happened to a piece. Gives its date."""
    turn = next((turn for turn in _turns(tx, path) if _share(tx, turn.change) > 0), None)
    if turn is None:
        raise Refusal(f"{name_of(path)} has nothing to undo that was done on this device.")
    if turn.change.before is None and not turn.dates[1:]:  # it would go, and its words with it
        way_out = Remedy("Take it out of play", "release", {"name": path})
        raise Refusal(f"Nothing has happened to {name_of(path)} since it was made.", (), way_out)
    replaying.refuse_if_played_since(tx, turn.change, "That can't be undone.")
    for change in (turn.change, *_companions(tx, turn)):
        if change.after is None or tx.draft.exists(change.path):
            replaying.take_back(
                tx, change, moved=name_of(path) != turn.name and change is turn.change
            )
    tx.say(*map(_what_became_of, turn.change.added))
    for edit in () if turn.change.added else turn.change.edits:
        if isinstance(edit, PropertyEdit):
            was, now = (each.value if each else "not set" for each in (edit.new, edit.old))
            tx.say(f"Taken back: {edit.key} {was} → {now}.")
    tx.say(*(f"This drops {die}." for die in turn.kept.dice if _is_of(die, turn)))
    return turn.dates[-1] if turn.dates else ""


def _what_became_of(line: str) -> str:
    effect, told = EFFECT.read(line.partition(": ")[2]), as_words(line[2:]).replace("**", "")
    if effect and ("target" in effect.fields or _ELSEWHERE.match(effect.fields["outcome"])):
        return f"This stands, as only one piece is taken back: {told}"
    return f"Taken back: {told}"


def _is_of(die: str, turn: _Turn) -> bool:
    return die.endswith(tuple(f" for {turn.name} on {date}" for date in turn.dates))


def redo(tx: Transaction, path: str) -> None:
    """Give a note what it lacks, back to the last thing that it still has."""
    lacking, step = list[_Turn](), None
    for turn in _turns(tx, path):
        share = _share(tx, turn.change)
        if step and turn.kept is not step and (share == 1 or _follows_on(tx, lacking)):
            break
        step = turn.kept
        lacking += [turn] * (share < 1)
    if lacking:
        replaying.refuse_if_played_since(tx, lacking[0].change, "Nothing was put back.")
    for turn in reversed(lacking):
        if turn.change.before is None:  # the note is there, so only its lines can be missing
            turn = turn._replace(change=turn.change._replace(before=""))
        for change in (turn.change, *_companions(tx, turn)):
            if change.before is None or tx.draft.exists(change.path):
                replaying.make(tx, change)
    if not tx.has_acted:
        raise Refusal(f"{name_of(path)} lacks nothing that was last written in it on this device.")


def _follows_on(tx: Transaction, lacking: list[_Turn]) -> bool:
    """Whether the note has the line that came before these, so is no older copy still."""
    if not lacking:
        return True
    change = lacking[-1].change
    before = Note(change.path, change.before or "").body
    last = [line.rstrip() for line in before.split("\n") if date_of(line)][-1:]
    return bool(change.added) and all(map(trace(before, tx.draft.note(change.path).body).has, last))


def _share(tx: Transaction, change: Change) -> float:
    """How much of a change its note has: of its lines, or if it added none, of its other edits."""
    note, after = tx.draft.note(change.path), Note(change.path, change.after or "")
    if added := [line for line in change.added if date_of(line)]:
        return sum(map(trace(after.body, note.body).has, added)) / len(added)
    has = (apply_edits(note, [edit])[0].text != note.text for edit in inverse(change.edits))
    return sum(has) / max(len(change.edits), 1)


def _turns(tx: Transaction, path: str) -> Iterator[_Turn]:
    """The last first."""
    for kept in every_step(tx.source):
        renamed = RenamedNotes(tx.source, kept)
        ours = (c for c in kept.changes if c.path == path or not tx.draft.exists(c.path))
        for stored in () if kept.mends else ours:
            change = replaying.as_now(tx, kept, stored, renamed)
            if change and change.after and change.path == path:
                days = _by_day(change, kept.days.get(stored.path, {}))
                for dates, part in reversed([*days]):
                    yield _Turn(kept, name_of(stored.path), dates, part)


def _by_day(
    change: Change, days: dict[str, dict[str, object]]
) -> Iterator[tuple[tuple[str, ...], Change]]:
    if len(days) < 2 or change.before is None:
        yield tuple(dict.fromkeys(filter(None, [*map(date_of, change.added), *days]))), change
        return
    first, note = next(iter(days)), Note(change.path, change.before)

    def day_of(edit: LinesEdit | PassageEdit) -> str:
        """A trigger that fired bears its date, and one that was set is named in the log."""
        if isinstance(edit, PassageEdit):
            return next((date for date in days if f"(fired on {date})" in edit.new), first)
        [line] = edit.lines
        if edit.heading == TRIGGERS:
            setting = "Set for " + line.partition("] On ")[2]
            line = next((each for each in change.added if setting.rstrip(".") in each), "")
        return date_of(line) if date_of(line) in days else first

    texts = [(day_of(edit), edit) for edit in _one_by_one(change)]
    for date, values in days.items():
        plan = NotePlan(values={key: tuples(value) for key, value in values.items()})
        edits = (*plan.edits(note), *(edit for day, edit in texts if day == date))
        before, note = note, apply_edits(note, edits)[0]
        if edits:
            yield (date,), Change(note.path, before.text, note.text, edits)


def _one_by_one(change: Change) -> Iterator[LinesEdit | PassageEdit]:
    for edit in change.edits:
        if isinstance(edit, LinesEdit):
            yield from (edit._replace(lines=(line,)) for line in edit.lines)
        elif isinstance(edit, PassageEdit):
            yield edit


def _companions(tx: Transaction, turn: _Turn) -> Iterator[Change]:
    """Its lines in the Chronicle and the news, and the stubs and jobs that it made or settled."""
    kept, renamed, told = turn.kept, RenamedNotes(tx.source, turn.kept), list[str]()
    kinds = {change.path: Note("", change.after or "").value("fate") for change in kept.changes}

    def is_ours(line: str, heading: str) -> bool:
        if heading == NEWS:  # where a rumour's words may be followed by a deadline
            return any(line.partition(": ")[2].partition(" (")[0] in each for each in told)
        link = LINK.search(line)
        return bool(link and link_from(link).name == turn.name and date_of(line) in turn.dates)

    for stored in sorted(kept.changes, key=lambda change: kinds[change.path] == "news"):
        if name_of(stored.path) == turn.name or stored.after is None:
            continue
        after, part = Note(stored.path, stored.after), None
        if kinds[stored.path] in ("chronicle", "news"):
            lists = (edit for edit in _one_by_one(stored) if isinstance(edit, LinesEdit))
            edits = tuple(edit for edit in lists if is_ours(edit.lines[0], edit.heading))
            told += (edit.lines[0] for edit in edits)
            before = apply_edits(after, inverse(edits))[0].text
            part = Change(after.path, before, after.text, edits) if edits else None
        elif stored.is_offshoot and stored.before is None:
            part = stored if any(f"{after.name}]]" in x for x in turn.change.added) else None
        elif stored.is_offshoot and f"[[{turn.name}]]" in after.text[: after.body_start]:
            part = stored if {*turn.dates} >= kept.days.get(after.path, {}).keys() else None
        if part:
            yield replaying.as_now(tx, kept, part, renamed) or part
