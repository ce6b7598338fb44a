"""The top-level blocks of a note's body, as Obsidian shows them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vaultfate.notes.note import Note
from vaultfate.notes.parsing import Span, coarse_spans, spans

_CODE = re.compile(r"(?ms)^[ >]*(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ >]*\1|\Z)|`[^`\n]*`")
_CODE_OR_COMMENT = re.compile(_CODE.pattern + r"|(%%.*?%%)")


class Block(NamedTuple):
    kind: str
    start: int  # offsets in the note; `end` is before the last line's break
    end: int
    text: str  # with comments blanked
    unclosed: bool = False  # would swallow anything added after it


def heading_key(text: str) -> str:
    """The same however it is cased, bolded or decorated."""
    return re.sub(r"[\W_]+", "", text).casefold()


def outline(note: Note) -> list[Block]:
    """This parses the whole note. Where that may be long, use `coarse_outline` or `section`."""
    return [block for coarse in coarse_outline(note) for block in blocks_in(note, coarse)]


@lru_cache(maxsize=2)
def coarse_outline(note: Note) -> list[Block]:
    """Every heading and all code, with what lies between mostly as unparsed blocks of "text"."""
    visible = blank_comments(note.body)
    blocks = (_block(note, visible, note.body_start, span) for span in coarse_spans(visible))
    return [block for block in blocks if block.text]


def blocks_in(note: Note, coarse: Block, limit: int | None = None) -> Iterator[Block]:
    """Parsed as they are asked for. With a `limit`, only those within so many characters."""
    if coarse.kind != "text":
        yield coarse
        return
    text = coarse.text[:limit]
    for span in spans(text):
        if span.end < len(text) or len(text) == len(coarse.text):
            yield _block(note, text, coarse.start, span)


def _block(note: Note, text: str, offset: int, span: Span) -> Block:
    start, own = offset + span.start, text[span.start : span.end].rstrip()
    return Block(span.kind, start, _past_comments(note, start + len(own)), own, span.unclosed)


def heading_level(heading: Block) -> int:
    return heading.text.split()[0].count("#")


def section(note: Note, heading: str) -> list[Block]:
    """The heading and all under it, up to the next heading. Empty if there is none."""
    return [block for coarse in coarse_section(note, heading) for block in blocks_in(note, coarse)]


def coarse_section(note: Note, heading: str) -> list[Block]:
    found: list[Block] = []
    key = heading_key(heading)
    for block in coarse_outline(note):
        if block.kind == "heading" and found:
            break
        if found or (block.kind == "heading" and heading_key(block.text) == key):
            found.append(block)
    return found


def visible_lines(note: Note) -> list[tuple[int, str]]:
    """The body's lines with their numbers, with those of code blocks and comments left blank."""
    visible = blank_comments(note.body)
    parts, position = [], 0
    for block in coarse_outline(note):
        if block.kind == "code" or (
            block.kind == "html" and block.text.lstrip().startswith("<!--")
        ):
            start = block.start - note.body_start
            parts += [visible[position:start], "\n" * block.text.count("\n")]
            position = start + len(block.text)
    lines = ("".join(parts) + visible[position:]).split("\n")
    return list(enumerate((line.rstrip() for line in lines), note.line_at(note.body_start)))


def blank_comments(text: str) -> str:
    """Spaces in place of each %% comment %%, which markdown-it doesn't know."""
    if "%%" not in text:
        return text
    return _CODE_OR_COMMENT.sub(lambda m: re.sub(r"[^\r\n]", " ", m[0]) if m[2] else m[0], text)


def _past_comments(note: Note, offset: int) -> int:
    """The end of the line, or of a later one if a comment that starts on it runs on."""
    end = note.line_end(offset)
    while note.view.count("%%", offset, end) % 2:
        closing = note.view.find("%%", end)
        if closing < 0:
            break
        end = note.line_end(closing)
    return end
