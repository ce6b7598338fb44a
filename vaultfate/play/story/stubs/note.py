"""A stub's text: filling its template, and reading it back in whichever language it is."""

import re
from collections.abc import Mapping
from itertools import takewhile

from vaultfate.core.stubs import Way
from vaultfate.ground.language import phrase, spellings
from vaultfate.ground.markdown.edits import PassageEdit, span_edit
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import (
    Block,
    blank_comments,
    heading_key,
    heading_level,
    outline,
    section,
)
from vaultfate.ground.markdown.prose import TICKED, Box, boxes, read_box

WHAT_IT_WAS = phrase("What it was")
NEW_DESCRIPTION = phrase("New description")
WHAT_HAPPENED = phrase("What happened")
SENTENCE_END = r"(?<=[\w\]]{3}[.!?]) (?![^\[]*\]\])"
END_OF_ANSWER = "<!-- write the new description above this line -->"
WAYS: dict[Way, str] = {
    "rewrite": phrase("Rewrite the thread"),
    "fade": phrase("Let it fade"),
    "handled": phrase("The party dealt with it"),
    "done": phrase("Put this stub away"),
}


def fill(template: str, values: Mapping[str, str]) -> str:
    """One pass, so that a value which itself holds {{braces}} stays as it is."""

    def value(found: re.Match[str]) -> str:
        margin, name = found[1] or "", found[2].casefold()
        if name not in values:
            return found[0]
        return margin + values[name].replace("\n", f"\n{margin}")  # so a list stays in its callout

    return re.sub(r"(?m)(^[> \t]+)?\{\{ *(\w+) *\}\}", value, template).rstrip()


def ticked_boxes(stub: Note) -> list[tuple[Way, Box]]:
    ticked = (box for box in boxes(stub) if box.ticked) if TICKED.search(stub.view) else ()
    return [(way, box) for box in ticked if (way := _way(box))]


def old_description(stub: Note) -> str:
    """The thread's, as it twisted."""
    quote = next((block for block in _section(stub, WHAT_IT_WAS) if block.kind == "quote"), None)
    return re.sub(r"(?m)^ *> ?", "", stub.source(quote.start, quote.end)) if quote else ""


def answer(stub: Note) -> str:
    """All that the GM wrote in the place for it, subheadings and rules included."""
    blocks = _answer(stub)[1:]
    text = stub.source(blocks[0].start, blocks[-1].end).strip() if blocks else ""
    return text if blank_comments(text).strip() else ""


def answer_edit(stub: Note, text: str) -> PassageEdit:
    """Whatever this would overwrite is kept below it, where it counts for nothing."""
    blocks, old = _answer(stub), answer(stub)
    if not blocks:
        return PassageEdit("", f"## {WHAT_HAPPENED}\n{text}")
    heading, last = blocks[0], blocks[-1]
    old = stub.source(heading.end, last.end).strip() * (not old or old not in text)
    kept = f"\n\n{END_OF_ANSWER}\n\n{old}" * bool(old)
    new = f"{stub.source(heading.start, heading.end)}\n{text}{kept}"
    return span_edit(stub, heading.start, last.end, new)


def _answer(stub: Note) -> list[Block]:
    """Its heading and what is under that. Of two such headings, the one that is written under."""
    found = []
    for heading in (NEW_DESCRIPTION, WHAT_HAPPENED):
        for opening in _section(stub, heading)[:1]:
            found.append([opening, *_under(stub, opening)])
        if found and len(found[-1]) > 1:
            return found[-1]
    return found[0] if found else []


def _under(stub: Note, opening: Block) -> list[Block]:
    def belongs(block: Block) -> bool:
        if block.kind == "heading":
            return heading_level(block) > heading_level(opening)
        box = read_box(block.text)
        return not (block.unclosed or block.text.startswith(END_OF_ANSWER) or (box and _way(box)))

    blocks = takewhile(belongs, (b for b in outline(stub) if b.start > opening.start))
    return [block for block in blocks if block.kind != "rule"]


def _section(stub: Note, heading: str) -> list[Block]:
    return next(filter(None, (section(stub, each) for each in spellings(heading))), [])


def _way(box: Box) -> Way | None:
    label = heading_key(box.label)
    for labels in zip(*map(spellings, WAYS.values()), strict=True):
        for way, begins in zip(WAYS, labels, strict=True):
            if label.startswith(heading_key(begins)):
                return way
    return None
