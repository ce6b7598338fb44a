"""Finding the facts in one note of the wiki, however its GM lays them out."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.ground.markdown.prose import description
from vaultfate.play.story.wiki.labels import Topic, topic_of

_HIDDEN = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<%.*?(?:%>|\Z)")
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>)*+")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_CALLOUT = re.compile(r"\[!([^\]|]*)[^\]]*\][+-]?(.*)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])(?:[ \t]+|$)(?:\[.\](?: |$))?")
_LABELLED = re.compile(
    r"[^\w*]{0,4}(?:(\*\*|__)(?P<bold>[^*_]{1,60})\1[ \t]*(?::+|[-–—] )?"
    r"|[*_]?(?P<plain>\w[\w &/'-]{0,40}?)[*_]?:+[*_]?(?= |$))(?P<value>.*)"
)
_INLINE_FIELD = re.compile(r"[\[(](\w[\w -]{0,40})::((?:\[\[[^\]]{0,200}\]\]|[^\[\]()]){0,400})")
_TABLE_RULE = re.compile(r"[ \t|:]*-[-\s|:]*")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])")
_BELOW_HEADINGS = 7  # the level of a label or a callout, which any heading ends


class Fact(NamedTuple):
    topic: Topic
    text: str  # Markdown, as the GM typed it
    in_section: bool = False  # under a heading, where a template may have left its own prompt


class _Line(NamedTuple):
    depth: int  # of quotation
    indent: int
    text: str


class _Section(NamedTuple):
    topic: Topic
    level: int
    opening: _Line


def facts_in(note: Note) -> Iterator[Fact]:
    """Those in its properties, then those in its text. Many will prove to be empty."""
    for key, found in note.properties.items():
        if (topic := topic_of(found[0].key)) and not found[0].nested:
            yield from (Fact(topic, item) for item in note.items(key))
    yield from _in_text(list(_lines(note.body)))
    opening = description(note)
    if not (labelled := _LABELLED.match(opening)) or not topic_of(_label(labelled)):
        yield Fact("about", opening, in_section=True)


def _lines(body: str) -> Iterator[_Line]:
    """Without code or comments, and with wrapped lines joined."""
    fence, fence_depth, held = "", 0, _Line(0, 0, "")
    for raw in _HIDDEN.sub("", blank_comments(body)).splitlines():
        unquoted = _QUOTE_MARKS.sub("", raw, count=1)
        depth, text = raw[: len(raw) - len(unquoted)].count(">"), unquoted.strip()
        if fence and depth >= fence_depth:  # a callout's end also ends a fence left open in it
            fence = "" if text.startswith(fence) else fence
            continue
        opened = _FENCE.match(text)
        fence, fence_depth = opened[0] if opened else "", depth
        if _continues(held, depth, text):
            held = held._replace(text=f"{held.text} {text}")
        else:
            yield held
            held = _Line(depth, len(unquoted) - len(unquoted.lstrip()), "" if opened else text)
    yield held
    yield _Line(0, 0, "")


def _continues(line: _Line, depth: int, text: str) -> bool:
    unfinished = line.text[-1:].isalnum() or line.text.endswith(",")
    prose = depth == line.depth and not line.text.startswith(("#", "[!"))
    return unfinished and prose and text[:1].islower() and not _LABELLED.match(text)


def _in_text(lines: list[_Line]) -> Iterator[Fact]:
    sections: list[_Section] = []
    for line, following in pairwise(lines):
        if not line.text or _TABLE_RULE.fullmatch(line.text):
            continue
        heading = _HEADING.fullmatch(line.text)
        level = len(heading[1]) if heading else None
        sections = [section for section in sections if _holds(section, line, level)]
        label, value = (heading[2], "") if heading else _label_and_value(line, following)
        topic = topic_of(label)
        if topic and value:
            yield Fact(topic, value)
        elif topic:
            sections.append(_Section(topic, level or _BELOW_HEADINGS, line))
        elif heading:
            # "Short term" under "Goals" is still about goals; "Laws" under "Overview" is not.
            sections = [section for section in sections if section.topic != "about"]
        elif "::" in line.text:
            fields = ((topic_of(key), text) for key, text in _INLINE_FIELD.findall(line.text))
            yield from (Fact(topic, text) for topic, text in fields if topic)
        elif sections and value and len(_CELL_EDGE.split(line.text)) == 1:
            yield Fact(sections[-1].topic, _without_bullet(line.text), in_section=True)


def _holds(section: _Section, line: _Line, level: int | None) -> bool:
    opening = section.opening
    if line.depth < opening.depth:
        return False
    if level or section.level < _BELOW_HEADINGS:
        return not level or level > section.level
    if opening.text.startswith("[!"):
        return not line.text.startswith("[!")
    if _BULLET.match(opening.text):
        return line.indent > opening.indent
    return not _LABELLED.match(line.text) or bool(_BULLET.match(line.text))


def _label_and_value(line: _Line, following: _Line) -> tuple[str, str]:
    if callout := _CALLOUT.match(line.text):
        kind, title = callout[1], callout[2].strip()
        if topic_of(title) or topic_of(kind) != "secret":
            return title or kind, ""
        return kind, "" if following.depth >= line.depth and following.text else title
    cells = [cell.strip() for cell in _CELL_EDGE.split(line.text.removeprefix("|"))]
    if len(cells) > 1 and (line.text.startswith("|") or len(cells[0].split()) <= 3):
        names_columns = _TABLE_RULE.fullmatch(following.text) and "**" not in cells[0]
        return ("", "") if names_columns or not cells[1] else (cells[0], cells[1])
    text = _without_bullet(line.text)
    labelled = _LABELLED.match(text)
    return (_label(labelled), labelled["value"].strip()) if labelled else ("", text)


def _label(labelled: re.Match[str]) -> str:
    return labelled["bold"] or labelled["plain"]


def _without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
