"""Table cells as typed values."""

from collections.abc import Callable
from typing import TypeVar

from vaultfate.ground.markdown.tables import Columns, TableRow, read_table
from vaultfate.ground.problems import quoted
from vaultfate.vault.fields import UNREADABLE_VALUE, Fields, complaint

MAX_ROWS = 2000
_T = TypeVar("_T")


def read_rows(
    fields: Fields, columns: Columns, *needed: str, optional: bool = False
) -> list[TableRow]:
    rows, stray_line, problems = read_table(fields.note, columns, *needed)
    for problem in problems:
        fields.fail_at(problem.line, problem.message, blocking=problem.blocking)
    names = " and ".join(name.capitalize() for name in needed)
    if len(rows) > MAX_ROWS:
        fields.fail_at(rows[MAX_ROWS].line, f"the table is past the limit of {MAX_ROWS:,} rows.")
        return []
    if not rows and stray_line:
        fields.fail_at(stray_line, f"this table needs columns headed {names}. Check its first row.")
    elif not rows and not optional:
        line = fields.note.line_at(fields.note.body_start)
        fields.fail_at(
            line, f"a table is missing. Add one with the columns {names}, and some rows."
        )
    for row in rows:
        if row.extra:
            message = f"{quoted(row.extra)} is beyond the last column. Write a | in a cell as \\|."
            fields.fail_at(row.line, message)
    return rows


def read_cell(fields: Fields, row: TableRow, column: str, parse: Callable[[str], _T]) -> _T | None:
    try:
        return parse(row.cells[column])
    except UNREADABLE_VALUE as error:
        fields.fail_at(row.line, complaint(column.capitalize(), row.cells[column], error))
        return None


def is_blank(cell: str) -> bool:
    return not cell.strip("-–— ")
