"""The dashboard's block: the one part of a world note that is ours to rewrite.

What it must remember is in its markers, in words, so that every device draws it alike.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.ground.markdown.logs import append_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import read_box, without_stamps
from vaultfate.ground.problems import Unreadable

BEGIN = "<!-- vaultfate dashboard begins"
END = "<!-- vaultfate dashboard ends"
_ADVICE = ": write above or below it"
_MARKER = re.compile(rf"^(?:({BEGIN})|{END})[^\r\n]*?-->", re.MULTILINE)


class Drawn(NamedTuple):
    lines: tuple[str, ...] = ()
    since: str = ""  # the date that the last advance set out from
    size: int | None = None  # in letters, as it was drawn
    in_markers: tuple[str, ...] = ()  # what the GM typed inside the two comments

    @property
    def typed_in(self) -> bool:
        return bool(self.in_markers or (self.lines and self.size != letters("\n".join(self.lines))))

    @property
    def ticked(self) -> list[str]:
        """The labels of the boxes that are."""
        boxes = (
            read_box(line) for line in self.lines if "[ ] " not in line[:6] and "] " in line[:12]
        )
        return [box.label for box in boxes if box and box.ticked]

    def block(self) -> str:
        text = "\n".join(self.lines)
        opening = f"{BEGIN}{_ADVICE}" + f" · since {self.since}" * bool(self.since)
        return f"{opening} -->\n\n{text}\n\n{END}, after {letters(text)} letters -->"


@lru_cache(maxsize=4)  # a watcher counts what it has just drawn
def gist(text: str) -> str:
    """Its letters, which typing changes, and a linter, a tick or a renamed note doesn't."""
    text = re.sub(
        r"\[(?:\[[^\[\]\n]+\]\]|(?:\\.|[^\[\]\n\\])*\]\([^\s)]+\))", "L", without_stamps(text)
    )
    return "".join(filter(str.isalnum, re.sub(r"\[[^\s\[\]]\] ", "", text)))


def letters(text: str) -> int:
    return len(gist(text))


def read_dashboard(note: Note) -> Drawn:
    """Empty if there is none, or its markers are amiss."""
    try:
        return parse_dashboard(read_block(note))
    except Unreadable:
        return Drawn()


def parse_dashboard(block: str) -> Drawn:
    if not block:
        return Drawn()
    opening, _, rest = block.partition("-->")
    inside, _, closing = rest.rpartition(END)
    since = re.search(r" · since ((?:Day )?-?\d(?:\S*\d)?)", opening)
    size = re.search(r", after (\d{1,9}) letters", closing)
    for ours in (BEGIN, _ADVICE, since[0] if since else ""):
        opening = opening.replace(ours, "", 1)
    typed = opening.strip(), closing.replace(size[0] if size else "", "")[:-3].strip()
    return Drawn(
        tuple(inside.strip("\n").split("\n")),
        since[1] if since else "",
        int(size[1]) if size else None,
        tuple(filter(None, typed)),
    )


def block_span(note: Note) -> tuple[int, int] | None:
    markers = list(_MARKER.finditer(note.view, note.body_start))
    if not markers:
        return None
    if [bool(marker[1]) for marker in markers] != [True, False]:
        raise Unreadable(
            note.path,
            note.line_at(markers[-1].start()),
            "the dashboard needs one marker where it begins and one where it ends. "
            "Delete what is left of it, markers too, and a new one will be made.",
        )
    return markers[0].start(), markers[1].end()


def read_block(note: Note) -> str:
    span = block_span(note)
    return note.source(*span) if span else ""


def with_block(note: Note, block: str) -> Note:
    span = block_span(note)
    return note.spliced((*span, block)) if span else append_block(note, block)


def without_block(text: str) -> str:
    """For comparing two versions of any note, the dashboard aside."""
    start, end = text.find(BEGIN), text.rfind(END)
    if not 0 <= start < end:
        return text
    return text[:start] + text[end:].partition("-->")[2]
