"""All that a list holds, whether of threads with statuses or of bare hooks."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import dedent
from typing import NamedTuple

from vaultfate.core.tables.grid import grid_of
from vaultfate.core.tables.listings import listings
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.tables import read_table
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem, closest
from vaultfate.play.importers.finished import says_finished
from vaultfate.play.importers.lists.hook_names import name_and_rest, short_name, words_of
from vaultfate.play.importers.lists.hooks import Hook, is_struck, read_hooks
from vaultfate.play.importers.lists.sections import is_state, lines_of
from vaultfate.play.importers.lists.threads import (
    COLUMNS,
    Listed,
    announces_threads,
    from_lines,
    from_row,
    read_thread_list,
)
from vaultfate.play.pieces.threads.fate_check import DICE
from vaultfate.vault.fields import keyword
from vaultfate.vault.lookup import loosely

_HOOK = ("hook", "hooks", "plothook", "rumour", "rumor", "idea", "sidequest")
_HOOK_COLUMNS = COLUMNS | {
    "name": (*COLUMNS["name"], "quest", "questname"),
    "description": (*_HOOK, *COLUMNS["description"]),
}
_SURELY = {"hook": (*_HOOK, "thread", "plot", "quest", "questname", "threadname")}

_BLOCK_ID = re.compile(r"^\^[\w-]+$")
_EMBEDDED_NOTE = re.compile(r"!\[\[[^\[\]#|]*+(?<!\.\w{3})(?<!\.\w{4})")


class Entries(NamedTuple):
    listed: list[Listed]
    problems: list[Problem]
    have_statuses: bool = False
    done: int = 0  # how many are left out as over
    passed_over: tuple[int, ...] = ()  # lines of text that belong to no entry


def read_entries(note: Note) -> Entries:
    listed, problems = read_thread_list(note)
    # A slip such as "Dier" is one of our statuses still; "Active" is the GM's own.
    if any(closest(keyword(thread.typed("status")), DICE, 0.7) for thread in listed):
        return Entries(listed, problems, have_statuses=True)
    if announces_threads(note):
        found, used = [(thread, False) for thread in listed], None
    else:
        hooks = [hook for hook in read_hooks(note) if file_name(hook.name)]
        problems, used = [], {line.number for hook in hooks for line in hook.lines}
        found = [(_from_hook(hook, note, problems), hook.done) for hook in hooks]
        found += _from_tables(note, used)
        found = found or list(_from_any_table(note))
    found.sort(key=lambda entry: entry[0].line)
    _number_namesakes([thread for thread, _ in found])
    wanted = [t for t, done in found if not done and not says_finished(t.typed("status"))]
    for thread in wanted:
        thread.keep_as_prose("status")
    passed = () if used is None else _passed_over(note, used | {t.line for t, _ in found})
    return Entries(wanted, problems, False, len(found) - len(wanted), passed)


def _from_hook(hook: Hook, note: Note, problems: list[Problem]) -> Listed:
    doubts: list[Problem] = []
    thread = from_lines(hook.name, hook.lines, note, doubts)
    if not hook.done:
        problems += (doubt._replace(blocking=False) for doubt in doubts)
    opening, rest = hook.lines[0].whole, dedent("\n".join(thread.prose))
    if opening and (labelled := thread.values.pop("description", (0, ""))[1]):
        rest = f"\n{labelled}\n{rest}"
    gap = "\n" * bool(opening and re.match(r"[-*+] |\d+[.)] ", rest))
    thread.prose = [opening + gap, rest]
    return thread


def _from_tables(note: Note, used: set[int]) -> list[tuple[Listed, bool]]:
    """Beside other hooks, a table of names and notes is more likely of people or of loot."""
    sure = {row.line for row in read_table(note, _SURELY, "hook").rows}
    found = {}
    for needed in ("name", "description"):
        for row in read_table(note, _HOOK_COLUMNS, needed).rows:
            thread, opening = from_row(row), row.cells["name"] or row.cells["description"]
            thread.name = thread.name if file_name(thread.name) else short_name(opening)
            wanted = row.line in sure or not (used or sure)
            if wanted and row.line not in used and file_name(thread.name):
                found[row.line] = thread, is_struck(opening)
    return list(found.values())


def _from_any_table(note: Note) -> Iterator[tuple[Listed, bool]]:
    """Whatever its headings, the first column of words holds the hook."""
    for grid in (grid_of(listing) for listing in listings(note) if listing.is_table):
        for line, cells in grid.rows:
            columns = list(zip_longest(grid.header.cells, cells, fillvalue=""))[grid.numbered :]
            (_, hook), *others = columns or [("", "")]
            name, rest = name_and_rest(re.sub(r"(?i)<br ?/?>", " ", hook))
            own = [f"- {f'{head}: ' * bool(head)}{cell}" for head, cell in others if cell]
            if file_name(name):
                yield Listed(name, line, prose=[rest, "", *own]), is_struck(hook)


def _number_namesakes(threads: list[Listed]) -> None:
    """Those that are over count too, so that ticking one doesn't rename another."""
    seen: Counter[str] = Counter()
    for thread in threads:
        name = loosely(thread.name)
        seen[name] += 1
        if seen[name] > 1:
            thread.name += f" ({seen[name]})"


def _passed_over(note: Note, used: set[int]) -> tuple[int, ...]:
    """The first line of each stretch."""
    lines = lines_of(note)
    heads = {line.number - 1 for line in lines if re.fullmatch(r"[\s:-]*\|[\s|:-]*", line.visible)}
    passed = {
        line.number
        for line in lines
        if line.number not in used and line.number not in heads and not line.visible.startswith("#")
        if _says_something(line.visible) and not is_state(line.visible)
    }
    return tuple(sorted(number for number in passed if number - 1 not in passed))


def _says_something(line: str) -> bool:
    """An embedded note does, as it may hold more hooks."""
    words = words_of(_BLOCK_ID.sub("", line))
    return bool(re.search(r"[^\W\d_]", words) or _EMBEDDED_NOTE.search(line))
