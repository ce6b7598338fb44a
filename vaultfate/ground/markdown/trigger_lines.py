"""The lines under a Fate triggers heading: finding them, adding one, and stamping one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultfate.ground.markdown.layout import LOG, TRIGGERS
from vaultfate.ground.markdown.logs import add_lines
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import (
    blank_comments,
    blocks_in,
    coarse_outline,
    coarse_section,
    heading_key,
    visible_lines,
)

_HEADING = r"[ \t>]*(#{1,6})[ \t]+(.*)"
_LIKE_THE_HEADING = r"(?i)(?:\[![\w-]+\]|[\W_])*+fate[\W_]{0,4}trigger.{0,30}"
_OPENING = r"(?i)[\W_]*(?:x ?\][\W_]*)?(?:if|when|on)(?![^\W_])"
_ITEM = r"([ \t>]*(?:[-*+]|\d+[.)])[ \t]*)(?:\[([^\[\]]?)\](?!\())?[ \t]*(.*)"
_FIRED = r" ?(?<!\\)\(fired on ((?:Day )?-?\d[^)]*)\)"
# What must stay at the end of a line to keep its meaning: a task's stamp, a block's id.
_TAIL = r"(?:\s+(?:✅ ?\d{4}-\d\d-\d\d|\[completion:: [^\]]*\]|\^[\w-]+))*\s*$"
_DASHBOARD = r"<!-- vaultfate dashboard (begins|ends)"


class TriggerLine(NamedTuple):
    number: int
    mark: str | None  # what is in its box, if it has one
    label: str
    fired_on: str
    shown: str  # the whole line, with its comments blanked

    @property
    def ticked(self) -> bool:
        return bool(self.mark and self.mark.strip())

    @property
    def opens_as_one(self) -> bool:
        return bool(re.match(_OPENING, self.label))

    @property
    def cancelled(self) -> bool:
        """By the mark that Obsidian's themes and plugins use for that, or by being struck out."""
        return self.mark == "-" or bool(re.match(r"~~|[^:]*: *~~[^~]*~~$", self.label))


def may_have_triggers(note: Note) -> bool:
    text = note.view.lower()  # which is far quicker than a pattern that ignores case
    lines = (line for line in text.split("\n") if "trigger" in line) if "trigger" in text else ()
    return any(re.fullmatch(_LIKE_THE_HEADING, line.rstrip()) for line in lines)


def trigger_lines(note: Note) -> list[TriggerLine]:
    items: list[tuple[int, list[str]]] = []
    for number, line in _under_the_heading(note):
        # Prettier may wrap an item at 80 columns. An indented line under a short one is a remark.
        runs_on = items and re.match(r"[> ]*  (?![-*+] |\d+[.)] )((?:\[\[.*?\]\]|\S)+)", line)
        if runs_on and len(items[-1][1][-1]) + len(runs_on[1]) >= 80:
            items[-1][1].append(line)
        else:
            items.append((number, [line]))
    whole = (
        (n, first, " ".join([first, *(x.lstrip("> ") for x in rest)]))
        for n, (first, *rest) in items
    )
    lines = (_read(number, text)._replace(shown=first) for number, first, text in whole)
    return [line for line in lines if line.label]


def stray_headings(note: Note) -> Iterator[int]:
    """The number of each line that keeps what are plainly triggers from being under the heading."""
    stray, level = 0, 0  # the level of our heading, while within it
    for number, line in _outside_the_dashboard(note):
        heading = re.fullmatch(_HEADING, line)
        if heading and _is_ours(heading[2]):
            stray, level = 0, len(heading[1])
        elif heading:
            level *= len(heading[1]) > level
            # The log is begun below the triggers, so a line added to the note's end lands in it.
            is_log = heading_key(heading[2]) == heading_key(LOG)
            stray = number * bool(level or is_log or re.fullmatch(_LIKE_THE_HEADING, line))
        elif not level and re.fullmatch(_LIKE_THE_HEADING, line):
            stray = number
        elif stray and (box := _read(number, line)).mark and box.opens_as_one and ":" in box.label:
            yield stray
            stray = 0


def add_triggers(note: Note, lines: Sequence[str]) -> Note:
    """Below the last list of triggers. A new section goes above the log, which so stays last."""
    added, known = "\n".join(lines), list(_under_the_heading(note, with_heading=True))
    if known:
        boxes = [number for number, line in known if _read(number, line).mark]
        end = _end_of_block(note, boxes[-1] if boxes else known[0][0])
        return note.spliced((end, end, f"\n{added}"))
    if log := coarse_section(note, LOG):
        return note.spliced((log[0].start, log[0].start, f"## {TRIGGERS}\n{added}\n\n"))
    return add_lines(note, TRIGGERS, lines)


def as_label(effect: str) -> str:
    """With nothing that would be read back as a stamp, or as no part of the line."""
    effect = re.sub(r"(?<!\\)\(fired on", r"\\(fired on", effect)
    return effect + "." * (_tail_at(effect) < len(effect))


def was_ticked_by_hand(old: str, new: str) -> bool:
    """Whether a change of one line is the stamping of a trigger that the GM ticked."""
    before, after = (_read(0, blank_comments(line)) for line in (old, new))
    return before.ticked and bool(after.fired_on) and not before.fired_on


def with_mark(line: str, mark: str, shown: str = "") -> str:
    item = re.fullmatch(_ITEM, shown or blank_comments(line))
    assert item and item[2] is not None
    return line[: item.start(2)] + mark + line[item.end(2) :]


def stamped(line: str, date: str, shown: str) -> str:
    """The stamp goes before any comment, which might run on and hide it."""
    line = line if _read(0, shown).ticked else with_mark(line, "x", shown)
    end = _tail_at(shown)
    return f"{line[:end]} (fired on {date}){line[end:]}"


def _read(number: int, line: str) -> TriggerLine:
    item = re.fullmatch(_ITEM, line) if not line.lstrip().startswith("**") else None
    mark, text = (item[2], item[3]) if item else (None, line.strip())
    fired = re.search(_FIRED, text)
    label = text[: fired.start() if fired else _tail_at(text)].strip()
    return TriggerLine(number, mark, label, fired[1] if fired else "", line)


def _end_of_block(note: Note, number: int) -> int:
    """Past all that hangs from that line: remarks, the rest of a callout, a comment."""
    at = note.line_end(sum(len(line) + 1 for line in note.view.split("\n")[: number - 1]))
    around = (each for each in coarse_outline(note) if each.start <= at <= each.end)
    blocks = (block for coarse in around for block in blocks_in(note, coarse))
    return next((block.end for block in blocks if block.end >= at), at)


def _tail_at(text: str) -> int:
    start = max(len(text) - 200, 0)  # keeps the search quick in a very long line
    tail = re.compile(_TAIL).search(text, start)
    return tail.start() if tail else len(text)


def _is_ours(heading: str) -> bool:
    return heading_key(heading) in (heading_key(TRIGGERS), heading_key(TRIGGERS)[:-1])


def _under_the_heading(note: Note, with_heading: bool = False) -> Iterator[tuple[int, str]]:
    inside = False
    for number, line in _outside_the_dashboard(note):
        if heading := re.fullmatch(_HEADING, line):
            inside = _is_ours(heading[2])
            if inside and with_heading:
                yield number, line
        elif inside:
            yield number, line


def _outside_the_dashboard(note: Note) -> Iterator[tuple[int, str]]:
    """The dashboard ends a section, as a heading does."""
    markers = [note.line_at(found.start()) for found in re.finditer(_DASHBOARD, note.view)]
    for number, line in visible_lines(note) if may_have_triggers(note) else ():
        yield number, "# Dashboard" if markers and markers[0] <= number <= markers[-1] else line
