"""Reading a list of threads from one note: under headings, or in a table."""

import re
from dataclasses import dataclass, field

from vaultfate.notes.links import as_words
from vaultfate.notes.note import Note
from vaultfate.notes.outline import heading_key, visible_lines
from vaultfate.notes.problems import Problem
from vaultfate.notes.tables import read_table, unformatted

COLUMNS = {
    "name": ("thread", "threads", "name", "title", "threadname", "plot", "plotthread"),
    "status": ("status",),
    "deadline": ("deadline", "due"),
    "description": ("description", "summary", "details", "notes"),
    "successes": ("successes", "success"),
    "failures": ("failures", "failure"),
}
_FIELDS = {spelling: name for name in [*COLUMNS][1:] for spelling in COLUMNS[name]}
_HEADING = re.compile(r" *(#{1,6}) +(.*?)[ #]*")
_THREAD = re.compile(r"(?i)[\W_]*thread(?: ?#?\d+)?[*_ ]*(?::|[-–—] )[*_ ]*(.*)")
_FIELD = re.compile(r"[\s>]*(?:[-*+] +|\d+\. +)?[*_]*(\w+)[*_ ]*::?(?:[*_]+(?=\s|$))?(.*)")


@dataclass
class Listed:
    name: str
    line: int
    announced: bool = True  # headed "Thread:", so it is one even if it has no status
    values: dict[str, tuple[int, str]] = field(default_factory=dict)  # each with its line
    prose: list[str] = field(default_factory=list)

    def typed(self, key: str) -> str:
        return unformatted(self.values.get(key, (0, ""))[1])

    @property
    def description(self) -> str:
        first = self.values.get("description", (0, ""))[1]
        return re.sub(r"\n{3,}", "\n\n", "\n".join([first, *self.prose])).strip()


def read_thread_list(note: Note) -> tuple[list[Listed], list[Problem]]:
    problems: list[Problem] = []
    rows = read_table(note, COLUMNS, "name", "status").rows
    listed = _under_headings(note, {row.line for row in rows}, problems)
    for row in rows:
        cells = row.cells | {
            "description": " | ".join(filter(None, [row.cells["description"], row.extra]))
        }
        values = {key: (row.line, re.sub(r"(?i)<br ?/?>", "\n", cells[key])) for key in COLUMNS}
        listed.append(Listed(_name(cells["name"]), row.line, values=values))
    return sorted(listed, key=lambda thread: thread.line), problems


def _under_headings(note: Note, in_table: set[int], problems: list[Problem]) -> list[Listed]:
    listed: list[Listed] = []
    current: Listed | None = None
    level = 0
    # Comments and code are the GM's words too, so prose is taken from the note as it is.
    as_typed = (line.rstrip() for line in note.body.split("\n"))
    for (number, line), whole in zip(visible_lines(note), as_typed, strict=True):
        heading = _HEADING.fullmatch(line[:1000])
        announced = _THREAD.fullmatch(heading[2] if heading else line)
        typed = _FIELD.fullmatch(line)
        key = _FIELDS.get(heading_key(typed[1])) if typed else None
        is_subheading = heading and current and current.announced and len(heading[1]) > level
        if announced or (heading and not is_subheading):
            name = announced[1] if announced else heading[2] if heading else ""
            current, level = (
                Listed(_name(name), number, bool(announced)),
                len(heading[1]) if heading else 6,
            )
            listed.append(current)
        elif typed and key and current and key not in current.values:
            current.values[key] = number, typed[2].strip()
        elif key == "status":
            message = "this status has no heading of its own. Put one above it: ## Thread: Name"
            problems.append(Problem(note.path, number, message))
        elif current and number not in in_table and not re.fullmatch(r"[-*_]{3,}", line):
            current.prose.append(whole)
    return [
        thread for thread in listed if thread.announced or {"status", "deadline"} & {*thread.values}
    ]


def _name(typed: str) -> str:
    name = unformatted(as_words(typed))
    announced = _THREAD.fullmatch(name)
    return unformatted(announced[1]) if announced else name
