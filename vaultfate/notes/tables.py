"""Tables as people type them, which is looser than Markdown allows.

Blank lines, a missing row of dashes and a bare | inside a link would each cut a table short
in markdown-it, and drop rows in silence. So it only tells us which lines are code.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from vaultfate.notes.note import Note
from vaultfate.notes.outline import heading_key, visible_lines

_CELL = re.compile(r"((?:\[\[[^\[\]]*\]\]|\\.|[^|])*+)(?:\||$)")
_DASHES = re.compile(r"[\s|:]*[-–—][\s|:–—-]*")


class TableRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by our name for the column; a missing one is ""
    extra: str = ""  # text beyond the last column, which means a stray |


class Table(NamedTuple):
    rows: list[TableRow]
    stray_line: int | None  # where a table starts that lacks the columns we need


def read_table(note: Note, columns: Mapping[str, tuple[str, ...]], *needed: str) -> Table:
    """Rows of every table that has the needed columns. `columns` lists each one's spellings."""
    known = {spelling: name for name, spellings in columns.items() for spelling in spellings}
    lines = [(number, line.lstrip("> \t")) for number, line in visible_lines(note)]
    lines = [(number, line) for number, line in lines if line]
    rows: list[TableRow] = []
    header: list[str] = []
    stray_line, interrupted = None, False
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        cells = _cells(line) if "|" in line else []
        if not line.startswith("|") and len(cells) < 2:
            interrupted = True
            continue
        names = [known.get(heading_key(re.sub(r"\(.*?\)", "", cell)), "") for cell in cells]
        if set(needed) <= set(names):
            header, interrupted = names, False
        elif _DASHES.fullmatch(line) or not any(cells):
            continue
        elif "|" in following and _DASHES.fullmatch(following) and (interrupted or not header):
            header, stray_line = [], stray_line or number
        elif header and (line.startswith("|") or not interrupted):
            named = dict.fromkeys(columns, "") | dict(zip(header, cells, strict=False))
            rows.append(TableRow(number, named, " ".join(cells[len(header) :]).strip()))
        elif not header and line.startswith("|"):
            stray_line = stray_line or number
    return Table(rows, stray_line)


def unformatted(text: str) -> str:
    """Without the bold, italics or backticks around it."""
    return text.strip().strip("*_`").strip()


def _cells(line: str) -> list[str]:
    cells = [cell.strip().replace("\\|", "|") for cell in _CELL.findall(line.removeprefix("|"))]
    return cells[:-1]  # the pattern always ends on an empty match
