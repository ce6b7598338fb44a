"""The top-level blocks of a note's body, as Obsidian shows them."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from vaultfate.notes.note import Note

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CODE = re.compile(r"(?ms)^[ >]*(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ >]*\1|\Z)|`[^`\n]*`")
_CODE_OR_COMMENT = re.compile(_CODE.pattern + r"|(%%.*?%%)")
_KINDS = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "list_item_open": "item",
    "blockquote_open": "quote",
    "table_open": "table",
    "hr": "rule",
    "fence": "code",
    "html_block": "html",
}


class Block(NamedTuple):
    kind: str
    start: int  # offsets in the note; `end` is before the last line's break
    end: int
    text: str  # with comments blanked
    unclosed: bool = False  # would swallow anything added after it


def heading_key(text: str) -> str:
    """The same however it is cased, bolded or decorated."""
    return re.sub(r"[\W_]+", "", text).casefold()


@lru_cache(maxsize=16)
def outline(note: Note) -> list[Block]:
    visible = blank_comments(note.body)
    lines = visible.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    blocks = []
    # If the heading that we add doesn't come out as a block, the one before it never closed.
    for token in _parser().parse(visible + "\n\n# end"):
        kind = _KINDS.get(token.type)
        if not kind or not token.map or token.level != (kind == "item"):
            continue
        first, last = token.map
        if first < len(lines):
            text = visible[starts[first] : starts[min(last, len(lines))]].rstrip()
            start = note.body_start + starts[first]
            end = _past_comments(note, start + len(text))
            blocks.append(Block(kind, start, end, text, unclosed=last > len(lines) + 1))
    return blocks


def section(note: Note, heading: str) -> list[Block]:
    """The heading and all under it, up to the next heading. Empty if there is none."""
    found: list[Block] = []
    for block in outline(note):
        if block.kind == "heading" and found:
            break
        if found or (block.kind == "heading" and heading_key(block.text) == heading_key(heading)):
            found.append(block)
    return found


def visible_lines(note: Note) -> list[tuple[int, str]]:
    """The body's lines with their numbers, with those of code blocks and comments left blank."""
    visible = blank_comments(note.body)
    parts, position = [], 0
    for block in outline(note):
        if block.kind == "code" or block.text.lstrip().startswith("<!--"):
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


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most runs never need it

    # GMs indent freely and put "---" right under text, meaning neither code nor a heading.
    unwanted = ["inline", "text_join", "code", "lheading", "reference"]
    return MarkdownIt("commonmark").enable("table").disable(unwanted)
