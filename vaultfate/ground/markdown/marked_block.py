"""The one block of a world note that is ours to rewrite."""

import re

from vaultfate.ground.markdown.logs import append_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Unreadable

BEGIN = "<!-- vaultfate dashboard begins"
END = "<!-- vaultfate dashboard ends"
_MARKER = re.compile(rf"^(?:({BEGIN})|{END})[^\r\n]*?-->", re.MULTILINE)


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
