"""The top-level blocks of a note's body, as Obsidian shows them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.parsing import BlockSpan, coarse_spans, spans

_CODE = re.compile(r"(?ms)^[ >]*(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ >]*\1|\Z)|`[^`\n]*`")
_CODE_OR_COMMENT = re.compile(_CODE.pattern + r"|(%%.*?%%)")
_NOT_IN_KEYS = re.compile(r"[\W_]+")
_LAST_WORD = re.compile(r"(?s).*\S")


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
        if words := _LAST_WORD.match(visible, start, end):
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
    for found in _CODE_OR_COMMENT.finditer(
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
