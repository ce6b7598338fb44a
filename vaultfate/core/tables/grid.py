"""A table as it was laid out, put into one shape: a header, and a row for each result."""

import re
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from vaultfate.core.tables.listings import Listing, Row
from vaultfate.core.tables.roll_column import (
    digit_die,
    holds_totals,
    is_roll_column,
    names_a_roll,
    names_dice,
    share_out_dice,
)
from vaultfate.core.tables.words import plain
from vaultfate.ground.dice.ranges import read_ranges, with_signs
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.vocabulary import SHIPPED, Vocabulary
from vaultfate.vault.cells import is_blank

_MAX_COLUMNS = 20  # that are searched for totals
_LEADING_TOTALS = re.compile(
    r"[*_(]*(\d{1,3}(?: ?[-‐‑‒–—−] ?\d{1,3})?)[.:)]*(?:\*\*|[*_])?[.:)]*\s+(?:[-–—=:→]\s+)?(.*)"
)


class Grid(NamedTuple):
    header: Row
    rows: list[Row]
    numbered: bool  # its first column holds totals


def grid_of(listing: Listing, rolled_by: str = "", words: Vocabulary = SHIPPED) -> Grid:
    """`rolled_by` is a heading, to choose among several columns of totals."""
    rows = [row for row in listing.rows if any(row.cells)]
    if not listing.is_table:
        return _from_list(listing, [Row(line, [" ".join(cells)]) for line, cells in rows])
    if words is not SHIPPED:
        rows = [Row(line, [with_signs(cell, words) for cell in cells]) for line, cells in rows]
    first, *rows = _upright([listing.rows[0], *(row for row in rows if row.line != listing.line)])
    header, rows = _header_and_rows(first, rows, words)
    rows = [row for row in rows if row.cells != header.cells]  # repeated after a page's end
    if not _roll_columns(header, rows, words):
        return _by_chance(header, rows)
    header, rows = _as_digits(*_unfolded(header, rows))
    columns = _roll_columns(header, rows, words) or [0]
    wanted = (n for n in columns if heading_key(header.cells[n]) == heading_key(rolled_by) != "")
    header, *rows = _led_by(next(wanted, columns[0]), columns, [header, *rows])
    return Grid(header, _joined([r for r in rows if r.cells[0] or not columns[1:]]), numbered=True)


def _from_list(listing: Listing, items: list[Row]) -> Grid:
    marked = [Row(line, [listing.numbers.get(line, ""), *cells]) for line, cells in items]
    totalled = [Row(line, _total_and_words(cells[0])) for line, cells in items]
    if any(total and not total.isdigit() for total in _column(marked, 0)):
        return Grid(Row(listing.line, ["", ""]), _joined(marked), numbered=True)
    if all(_column(totalled, 0)) and share_out_dice(_column(totalled, 0)):
        return Grid(Row(listing.line, ["", ""]), totalled, numbered=True)
    return Grid(Row(listing.line, [""]), items, numbered=False)


def _upright(rows: list[Row]) -> list[Row]:
    """A table may lie on its side, with its totals along a row."""
    for line, cells in rows[:2]:
        if cells[2:] and names_dice(cells[0]) and share_out_dice(cells[1:], any_dice=True):
            columns = zip_longest(*(row.cells for row in rows), fillvalue="")
            return [Row(line, list(column)) for column in columns]
    return rows


def _roll_columns(header: Row, rows: list[Row], words: Vocabulary) -> list[int]:
    """Those that hold totals. There may be several, such as Day Roll and Night Roll."""
    found: list[int] = []
    for index, heading in enumerate(header.cells[:_MAX_COLUMNS] if header.cells[1:] else ()):
        cells = [cell for cell in _column(rows, index) if not is_blank(cell)]
        if not index:
            found += [0] * is_roll_column(heading, _column(rows, 0), words)
        elif found[:1] == [0]:
            found += [index] * (names_a_roll(heading, words) and share_out_dice(cells))
        elif holds_totals(heading, cells, words):
            found.append(index)
    return found[: len(header.cells) - 1]


def _led_by(first: int, dropped: list[int], rows: list[Row]) -> list[Row]:
    return [
        Row(
            line,
            ["".join(cells[first : first + 1])]
            + [c for n, c in enumerate(cells) if n not in dropped],
        )
        for line, cells in rows
    ]


def _by_chance(header: Row, rows: list[Row]) -> Grid:
    """A column of percentages that add up to 100 is a d100."""
    for index in range(min(len(header.cells), _MAX_COLUMNS) if header.cells[1:] else 0):
        typed = [re.fullmatch(r"(\d{1,3}) ?%", plain(cell)) for cell in _column(rows, index)]
        ends = [0, *accumulate(int(share[1]) for share in typed if share)]
        if ends[-1] == 100 and len(set(ends)) == len(rows) + 1:
            header, *rows = _led_by(index, [index], [header, *rows])
            totals = ["d100", *(f"{low + 1}-{high}" for low, high in pairwise(ends))]
            for row, total in zip([header, *rows], totals, strict=True):
                row.cells[0] = total
            return Grid(header, rows, numbered=True)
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


def _header_and_rows(first: Row, rows: list[Row], words: Vocabulary) -> tuple[Row, list[Row]]:
    """The true header may be below a title, or missing."""
    if not first.cells:
        first = Row(first.line, [""])
    titled = sum(map(bool, first.cells)) < 2
    for index, row in enumerate(rows[:3] if titled else ()):
        if all(row.cells[:2]) and _roll_columns(row, rows[index + 1 :], words):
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
