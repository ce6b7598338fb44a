"""Finding the tables and lists in a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import coarse_outline, visible_lines
from vaultfate.ground.markdown.tables import is_dashes, split_row

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_TOTALS = r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+)?"
NUMBER = (  # 1. and 1), d1., 1-3: and **1**
    rf"(?:\*\*|__)?(?:[dDwW]?{_TOTALS}[.)]|{_TOTALS}(?::|(?=\*\*|__)))(?:\*\*|__)?[.:]?|\d{{4,9}}[.)]"
)
_ITEM = re.compile(rf"(\s*)(?:[-*+•]|({NUMBER}))(?:\s+(?:\[.\]\s|(?(2)[-–—]\s|(?!)))?(.*))?")
_RULE = re.compile(r"\s*([-*_])(?: ?\1){2,}")
_BLOCK_ID = re.compile(r"(?<![^\s|])\^([\w-]+)$")
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*([^`]*)")
_HOLDS_MARKDOWN = re.compile(r"ad-[\w-]+|col(?:-md)?")  # the Admonition and Columns plugins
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
    above: tuple[str, ...]  # the last two lines of text, which may name it or its dice
    rows: list[Row] = field(default_factory=list)
    block_ids: list[str] = field(default_factory=list)
    numbers: dict[int, str] = field(default_factory=dict)  # of a list's items, by line


def listings(note: Note) -> list[Listing]:
    """Lenient as `read_table` is: a blank line or a missing row of dashes cuts nothing short."""
    return _read(note).found


def subheadings(note: Note) -> list[Listing]:
    """For each heading that has any, a list of links to them: scenes too long for a table."""
    return _read(note).subheadings


def as_anchor(name: str) -> str:
    return "#" + " ".join(re.sub(r"[\[\]|#^\\:]", " ", name).split())


@lru_cache(maxsize=64)
def _read(note: Note) -> "_Finder":
    finder = _Finder()
    shown = dict(visible_lines(note)) | dict(boxed_lines(note))
    lines = [(number, _QUOTE.sub("", line)) for number, line in shown.items()]
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        finder.read(number, line.expandtabs(4), below)
    return finder


def boxed_lines(note: Note) -> Iterator[tuple[int, str]]:
    """Those of code blocks that a plugin shows as Markdown, in a box or a column."""
    for block in coarse_outline(note):
        if block.kind != "code":
            continue
        in_box = in_code = False
        for number, line in enumerate(block.text.split("\n"), note.line_at(block.start)):
            fence = _FENCE.fullmatch(line := line.rstrip())
            if fence and _HOLDS_MARKDOWN.fullmatch(fence[1]):
                in_box = True
                yield number, "---"
            elif not in_box:
                break
            elif fence:
                in_code = bool(fence[1])
            elif not in_code and not re.match(r"(?:collapse|icon|color): ", line):
                yield number, line.removeprefix("title: ")


class _Finder:
    def __init__(self) -> None:
        self.found: list[Listing] = []
        self.subheadings: list[Listing] = []
        self.below: dict[int, Listing] = {}  # of those, the latest at each depth
        self.open: Listing | None = None
        self.under: tuple[Heading, ...] = ()
        self.above: tuple[str, ...] = ()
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
            self._read_heading(number, Heading(len(heading[1]), as_words(heading[2]).strip("# ")))
        elif _RULE.fullmatch(line):
            self.open = None
        elif (item := _ITEM.fullmatch(line)) and not _is_label(line):
            self._read_item(number, item, in_list)
        elif in_list and (line.startswith("  ") or not self.after_blank) and not _is_label(line):
            in_list.rows[-1].cells.append(line.strip())
        else:
            self.open, self.above = None, (*self.above[-1:], line[:200])

    def _read_heading(self, number: int, heading: Heading) -> None:
        outer = tuple(other for other in self.under if other.level < heading.level)
        if outer and (name := as_anchor(heading.text)[1:]):
            if len(outer) not in self.below:
                self.below[len(outer)] = Listing(False, number, outer, ())
                self.subheadings.append(self.below[len(outer)])
            self.below[len(outer)].rows.append(Row(number, [f"[[#{name}|{name}]]"]))
        self.below.pop(len(outer) + 1, None)
        self.under, self.open, self.above = (*outer, heading), None, (heading.text,)

    def _read_item(self, number: int, item: re.Match[str], in_list: Listing | None) -> None:
        indent, mark = len(item[1]), item[2] or ""
        text = "**" * (mark.count("**") % 2) + (item[3] or "")  # bold that runs on opens again
        if in_list and indent >= self.indent + 2:
            in_list.rows[-1].cells.append(f"({text})" if text else "")
        else:
            self.indent, listing = indent, in_list or self._start(number, is_table=False)
            listing.rows.append(Row(number, [text]))
            listing.numbers[number] = mark.strip("*_dDwW.):")

    def _start(self, number: int, *, is_table: bool) -> Listing:
        self.open, self.above = Listing(is_table, number, self.under, self.above), ()
        self.found.append(self.open)
        return self.open


def _is_label(line: str) -> bool:
    """A bold line or a callout's title, right under one list, is the title of the next."""
    return bool(re.fullmatch(r"\*\*[^*]+\*\*:?|\[!.*", line))
