"""The GM's own words in a body: descriptions, quotations and checkboxes."""

import re
from typing import NamedTuple

from vaultfate.notes.layout import LOG
from vaultfate.notes.note import Note
from vaultfate.notes.outline import Block, outline, section, visible_lines

BOX = re.compile(r"[ \t>]*[-*+] \[([^\]\n])\] +(.*)")
TICKED = re.compile(r"[-*+] \[[xX✓✔]\] ")
# The Tasks and Dataview plugins add the day's date to a box as it is ticked.
_STAMP = re.compile(r" *(✅ ?\d{4}-\d\d-\d\d|\[completion:: [^\]\n]*\])(?=\r?$)", re.MULTILINE)
# Tags, embeds, inline fields and widgets head many notes, and describe nothing.
_FURNITURE = re.compile(r"(?:\s|#[^\s#]++|!\[\[.*?\]\]|!\[.*?\]\(.*?\)|`[^`]*+`|[\w -]++::.*+)*+")


class Box(NamedTuple):
    line: int
    text: str  # the whole line
    label: str
    ticked: bool


def first_paragraph(note: Note) -> Block | None:
    in_log = set(section(note, LOG))
    paragraphs = (b for b in outline(note) if b.kind == "paragraph" and b not in in_log)
    return next((block for block in paragraphs if not _FURNITURE.fullmatch(block.text)), None)


def description(note: Note) -> str:
    if note.value("description"):
        return note.value("description")
    block = first_paragraph(note)
    return source(note, block.start, block.end) if block else ""


def source(note: Note, start: int, end: int) -> str:
    return note.view[start:end].replace("\r\n", "\n")


def quotation(note: Note, heading: str) -> str:
    """The first quotation under a heading, without its marks."""
    quote = next((block for block in section(note, heading) if block.kind == "quote"), None)
    return re.sub(r"(?m)^ *> ?", "", source(note, quote.start, quote.end)) if quote else ""


def text_under(note: Note, heading: str) -> str:
    """What the GM wrote there, up to the next heading, rule or checkbox."""
    written: list[Block] = []
    for block in section(note, heading)[1:]:
        if block.kind == "rule" or BOX.match(block.text):
            break
        written.append(block)
    return source(note, written[0].start, written[-1].end).strip() if written else ""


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
    return TICKED.sub(lambda box: box[0][0] + " [ ] ", text)


def without_stamps(text: str) -> str:
    return _STAMP.sub("", text) if "✅" in text or "::" in text else text
