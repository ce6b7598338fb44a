"""Reading the random table that a link means, with every table that its cells lead to."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from vaultfate.core.tables import Draw, Part, RandomTable, Result, Table
from vaultfate.core.tables.anchors import listing_at
from vaultfate.core.tables.grid import Grid, every_cell, grid_of
from vaultfate.core.tables.listings import Listing, Row
from vaultfate.core.tables.roll_column import even_roll, read_roll_column
from vaultfate.core.tables.words import Roller, cell_parts, plain
from vaultfate.ground.markdown.links import LINK, Link, link_from
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.problems import Unreadable, did_you_mean, quoted
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.cells import is_blank
from vaultfate.vault.fields import BadValue, complaint
from vaultfate.vault.sorter import has_git_markers
from vaultfate.vault.vocabulary import vocabulary_of

MAX_ROWS = 10_000
MAX_CELL = 10_000
MAX_TABLES = 1000
_ANY_CELL = "xy"  # as Dice Roller has it
_TYPED = re.compile(
    rf"`?(?:dice: ?)?(?:1d?)?(?P<link>{LINK.pattern})(?:\\?\|(?P<column>[^`]*))?`?\.?"
)


class _Wanted(NamedTuple):
    path: str
    anchor: str
    listing: Listing
    column: str  # the heading of the only column to give, if any


def read_random_table(typed: str, source: str, notes: WorldNotes) -> RandomTable:
    """`typed` is a link in the note at `source`, such as [[Roads#^night]], or just what is in one.

    Raises BadValue. A fault in a table is also recorded on that table's own note and line.
    """
    found = _TYPED.fullmatch(typed.strip())
    if not found and (LINK.search(typed) or not LINK.fullmatch(f"[[{typed.strip()}]]")):
        raise BadValue("must be one link to a table, such as [[Roads#^night]].")
    link, column = (found["link"], found["column"] or "") if found else (f"[[{typed}]]", "")
    reader = _Reader(notes)
    wanted = reader.find(link, column.strip(), source)
    read: dict[_Wanted, RandomTable] = notes.shared.setdefault(RandomTable, {})
    if wanted not in read:
        read[wanted] = reader.read(wanted)
    return read[wanted]


class _Reader:
    def __init__(self, notes: WorldNotes) -> None:
        self.notes = notes
        self.names = notes.catalog.draft.source.names
        self.words = vocabulary_of(notes.catalog.draft.source)
        self.queue: list[_Wanted] = []
        self.indexes: dict[_Wanted, int] = {}
        self.faulty: list[str] = []

    def find(self, link: str, column: str, source: str) -> _Wanted:
        target, anchor = _split(link)
        paths = self.names.resolve(Link(target), source) if target else [source]
        if not paths:
            raise BadValue("links to no note. Check the name.")
        try:
            note = self.notes.fields(paths[0]).note
        except Unreadable as error:
            raise BadValue(f"needs {error.problem}") from None
        if has_git_markers(note):
            raise BadValue(f"needs {note.path}, where git left conflict markers. Keep one side.")
        listing = listing_at(note, anchor)
        headings = (
            list(map(plain, grid_of(listing, column, self.words).header.cells)) if column else []
        )
        if column and heading_key(column) not in map(heading_key, [*headings, _ANY_CELL]):
            hint = did_you_mean(column, headings)
            raise BadValue(f"asks for a column, {quoted(column)}, that the table lacks.{hint}")
        return _Wanted(note.path, anchor, listing, column)

    def read(self, first: _Wanted) -> RandomTable:
        self._index(first)
        tables = [self._table(wanted) for wanted in self.queue]  # the queue grows meanwhile
        sound = tuple(table for table in tables if table)
        for index in () if self.faulty else _endless(sound)[-1:]:
            message = "every row of this table rolls again, for ever. Give it a row of words."
            self._fail(self.queue[index].path, self.queue[index].listing.line, message)
        if self.faulty:
            raise BadValue(f"needs a table in {self.faulty[0]}, which has a problem. Mend that.")
        name = first.anchor.rpartition("#")[2].lstrip("^")
        return RandomTable(
            first.path, self._link(first.path, first.anchor), name, first.column, sound
        )

    def _index(self, wanted: _Wanted) -> int:
        if wanted not in self.indexes:
            if len(self.queue) == MAX_TABLES:
                raise BadValue(f"takes tables rolling tables past the limit of {MAX_TABLES:,}.")
            self.indexes[wanted] = len(self.queue)
            self.queue.append(wanted)
        return self.indexes[wanted]

    def _table(self, wanted: _Wanted) -> Table | None:
        path, _, listing, column = wanted
        if len(listing.rows) > MAX_ROWS + listing.is_table:
            self._fail(path, listing.line, f"the table is past the limit of {MAX_ROWS:,} rows.")
            return None
        grid = grid_of(listing, column, self.words)
        if column == _ANY_CELL:
            grid, column = every_cell(grid), ""
        elif grid.numbered and heading_key(column) == heading_key(plain(grid.header.cells[0])):
            column = ""  # it chose the dice, and not the words
        elif column and not grid.numbered:
            grid = grid._replace(rows=[row for row in grid.rows if _cells(grid, row, column)])
        if all(is_blank(cell) for row in grid.rows for cell in row.cells[grid.numbered :]):
            self._fail(path, listing.line, "this table has no rows to roll. Add some.")
            return None
        for index, heading in enumerate(grid.header.cells if not grid.numbered else ()):
            cells = ["".join(row.cells[index : index + 1]) for row in grid.rows]
            if self.words.means(heading, "odds") and all(cell[:1].isdigit() for cell in cells):
                message = f"each row is as likely, whatever its {quoted(heading)}. For odds, "
                message += "give each a range on a die, or percentages that add up to 100."
                if all(re.fullmatch(r"\d+\D{1,6}\d+", cell) for cell in cells):  # as "1 in 20"
                    self._fail(path, listing.line, message)
                    return None
                self.notes.fields(path).fail_at(listing.line, message, blocking=False)
        read = (
            read_roll_column(
                self.notes.fields(path), grid.header, grid.rows, " ".join(listing.above[::-1])
            )
            if grid.numbered
            else (even_roll(1, len(grid.rows)), list(enumerate(grid.rows, 1)))
        )
        if read is None:
            self.faulty.append(path)
            return None
        parts = {id(row): self._parts(path, row, _cells(grid, row, column)) for row in grid.rows}
        return Table(read[0], tuple(Result(up_to, parts[id(row)]) for up_to, row in read[1]))

    def _parts(self, path: str, row: Row, cells: list[tuple[str, str]]) -> tuple[Part, ...]:
        def warn(message: str) -> None:
            self.notes.fields(path).fail_at(row.line, message, blocking=False)

        if any(len(cell) > MAX_CELL for cell in row.cells):
            self._fail(path, row.line, f"a cell is past the limit of {MAX_CELL:,} characters.")
            return ()
        parts: list[Part] = []
        for index, (heading, cell) in enumerate(cells):
            parts.append(("", " (", "; ")[min(index, 2)] + f"{heading}: " * bool(heading))
            for part in cell_parts(cell, lambda link: self._relink(link, path), warn):
                parts.append(self._draw(part, path, row.line) if isinstance(part, Roller) else part)
        return tuple(filter(None, [*parts, ")" * (len(cells) > 1)]))

    def _draw(self, roller: Roller, path: str, line: int) -> Part:
        try:
            wanted = self.find(roller.link, roller.column, path)
            return Draw(self._index(wanted), roller.times, self._link(wanted.path, wanted.anchor))
        except BadValue as error:
            if not roller.otherwise:
                self._fail(path, line, complaint("dice", roller.link, error))
            return roller.otherwise

    def _link(self, path: str, anchor: str, words: str = "") -> str:
        link = self.names.link(path, words)
        if wiki := re.fullmatch(r"(\[\[[^|]*)(.*\]\])", link):
            return f"{wiki[1]}{anchor}{wiki[2]}"
        return f"{link[:-1]}{quote(anchor, safe='#^')})"

    def _relink(self, link: re.Match[str], source: str) -> str:
        """A relative link would break in another note, and an embed would fill it."""
        target, anchor = _split(link[0])
        if link["wiki"] and target and not target.startswith("."):
            return link[0].removeprefix("!")
        paths = self.names.resolve(Link(target), source) if target else [source]
        words = plain(link_from(link).alias or Link(target).name or anchor)
        if paths:
            return self._link(paths[0], anchor, words)
        return link[0].removeprefix("!") if "://" in link[0] else words

    def _fail(self, path: str, line: int, message: str) -> None:
        self.notes.fields(path).fail_at(line, message)
        self.faulty.append(path)


def _split(link: str) -> tuple[str, str]:
    """The note and the anchor. Dice Roller also takes [[Roads^night]]."""
    found = LINK.fullmatch(link)
    assert found
    address = found["wiki"].replace("\\|", "|").partition("|")[0] if found["wiki"] else ""
    target, *anchor = re.split(r"(?=[#^])", address or unquote(found["url"] or ""), maxsplit=1)
    return re.sub(r"(?i)\.md$", "", target.strip()), re.sub(r"^\^", "#^", "".join(anchor))


def _cells(grid: Grid, row: Row, column: str) -> list[tuple[str, str]]:
    """Each that holds anything, with its heading. The first needs none, if it is words."""
    headings = [plain(cell).rstrip(":") for cell in grid.header.cells]
    headed = list(zip(headings + [""] * len(row.cells), row.cells, strict=False))[grid.numbered :]
    if column:
        headed = [pair for pair in headed if heading_key(pair[0]) == heading_key(column)]
    if headed and (len(headed) == 1 or re.search(r"[^\W\d]", headed[0][1])):
        headed[0] = "", headed[0][1]
    return [(heading, cell) for heading, cell in headed if not is_blank(cell)]


def _endless(tables: tuple[Table, ...]) -> list[int]:
    """Those whose every row leads to another of them. "Roll twice" on one row is no circle."""
    endless = set(range(len(tables)))
    before = len(endless) + 1
    while len(endless) < before:
        before = len(endless)
        for index in sorted(endless, reverse=True):
            rows = (result.parts for result in tables[index].results)
            if not all(
                any(isinstance(p, Draw) and p.table in endless for p in row) for row in rows
            ):
                endless.remove(index)
    return sorted(endless)
