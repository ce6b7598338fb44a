"""Tables as people type them, which is looser than Markdown allows.

Blank lines, a missing row of dashes and a bare | inside a link would each cut a table short
in markdown-it, and drop rows in silence. So it only tells us which lines are code.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key, visible_lines
from vaultfate.ground.problems import Problem, did_you_mean, quoted

Columns: TypeAlias = Mapping[str, tuple[str, ...]]
"""By our name for each column, the ways in which it may be headed, the best first."""

_OWN = "|"  # goes before the heading of a column that is not one of ours
_CELL = re.compile(r"((?:\[\[[^\[\]]*\]\]|`dice[^`]{0,300}`|\\.|[^|])*+)(?:\||$)")
_DASHES = re.compile(r"[\s|:]*[-–—][\s|:–—-]*")


class TableRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by our name for the column; a missing one is ""
    extra: str = ""  # text beyond the last column, which means a stray |

    @property
    def own(self) -> dict[str, str]:
        """The cells of the GM's own columns, by heading."""
        return {key[1:]: cell for key, cell in self.cells.items() if key.startswith(_OWN)}


class Table(NamedTuple):
    rows: list[TableRow]
    stray_line: int | None  # where a table starts that lacks the columns we need
    problems: list[Problem]  # headings that would lose a column, or a second table


def read_table(note: Note, columns: Columns, *needed: str) -> Table:
    """Rows of every table that has the needed columns."""
    lines = {number: line.lstrip("> \t\xa0") for number, line in visible_lines(note)}
    rows: list[TableRow] = []
    problems: list[Problem] = []
    header: list[str] = []
    stray_line, interrupted = None, False
    for number, line in lines.items():
        cells = split_row(line) if "|" in line else []
        if not line.startswith("|") and len(cells) < 2:
            interrupted = interrupted or bool(line)
            continue
        if _DASHES.fullmatch(line) or not any(cells):
            continue
        names = _names(cells, columns)
        set_apart = interrupted or not header or not lines.get(number - 1)
        if set(needed) <= set(names):
            header = [name or _OWN + cell for name, cell in zip(names, cells, strict=True)]
            interrupted = False
            problems += (Problem(note.path, number, *lost) for lost in _lost(cells, names, columns))
        elif set_apart and is_dashes(lines.get(number + 1, "")):
            header, stray_line = [], stray_line or number
            if rows and (missing := set(needed) - set(names)) != set(needed):
                message = f"this table is not read, as it has no {min(missing).title()} column."
                problems.append(Problem(note.path, number, message, blocking=False))
        elif header and (line.startswith("|") or not interrupted):
            named = dict.fromkeys(columns, "") | dict(zip(header, cells, strict=False))
            rows.append(TableRow(number, named, " ".join(cells[len(header) :]).strip()))
            interrupted = False
        elif not header and line.startswith("|"):
            stray_line = stray_line or number
    return Table(rows, stray_line, problems)


def unformatted(text: str) -> str:
    """Without the bold, italics or backticks around it."""
    return text.strip().strip("*_`").strip()


def split_row(line: str) -> list[str]:
    cells = [cell.strip().replace("\\|", "|") for cell in _CELL.findall(line.removeprefix("|"))]
    return cells[:-1]  # the pattern always ends on an empty match


def is_dashes(line: str) -> bool:
    return "|" in line and bool(_DASHES.fullmatch(line))


def _heading(cell: str) -> str:
    return heading_key(re.sub(r"\([^()]*\)", "", cell))


def _names(cells: list[str], columns: Columns) -> list[str]:
    """Our name for each column. With both Do and Effect, the second is the GM's own."""
    headings = [_heading(cell) for cell in cells]
    best = {
        next((spelling for spelling in spellings if spelling in headings), None): name
        for name, spellings in columns.items()
    }
    return [best.get(heading, "") for heading in headings]


def _lost(cells: list[str], names: list[str], columns: Columns) -> Iterator[tuple[str, bool]]:
    """Each message, and whether it blocks: a near miss may be a column of the GM's own."""
    absent = [name.title() for name in columns if name not in names]
    for index, (cell, name) in enumerate(zip(cells, names, strict=True)):
        if name and name in names[:index]:
            yield f"two columns are headed {quoted(cell)}. Rename one, or make two tables.", True
        elif not name and (hint := did_you_mean(_heading(cell), absent, 0.75)):
            yield f"the column {quoted(cell)} is not read.{hint}", False
