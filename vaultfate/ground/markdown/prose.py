"""The GM's own words in a body: descriptions and checkboxes."""

import re
from typing import NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import (
    visible_lines,
)

BOX = re.compile(r"[ \t>]*[-*+] +\[([^\]\n])\] +(.*)")
TICKED = re.compile(r"([-*+] +)\[[^\s\[\]]\] ")  # Obsidian shows any character as a tick
# The Tasks and Dataview plugins add the day's date to a box as it is ticked.
_STAMP = r"(?m) *(✅ ?\d{4}-\d\d-\d\d|\[completion:: [^\]\n]*\])(?=\r?$)"


class Box(NamedTuple):
    line: int
    text: str  # the whole line
    label: str
    ticked: bool


def description(note: Note) -> str:
    from vaultfate.ground.markdown.descriptions import find_description

    return find_description(note).text


def boxes(note: Note) -> list[Box]:
    return [box for number, line in visible_lines(note) if (box := read_box(line, number))]


def read_box(line: str, number: int = 0) -> Box | None:
    found = BOX.match(line)
    if not found:
        return None
    return Box(
        number, line, without_stamps(found[2].rstrip()), bool(TICKED.search(line[: found.start(2)]))
    )


def unticked(text: str) -> str:
    return TICKED.sub(r"\1[ ] ", text)


def without_stamps(text: str) -> str:
    return re.sub(_STAMP, "", text) if "✅" in text or "::" in text else text
