"""Reading a list of threads from one note: under headings, or in a table."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.markdown.tables import TableRow, read_table, unformatted
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem, did_you_mean, quoted
from vaultfate.play.importers.lists.sections import BELOW_HEADINGS, Line, lines_of
from vaultfate.vault.lookup import loosely

COLUMNS = {
    "name": ("thread", "threads", "name", "title", "threadname", "plot", "plotthread"),
    "status": ("status", "currentstatus"),
    "deadline": ("deadline", "due", "duedate", "timelimit"),
    "description": ("description", "summary", "details", "notes"),
    "successes": ("successes", "success"),
    "failures": ("failures", "failure"),
}
_FIELDS = {
    spelling: key
    for key, spellings in COLUMNS.items()
    for spelling in spellings
    # In a list, these are as likely to say what happens if the party wins or loses.
    if key != "name" and spelling not in ("success", "failure")
}
_HEADING = re.compile(r"[\s>]*(#{1,6})\s+(.*?)[\s#]*")
_THREAD = re.compile(
    r"(?i)(?:[\W\d_]|(?<=\[!)\w+)*+thread(?:\s?#?\d+)?[*_\s]*(?::|[-–—]\s)[*_\s]*(.*)"
)
_FIELD = re.compile(
    r"(?:[^\w*|]|\*(?=\s)|\d+\.)*+[*_]*([^\W_]+(?:\s[^\W_]+)?)"  # bullets and emoji, then the name
    r"(?:[*_\s]*(?:::?|=|(?<=\s)[-–—]\s)(?:[*_]+(?=\s|$))?|[*_]{2}\s)(.*)"
)
_ABOUT_A_DEADLINE = re.compile(
    r"(?i)[\W\d_]*+deadline(?![^\W_]).*?(?:[\d:]|\b(?:week|month|day)s?\b)"
)
_RULE = re.compile(r"[-*_]{3,}")


@dataclass
class Listed:
    name: str
    line: int
    values: dict[str, tuple[int, str]] = field(default_factory=dict)  # each with its line
    prose: list[str] = field(default_factory=list)

    def typed(self, key: str) -> str:
        return unformatted(self.values.get(key, (0, ""))[1])

    def keep_as_prose(self, *keys: str) -> None:
        typed = ((key, self.values.pop(key, (0, ""))[1]) for key in keys)
        self.prose += ["", *(f"- {key.title()}: {value}" for key, value in typed if value)]

    @property
    def description(self) -> str:
        first = self.values.get("description", (0, ""))[1]
        return re.sub(r"\n{3,}", "\n\n", "\n".join([first, *self.prose])).strip()


def _key(line: Line) -> str | None:
    typed = _FIELD.fullmatch(line.visible)
    return _FIELDS.get(heading_key(typed[1])) if typed else None


class _Section(NamedTuple):
    name: str
    level: int
    announced: bool  # headed "Thread:", so it is one even if it has no status
    lines: list[Line]  # from its heading on

    def has(self, *keys: str) -> bool:
        return any(_key(line) in keys for line in self.lines[1:])


def announces_threads(note: Note) -> bool:
    return any(section.announced for section in _sections(note, ()))


def read_thread_list(note: Note) -> tuple[list[Listed], list[Problem]]:
    rows, _, problems = read_table(note, COLUMNS, "name", "status")
    listed = [from_row(row) for row in rows]
    sections = _sections(note, {row.line for row in rows})
    problems += (_no_heading(note, line) for line in next(sections).lines if _key(line) == "status")
    listed += (from_lines(s.name, s.lines, note, problems) for s in _threads_among(sections))
    listed.sort(key=lambda thread: thread.line)
    return _well_named(listed, note, problems), problems


def from_row(row: TableRow) -> Listed:
    cells = {key: re.sub(r"(?i)<br ?/?>", "\n", row.cells[key]) for key in COLUMNS}
    cells["description"] = " | ".join(filter(None, [cells["description"], row.extra]))
    own = [f"- {unformatted(key)}: {cell}" for key, cell in row.own.items() if cell and key != "#"]
    values = {key: (row.line, cell) for key, cell in cells.items()}
    return Listed(_name(cells["name"]), row.line, values, ["", *own])


def _sections(note: Note, in_table: Container[int]) -> Iterator[_Section]:
    """The first is whatever lies above all headings."""
    section = _Section("", 0, False, [])
    for line in (line for line in lines_of(note) if line.number not in in_table):
        visible = line.visible
        heading = _HEADING.fullmatch(visible[:1000])
        level, title = (len(heading[1]), heading[2]) if heading else (BELOW_HEADINGS, visible)
        announced = not title.startswith("|") and bool(_THREAD.fullmatch(title))
        if heading or announced:
            yield section
            section = _Section(_name(title), level, announced, [])
        section.lines.append(line)
    yield section


def _threads_among(sections: Iterator[_Section]) -> list[_Section]:
    """Each with the lines of its subheadings."""
    threads: list[_Section] = []
    current = None
    for section in sections:
        below = current and section.level > current.level and not section.announced
        if current and below and not (section.has("status") and current.has("status")):
            current.lines.extend(section.lines)
        elif section.announced or section.has("status", "deadline"):
            threads.append(current := section)
        else:
            current = None
    return threads


def from_lines(name: str, lines: list[Line], note: Note, problems: list[Problem]) -> Listed:
    """The first line is its heading."""
    thread = Listed(name, lines[0].number)
    awaited = None  # a field with no value, which may be indented on the next line
    for line in lines[1:]:
        key, typed = _key(line), _FIELD.fullmatch(line.visible)
        if typed and key and key not in thread.values:
            as_typed = _FIELD.fullmatch(line.whole) if key == "description" else None
            thread.values[key] = line.number, (as_typed or typed)[2].strip()
        elif key == "status":
            problems.append(_no_heading(note, line))
            thread.prose.append(line.whole)
        elif awaited and line.visible[:1].isspace():
            thread.values[awaited] = line.number, re.sub(r"^\s+([-*+]\s)?", "", line.visible)
        elif not _RULE.fullmatch(line.visible):
            thread.prose.append(line.whole)
            if typed and not key and (hint := did_you_mean(typed[1], ["Deadline"], 0.8)):
                message = f"{quoted(typed[1])} goes into the description.{hint}"
                problems.append(Problem(note.path, line.number, message, blocking=False))
        awaited = key if key and key != "description" and not thread.typed(key) else None
    missed = (line for line in lines[1:] if _ABOUT_A_DEADLINE.match(line.visible))
    if "deadline" not in thread.values and (unread := next(missed, None)):
        message = 'this is not read as a deadline. Write "Deadline: 4 weeks" or "Deadline: none".'
        problems.append(Problem(note.path, unread.number, message))
    return thread


def _no_heading(note: Note, line: Line) -> Problem:
    message = "this status has no heading of its own. Put one above it: ## Thread: Name"
    return Problem(note.path, line.number, message)


def _well_named(listed: list[Listed], note: Note, problems: list[Problem]) -> list[Listed]:
    named: dict[str, Listed] = {}
    for thread in listed:
        if not file_name(thread.name):
            problems.append(Problem(note.path, thread.line, "this has no name. Give it one."))
        elif named.setdefault(loosely(thread.name), thread) is not thread:
            message = f"{quoted(thread.name)} is listed twice. Rename one."
            problems.append(Problem(note.path, thread.line, message))
    return list(named.values())


def _name(typed: str) -> str:
    name = unformatted(one_line(unicodedata.normalize("NFC", as_words(typed))))
    announced = _THREAD.fullmatch(name)
    return unformatted(announced[1]) if announced else name
