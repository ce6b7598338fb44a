"""The top-level blocks of a note's body, as Obsidian shows them.

markdown-it takes about three seconds and 100 MB for each megabyte of list items. So it is given
only the parts of a text that are in doubt or asked for, a window at a time.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from vaultfate.ground.markdown.note import Note

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FIRST_WINDOW, WIDEST_WINDOW = 128, 16_384  # characters

_NO_TABLE = r"(?!.*+\n[ \t]*+[-|:][-|: \t]*+\r?$)"
# Most HTML ends at a blank line, and so can hide nothing if only ordinary lines come before that.
_PLAIN_HTML = r"(?![!?]|(?i:pre|script|style|textarea)).*+(?:\n[ \t]*+[^\s#`~<%].*+)*+\n\r?\n\S"
_NOT_PLAIN = (
    rf"(?m)^(?:{_NO_TABLE}(?:(?P<heading>#{{1,6}}[ \t].*+)"
    r"|(?P<html><!--(?:(?!-->).)*+-->\r?$)"
    r"|(?P<code>(?P<fence>`{3,}+)[^`\n]*+\n(?:.*+\n)*?[ \t]*+(?P=fence)`*+[ \t]*+\r?$))"
    rf"|[ \t]*+(?:#{{1,6}}(?!\S)|```|~~~|<(?!{_PLAIN_HTML})|%%))"
)
# Greedy, so it finds the last line that starts a block whatever came before it.
_UP_TO_LAST_START = rf"(?m)(?s:.*)(?:\n[ \t]*+\r?\n(?=[^\s\0])|\n(?=[-*+] [\w\[*])){_NO_TABLE}"
_ONE_LINE = (  # a block that plainly ends with its first line, or nothing but blank lines
    rf"(?m)[\r\n]*+(?:(?P<item>[-*+] [\w\[].*+\n?+)"
    rf"(?:(?=[-*+] [\w\[]){_NO_TABLE}|(?=[\r\n]*+\Z))"
    r"|(?P<paragraph>(?:[^\W\d_]|\[\[).*+\n?+)(?=\r?\n|\Z)|\Z)"
)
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
_CODE = r"(?ms)^[ >]*(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ >]*\1|\Z)|`[^`\n]*`"
_CODE_OR_COMMENT = _CODE + r"|(%%.*?%%)"
_NOT_IN_KEYS = re.compile(r"[\W_]+")
_LAST_WORD = r"(?s).*\S"


class BlockSpan(NamedTuple):
    kind: str
    start: int
    end: int
    unclosed: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Block:
    kind: str
    start: int  # offsets in the note; `end` is before the last line's break
    end: int
    text_end: int  # without any comment that closes it
    unclosed: bool  # would swallow anything added after it
    visible: str = field(compare=False, repr=False)  # the whole note, with comments blanked

    @property
    def text(self) -> str:
        return self.visible[self.start : self.text_end]


_outlines: WeakKeyDictionary[Note, list[Block]] = WeakKeyDictionary()


def heading_key(text: str) -> str:
    """The same however it is cased, bolded or decorated."""
    return _NOT_IN_KEYS.sub("", text).casefold()


def outline(note: Note) -> list[Block]:
    """This parses the whole note. Where that may be long, use `coarse_outline` or `section`."""
    return [block for coarse in coarse_outline(note) for block in blocks_in(note, coarse)]


def coarse_outline(note: Note) -> list[Block]:
    """Every heading and all code, with what lies between mostly as unparsed blocks of "text"."""
    if note not in _outlines:
        visible = _visible(note)
        found = coarse_spans(visible, note.body_start)
        _outlines[note] = list(_blocks(note, visible, found))
    return _outlines[note]


def blocks_in(note: Note, coarse: Block, limit: int | None = None) -> Iterator[Block]:
    """Parsed as they are asked for. With a `limit`, only those within so many characters."""
    if coarse.kind != "text":
        yield coarse
        return
    end = coarse.text_end
    stop = end if limit is None else min(end, coarse.start + limit)
    found = spans(coarse.visible, coarse.start, stop)
    yield from _blocks(note, coarse.visible, (s for s in found if s.end < stop or stop == end))


def _visible(note: Note) -> str:
    """With the body's comments blanked, and a line break before it. Mostly that takes no copy."""
    view, start = note.view, note.body_start
    if view[start - 1 : start] not in ("", "\n"):
        view = "\n" * start + note.body
    if view.find("%%", start) < 0:
        return view
    return "".join([view[:start], *_without_comments(view, start)])


def _blocks(note: Note, visible: str, found: Iterable[BlockSpan]) -> Iterator[Block]:
    for kind, start, end, unclosed in found:
        if words := re.compile(_LAST_WORD).match(visible, start, end):
            last = words.end()
            yield Block(kind, start, _past_comments(note, last), last, unclosed, visible)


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
    blocks = coarse_outline(note)
    visible = blocks[0].visible if blocks else _visible(note)
    parts, position = [], note.body_start
    for block in blocks:
        if block.kind == "code" or (block.kind == "html" and block.text.lstrip()[:4] == "<!--"):
            parts += [visible[position : block.start], "\n" * block.text.count("\n")]
            position = block.text_end
    lines = "".join([*parts, visible[position:]]).split("\n")
    return list(enumerate((line.rstrip() for line in lines), note.line_at(note.body_start)))


def blank_comments(text: str) -> str:
    """Spaces in place of each %% comment %%, which markdown-it doesn't know."""
    return "".join(_without_comments(text, 0)) if "%%" in text else text


def _without_comments(text: str, done: int) -> Iterator[str]:
    for found in re.compile(_CODE_OR_COMMENT).finditer(
        text, done, text.find("\n", text.rfind("%%")) + 1 or len(text)
    ):
        if found[2]:
            yield text[done : found.start()]
            yield re.sub(r"[^\r\n]", " ", found[0])
            done = found.end()
    yield text[done:]


def _past_comments(note: Note, offset: int) -> int:
    """The end of the line, or of a later one if a comment that starts on it runs on."""
    end = note.line_end(offset)
    while note.view.count("%%", offset, end) % 2:
        closing = note.view.find("%%", end)
        if closing < 0:
            break
        end = note.line_end(closing)
    return end


def coarse_spans(text: str, done: int) -> Iterator[BlockSpan]:
    """Headings and code from `done` on. What lies between may stay unparsed, as "text"."""
    while found := re.compile(_NOT_PLAIN).search(text, done):
        if plain := next((kind for kind in ("heading", "html", "code") if found[kind]), None):
            yield BlockSpan("text", done, found.start())
            yield BlockSpan(plain, *found.span())
            done = found.end()
            continue
        last = re.compile(_UP_TO_LAST_START).match(text, done, found.end())
        yield BlockSpan("text", done, start := last.end() if last else done)
        for span in spans(text, start, len(text)):
            yield span
            if (done := span.end) > found.start():
                break
        done = max(done, found.end())
    yield BlockSpan("text", done, len(text))


def spans(text: str, start: int, stop: int) -> Iterator[BlockSpan]:
    """Every block from `start`, where one must begin."""
    window = FIRST_WINDOW
    while start < stop:
        if line := re.compile(_ONE_LINE).match(text, start, stop):
            if line.lastgroup:
                yield BlockSpan(line.lastgroup, *line.span(line.lastgroup))
            start = line.end()
            continue
        end = text.find("\n", start + window, stop) + 1 or stop
        found = list(_parsed(text[start:end], start))
        if end == stop:
            yield from found
            return
        # The last may go on, or turn out to belong to the one before.
        yield from found[:-2]
        start = found[-2].start if len(found) > 2 else start
        window = min(window * 2, WIDEST_WINDOW) if len(found) > 2 else window * 4


def _parsed(text: str, offset: int) -> Iterator[BlockSpan]:
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=offset))
    starts[-1] -= 1
    # If the heading that we add doesn't come out as a block, the one before it never closed.
    for token in _parser().parse(text + "\n\n# end"):
        kind = _KINDS.get(token.type)
        if kind and token.map and token.level == (kind == "item") and token.map[0] < len(lines):
            first, last = token.map
            yield BlockSpan(
                kind, starts[first], starts[min(last, len(lines))], last > len(lines) + 1
            )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most runs never need it

    # GMs indent freely and put "---" right under text, meaning neither code nor a heading.
    unwanted = ["inline", "text_join", "code", "lheading", "reference"]
    return MarkdownIt("commonmark").enable("table").disable(unwanted)
