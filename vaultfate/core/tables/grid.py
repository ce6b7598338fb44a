"""A table as it was laid out, put into one shape: a header, and a row for each result."""

import re
from itertools import zip_longest
from typing import NamedTuple

from vaultfate.core.tables.listings import Listing, Row
from vaultfate.core.tables.roll_column import (
    digit_die,
    is_roll_column,
    names_a_roll,
    names_dice,
    share_out_dice,
)
from vaultfate.core.tables.words import plain
from vaultfate.ground.dice.ranges import read_ranges
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.vault.cells import is_blank

_LEADING_TOTALS = re.compile(
    r"[*_(]*(\d{1,3}(?: ?[-‐‑‒–—−] ?\d{1,3})?)[.:)]*(?:\*\*|[*_])?[.:)]*\s+(?:[-–—=:→]\s+)?(.*)"
)


class Grid(NamedTuple):
    header: Row
    rows: list[Row]
    numbered: bool  # its first column holds totals


def grid_of(listing: Listing, rolled_by: str = "") -> Grid:
    """`rolled_by` is a heading, to choose between two columns of totals."""
    rows = [row for row in listing.rows if any(row.cells)]
    if not listing.is_table:
        items = [Row(line, [" ".join(cells)]) for line, cells in rows]
        totalled = [Row(line, _total_and_words(cells[0])) for line, cells in items]
        if all(row.cells[0] for row in totalled) and share_out_dice(_column(totalled, 0)):
            return Grid(Row(listing.line, ["", ""]), totalled, numbered=True)
        return Grid(Row(listing.line, [""]), items, numbered=False)
    header, rows = _header_and_rows(listing.rows[0], [r for r in rows if r is not listing.rows[0]])
    rows = [row for row in rows if row.cells != header.cells]  # repeated after a page's end
    if len(header.cells) > 1 and is_roll_column(header.cells[0], _column(rows, 0)):
        header, rows = _by_one_roll(*_as_digits(*_unfolded(header, rows)), rolled_by)
        return Grid(header, _joined(rows), numbered=True)
    return Grid(header, rows, numbered=False)


def every_cell(grid: Grid) -> Grid:
    """As a list of its cells of words."""
    cells = ((line, cell) for line, cells in grid.rows for cell in cells[grid.numbered :])
    rows = [Row(line, [cell]) for line, cell in cells if not is_blank(cell)]
    return Grid(Row(grid.header.line, [""]), rows, numbered=False)


def _column(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells)]


def _total_and_words(item: str) -> list[str]:
    """Of an item such as `**1-3**: Wolves`. Bold that ran on into the words opens again."""
    found = _LEADING_TOTALS.fullmatch(item)
    if not found:
        return ["", item]
    return [found[1], "**" * (item[: found.start(2)].count("**") % 2) + found[2]]


def _as_digits(header: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """A first d6 that picks some rows and a second that picks among them are a d66."""
    dice = "".join(map(digit_die, header.cells[:2]))
    merged, tens = [], list[int]()
    for line, cells in rows if len(dice) == 2 < len(header.cells) else ():
        first, second, *words = *cells, "", ""
        tens = _faces(first) if first else tens
        totals = ",".join(f"{ten}{unit}" for ten in tens for unit in _faces(second))
        merged.append(Row(line, [totals, *words[:-2]]))
    firsts = _column(rows, 0)
    if not merged or not all(row.cells[0] for row in merged) or len(set(firsts)) == len(firsts):
        return header, rows
    return Row(header.line, [f"d{dice}", *header.cells[2:]]), merged


def _faces(cell: str) -> list[int]:
    ranges = read_ranges(plain(cell)) or ()
    return [face for face in range(1, 10) if any(low <= face <= high for low, high in ranges)]


def _by_one_roll(header: Row, rows: list[Row], wanted: str) -> tuple[Row, list[Row]]:
    """A table may open with two columns of totals, such as Day Roll and Night Roll."""
    names = [plain(cell) for cell in header.cells]
    second = [cell for cell in _column(rows, 1) if not is_blank(cell)]
    if not (any(names[2:]) and names_a_roll(names[1]) and share_out_dice(second)):
        return header, rows
    by = int(heading_key(wanted) == heading_key(names[1]))
    header, *rows = (
        Row(line, [cells[by], *cells[2:]]) for line, cells in (header, *rows) if cells[by:]
    )
    return header, [row for row in rows if row.cells[0]]


def _header_and_rows(first: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """The true header may be below a title, or missing."""
    if not first.cells:
        first = Row(first.line, [""])
    titled = sum(map(bool, first.cells)) < 2
    for index, row in enumerate(rows[:3] if titled else ()):
        below = [other.cells[0] for other in rows[index + 1 :]]
        if len(row.cells) > 1 and all(row.cells[:2]) and is_roll_column(row.cells[0], below):
            return row, rows[index + 1 :]
    if read_ranges(plain(first.cells[0])):
        return Row(first.line, [""] * len(first.cells)), [first, *rows]
    return first, rows


def _unfolded(header: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """Books print a long table in halves, side by side, each under the same headings."""
    names = [plain(cell).casefold() for cell in header.cells]
    width = names.index(names[0], 1) if names[0] in names[1:] else 0
    if width < 2 or not (names_dice(names[0]) or names == names[:width] * (len(names) // width)):
        return header, rows
    halves = [
        Row(line, cells[start : start + width])
        for start in range(0, len(names), width)
        for line, cells in rows
        if any(cells[start : start + width])
    ]
    totals = [half.cells[0] for half in halves if half.cells[0]]
    if len(set(totals)) < len(totals):
        return header, rows
    return Row(header.line, header.cells[:width]), halves


def _joined(rows: list[Row]) -> list[Row]:
    """A row with no total goes on from the one above. One with a dash is not on these dice."""
    groups: list[list[Row]] = []
    for row in rows:
        if groups and not row.cells[0]:
            groups[-1].append(row)
        else:
            groups.append([row])
    joined = []
    for group in groups:
        columns = zip_longest(*(row.cells for row in group), fillvalue="")
        joined.append(Row(group[0].line, [" ".join(column).strip() for column in columns]))
    return [row for row in joined if not row.cells[0] or not is_blank(row.cells[0])]
