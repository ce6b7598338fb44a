"""A note as labelled lines, however its GM lays them out.

A property, a heading, a callout, a bold opening and the first cell of a row are all labels.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments

HTML = re.compile(r"</?[a-zA-Z][^<>]*>")
TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_HIDDEN = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<%.*?(?:%>|\Z)")
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>)*+")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_CALLOUT = re.compile(r"\[!([^\]|]*)[^\]]*\][+-]?(.*)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])(?:[ \t]+|$)(?:\[(.)\](?: |$))?")
_LABELLED = re.compile(
    r"[^\w*\[]{0,4}(?:(\*\*|__)(?P<bold>[^*_\[]{1,60})(?:(?<=:)\1|\1[ \t]*(?::+|[-–—] |$))"
    r"|[*_]?(?P<plain>\w[\w&/'’-]*+(?: [\w&/'’-]++){0,3})[*_]? ?:+[*_]?(?= |$))(?P<value>.*)"
)
_INLINE_FIELD = re.compile(r"[\[(](\w[\w -]{0,40})::((?:\[\[[^\]]{0,200}\]\]|[^\[\]()]){0,400})")
_RULE = re.compile(r"[ \t|:]*[-*_][-*_\s|:]*")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])")
_BELOW_HEADINGS = 7  # the level of a label or a callout, which any heading ends


class Entry(NamedTuple):
    label: str  # its own, if it has one
    value: str  # Markdown, as the GM typed it
    under: tuple[str, ...] = ()  # the labels that it stands under, the nearest first
    shape: Literal[
        "property", "heading", "callout", "item", "detail", "done", "columns", "text"
    ] = "text"
    line: str = ""  # both label and value, without a bullet


class _Line(NamedTuple):
    depth: int  # of quotation
    indent: int
    text: str


def entries_in(note: Note) -> Iterator[Entry]:
    for key, found in note.properties.items():
        for item in () if found[0].nested else note.items(key) or ("",):
            yield Entry(found[0].key, item, shape="property")
    sections: list[tuple[str, int, _Line]] = []  # labels, their levels, and their lines
    margin = None  # the indent of the list in hand
    for line, following in pairwise(_lines(note.body)):
        if not line.text or _RULE.fullmatch(line.text):
            continue
        heading, bullet = _HEADING.fullmatch(line.text), _BULLET.match(line.text)
        level = len(heading[1]) if heading else None
        sections = [each for each in sections if _holds(*each[1:], line, level)]
        text = heading[2] if heading else line.text[bullet.end() if bullet else 0 :]
        entry = Entry(text, "", shape="heading") if heading else _entry(text, following)
        margin = min(line.indent, 99 if margin is None else margin) if bullet else None
        if bullet:
            entry = entry._replace(shape="item" if line.indent == margin else "detail")
            entry = entry._replace(shape="done") if (bullet[1] or "").strip() else entry
        under = tuple(each[0] for each in reversed(sections))
        yield entry._replace(under=under, line=text)
        for part in re.split(r" [|·•] (?=\*\*)", text)[1:]:  # several labels on one line
            yield _entry(part, line)._replace(under=under)
        if "::" in text:
            yield from (Entry(key, value) for key, value in _INLINE_FIELD.findall(text))
        if entry.label and (bullet or not entry.value) and "|" not in text[:1]:
            sections.append((entry.label, level or _BELOW_HEADINGS, line))


def _entry(text: str, following: _Line) -> Entry:
    if callout := _CALLOUT.match(text):
        return Entry(f"{callout[2].strip()}/{callout[1]}", "", shape="callout")
    cells = [cell.strip() for cell in _CELL_EDGE.split(text.removeprefix("|"))]
    if len(cells) > 1 and (text.startswith("|") or re.fullmatch(r"[^:]{1,30}:?\**", cells[0])):
        names_columns = _RULE.fullmatch(following.text) and "**" not in cells[0]
        return Entry(cells[0], cells[1], shape="columns" if names_columns else "text")
    if labelled := _LABELLED.match(text):
        return Entry(
            labelled["bold"] or labelled["plain"],
            re.split(r" [|·•] \*\*", labelled["value"])[0].strip(),
        )
    return Entry("", text)


def _holds(its_level: int, opening: _Line, line: _Line, level: int | None) -> bool:
    if line.depth < opening.depth:
        return False
    if level or its_level < _BELOW_HEADINGS:
        return not level or level > its_level
    if opening.text.startswith("[!"):
        return not line.text.startswith("[!")
    if _BULLET.match(opening.text):
        return line.indent > opening.indent
    return not _LABELLED.match(line.text) or bool(_BULLET.match(line.text))


def _lines(body: str) -> Iterator[_Line]:
    """Without code or comments, and with wrapped lines joined."""
    fence, fence_depth, held = "", 0, _Line(0, 0, "")
    for raw in _HIDDEN.sub("", blank_comments(body)).expandtabs(4).splitlines():
        unquoted = _QUOTE_MARKS.sub("", raw, count=1)
        depth, text = raw[: len(raw) - len(unquoted)].count(">"), unquoted.strip()
        if fence and depth >= fence_depth:  # a callout's end also ends a fence left open in it
            fence = "" if text.startswith(fence) else fence
            continue
        opened = _FENCE.match(text)
        fence, fence_depth = opened[0] if opened else "", depth
        unfinished = held.text[-1:].isalnum() or held.text.endswith(",")
        is_prose = depth == held.depth and not held.text.startswith(("#", "[!"))
        if unfinished and is_prose and text[:1].islower() and not _LABELLED.match(text):
            held = held._replace(text=f"{held.text} {text}")
        else:
            yield held
            held = _Line(depth, len(unquoted) - len(unquoted.lstrip()), "" if opened else text)
    yield held
    yield _Line(0, 0, "")
