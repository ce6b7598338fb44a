"""The lines under a Fate triggers heading: finding them, adding one, and stamping one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultfate.notes.layout import LOG, TRIGGERS
from vaultfate.notes.logs import add_lines
from vaultfate.notes.note import Note
from vaultfate.notes.outline import coarse_section, heading_key, visible_lines

_MENTION = re.compile(r"[Ff](?i:ate[\W_]{0,4}trigger)")  # a cased start is quick to find
_HEADING = re.compile(r"[ \t>]*#{1,6}[ \t]+(.*)")
_ITEM = re.compile(r"([ \t>]*(?:[-*+]|\d+[.)])[ \t]*)(?:\[([^\[\]]?)\](?!\())?[ \t]*(.*)")
_FIRED = re.compile(r" ?\(fired on ((?:Day )?-?\d[^)]*)\)")
# What must stay at the end of a line to keep its meaning: a task's stamp, a block's id.
_TAIL = re.compile(r"(?:\s+(?:✅ ?\d{4}-\d\d-\d\d|\[completion:: [^\]]*\]|\^[\w-]+))*\s*$")
_DASHBOARD = re.compile(r"<!-- vaultfate dashboard (begins|ends)")


class TriggerLine(NamedTuple):
    number: int
    mark: str | None  # what is in its box, if it has one
    label: str
    fired_on: str

    @property
    def ticked(self) -> bool:
        return bool(self.mark and self.mark.strip())


def may_have_triggers(note: Note) -> bool:
    return bool(_MENTION.search(note.view))


def trigger_lines(note: Note) -> list[TriggerLine]:
    found = []
    for number, line in _under_the_heading(note) if may_have_triggers(note) else ():
        item = _ITEM.fullmatch(line) if not line.lstrip().startswith("**") else None
        mark, text = (item[2], item[3]) if item else (None, line.strip())
        fired = _FIRED.search(text)
        label = text[: fired.start() if fired else _tail_at(text)].strip()
        if label:
            found.append(TriggerLine(number, mark, label, fired[1] if fired else ""))
    return found


def add_triggers(note: Note, lines: Sequence[str]) -> Note:
    """Below the last trigger. A new section goes above the log, which so stays last."""
    added, known = "\n".join(lines), list(_under_the_heading(note, with_heading=True))
    if known:
        items = [number for number, line in known if (item := _ITEM.fullmatch(line)) and item[2]]
        number = items[-1] if items else known[0][0]
        end = note.line_end(sum(len(line) + 1 for line in note.view.split("\n")[: number - 1]))
        return note.spliced((end, end, f"\n{added}"))
    if log := coarse_section(note, LOG):
        return note.spliced((log[0].start, log[0].start, f"## {TRIGGERS}\n{added}\n\n"))
    return add_lines(note, TRIGGERS, lines)


def was_ticked_by_hand(old: str, new: str) -> bool:
    """Whether a change of one line is the stamping of a trigger that the GM ticked."""
    item = _ITEM.fullmatch(old)
    return bool(item and (item[2] or "").strip() and _FIRED.search(new) and not _FIRED.search(old))


def with_mark(line: str, mark: str) -> str:
    item = _ITEM.fullmatch(line)
    assert item and item[2] is not None
    return line[: item.start(2)] + mark + line[item.end(2) :]


def stamped(line: str, date: str) -> str:
    item = _ITEM.fullmatch(line)
    line = line if item and item[2].strip() else with_mark(line, "x")
    end = _tail_at(line)
    return f"{line[:end]} (fired on {date}){line[end:]}"


def _tail_at(text: str) -> int:
    start = max(len(text) - 200, 0)  # keeps the search quick in a very long line
    tail = _TAIL.search(text, start)
    return tail.start() if tail else len(text)


def _under_the_heading(note: Note, with_heading: bool = False) -> Iterator[tuple[int, str]]:
    ours: Sequence[str] = (heading_key(TRIGGERS), heading_key(TRIGGERS)[:-1])
    markers = [note.line_at(found.start()) for found in _DASHBOARD.finditer(note.view)]
    inside = False
    for number, line in visible_lines(note):
        if markers and markers[0] <= number <= markers[-1]:
            inside = False
        elif heading := _HEADING.fullmatch(line):
            inside = heading_key(heading[1]) in ours
            if inside and with_heading:
                yield number, line
        elif inside:
            yield number, line
