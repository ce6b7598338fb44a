"""Finding the tables and lists in a note, and the one that a link means."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from vaultfate.notes.links import as_words
from vaultfate.notes.note import Note
from vaultfate.notes.outline import heading_key, visible_lines
from vaultfate.notes.problems import did_you_mean
from vaultfate.notes.tables import is_dashes, split_row
from vaultfate.reading.fields import BadValue

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(\s*)(?:[-*+•]|\d{1,9}[.)])(?:\s+(?:\[.\]\s)?(.*))?")
_RULE = re.compile(r"\s*([-*_])(?: ?\1){2,}")
_BLOCK_ID = re.compile(r"(?<![^\s|])\^([\w-]+)$")
_QUOTE = re.compile(r"^(?:\s*>)+ ?")


class Heading(NamedTuple):
    level: int
    text: str


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(eq=False)
class Listing:
    """A table, whose first row is its header, or a list, with a cell for each line of an item."""

    is_table: bool
    line: int
    under: tuple[Heading, ...]
    lead_in: str  # the line of text above it, which may name its dice
    rows: list[Row] = field(default_factory=list)
    block_ids: list[str] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        """What follows the note's name in a link to it."""
        if self.block_ids:
            return f"#^{self.block_ids[-1]}"
        return (
            "#" + " ".join(re.sub(r"[\[\]|#^\\]", " ", self.under[-1].text).split())
            if self.under
            else ""
        )


@lru_cache(maxsize=64)
def listings(note: Note) -> list[Listing]:
    """Lenient as `read_table` is: a blank line or a missing row of dashes cuts nothing short."""
    finder = _Finder()
    lines = [(number, _QUOTE.sub("", line)) for number, line in visible_lines(note)]
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        finder.read(number, line.expandtabs(4), below)
    return finder.found


class _Finder:
    def __init__(self) -> None:
        self.found: list[Listing] = []
        self.open: Listing | None = None
        self.under: tuple[Heading, ...] = ()
        self.lead_in = ""
        self.indent = 0  # of the open list's own items
        self.after_blank = False

    def read(self, number: int, line: str, below: str) -> None:
        block_id = _BLOCK_ID.search(line)
        text = line[: block_id.start()].rstrip() if block_id else line
        if text.strip():
            self._read_text(number, text, below)
        if block_id and self.open:
            self.open.block_ids.append(block_id[1])
            if not text.strip():
                self.open = None
        self.after_blank = not line.strip()

    def _read_text(self, number: int, line: str, below: str) -> None:
        in_table = bool(self.open and self.open.is_table)
        in_list = self.open if not in_table else None
        if is_dashes(line):
            return
        if is_dashes(below) and "|" in line and (self.after_blank or not in_table):
            self._start(number, is_table=True).rows.append(Row(number, split_row(line.strip())))
        elif line.lstrip().startswith("|") or (
            in_table and not self.after_blank and len(split_row(line)) > 1
        ):
            table = self.open if self.open and in_table else self._start(number, is_table=True)
            table.rows.append(Row(number, split_row(line.strip())))
        elif heading := _HEADING.fullmatch(line):
            level, self.lead_in = len(heading[1]), as_words(heading[2]).strip("# ")
            above = (outer for outer in self.under if outer.level < level)
            self.under, self.open = (*above, Heading(level, self.lead_in)), None
        elif _RULE.fullmatch(line):
            self.open = None
        elif item := _ITEM.fullmatch(line):
            self._read_item(number, len(item[1]), item[2] or "", in_list)
        elif in_list and (line.startswith("  ") or not self.after_blank) and not _is_label(line):
            in_list.rows[-1].cells.append(line.strip())
        else:
            self.open, self.lead_in = None, line

    def _read_item(self, number: int, indent: int, text: str, in_list: Listing | None) -> None:
        if in_list and indent >= self.indent + 2:
            in_list.rows[-1].cells.append(f"({text})" if text else "")
        else:
            self.indent = indent
            (in_list or self._start(number, is_table=False)).rows.append(Row(number, [text]))

    def _start(self, number: int, *, is_table: bool) -> Listing:
        self.open = Listing(is_table, number, self.under, self.lead_in)
        self.found.append(self.open)
        return self.open


def _is_label(line: str) -> bool:
    """A bold line or a callout's title, right under one list, is the title of the next."""
    return bool(re.fullmatch(r"\*\*[^*]+\*\*:?|\[!.*", line))


def anchored(note: Note, anchor: str) -> list[Listing]:
    """Those that `#^block`, `#Heading`, `#Outer#Inner` or no anchor at all may mean."""
    found = listings(note)
    if "^" in anchor:
        wanted = anchor.rpartition("^")[2].strip()
        fits = [one for one in found if wanted.casefold() in map(str.casefold, one.block_ids)]
        if not fits:
            hint = did_you_mean(f"^{wanted}", (f"^{id}" for one in found for id in one.block_ids))
            fix = hint or " Put that on a line of its own below the table."
            raise BadValue(f"finds no table or list marked ^{wanted} in {note.path}.{fix}")
        return fits
    headings = [heading for heading in anchor.split("#") if heading.strip()]
    keys = [heading_key(heading) or heading.strip() for heading in headings]
    fits = [one for one in found if set(keys) <= set(_keys(one))]
    if not fits and headings:
        hint = did_you_mean(headings[-1], (h.text for one in found for h in one.under))
        raise BadValue(f"finds no table or list under that heading in {note.path}.{hint}")
    if not fits:
        raise BadValue(f"finds no table or list in {note.path}. Add one, or link to another note.")
    return [one for one in fits if keys and _keys(one)[-1] == keys[-1]] or fits


def _keys(listing: Listing) -> list[str]:
    return [heading_key(heading.text) or heading.text for heading in listing.under]
