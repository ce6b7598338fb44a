"""The stretches of a note that might describe it, each with what it is labelled as."""

import re
from collections.abc import Generator, Iterator
from typing import NamedTuple

from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import (
    Block,
    blocks_in,
    coarse_outline,
    heading_key,
    heading_level,
)
from vaultfate.ground.vocabulary import SHIPPED, Vocabulary

# Tags, embeds, inline fields, widgets and rows of links head many notes, and describe nothing.
_NOT_PROSE = re.compile(
    r"(?:\^[\w-]++|[^\w\[`#!<]|[\w -]++::.*+|[\w ]{1,20}+:(?=[* ]++\[)|#[^\s#]++|<[^<>]*+>"
    r"|!?\[\[[^\]]*+\]\]|!?\[[^\]]*+\]\([^)]*+\)|`[^`]*+`|https?://\S++)*+"
)
_NAME = r"[^\W\d_][\w'’/().&-]*+(?: [\w'’/().&-]++){0,3}"
_FIELD = re.compile(
    rf"[^\w*\[`#\"“(]*+(?:(\*\*|__|==)(?P<bold>{_NAME})(?: ?:\1|\1 ?::?|\1(?= [-–—] |\s*$))"
    rf"|(?P<plain>{_NAME}) ?::?(?=\s|$))[ \t]*+(?:[-–—] )?"
)
_MARKS = re.compile(r"(?:[ \t>]|[-*+] )*+")
_CALLOUT = re.compile(r"[ >]*+\[!([\w-]*+)[^\]]*+\][+-]?(.*)")
_UNDERLINE = re.compile(r".*\n=+[ \t]*\r?(?:\n|\Z)")
_LINE = re.compile(r"[^\r\n]+|(?<=\n)(?=\r?\n)")
_TAG_OR_CODE = re.compile(r"(?<!\S)#[^\s#\d]\S*+|`[^`]*+`")
_BOX = re.compile(r"\[.\](?: |$)")
_ANNOUNCING = ("description", "summary")
_PARTICULARS = ("where", "part", "reward", "status")  # labels even before a whole sentence
_NOT_A_TITLE = re.compile(r".*description|fate(?:log|triggers?)|session\d.*")
_STRUCK = re.compile(r"(?s)~~.+?~~")
_DESCRIPTION_HEADING = re.compile(r"(?i)#+ .{0,30}description\W*+")
_REACH = 30_000  # characters; further into a note or a section, nothing describes it


class Passage(NamedTuple):
    start: int
    end: int
    kind: str  # of its block
    label: str  # its own, as in "**Patron**: Wenna", or its callout's
    headings: tuple[str, ...]  # those that it lies under, but for the note's title
    marks: str = ""  # the bullet or > that its first line opens with


def title_of(note: Note) -> Block | None:
    """The heading that stands over the whole note."""
    headings = [block for block in coarse_outline(note) if block.kind == "heading"]
    if not headings:
        return None
    first = headings[0]
    alone = heading_level(first) == 1 and all(heading_level(h) > 1 for h in headings[1:])
    named = re.search(rf"(?i)(?<!\w)(?:{re.escape(note.name)}|this\.file\.name)(?!\w)", first.text)
    fits = (alone or named) and not _NOT_A_TITLE.fullmatch(heading_key(first.text))
    return first if fits and not SHIPPED.means(first.text, *_ANNOUNCING) else None


def passages(note: Note, known: Vocabulary) -> Iterator[Passage]:
    title, quote_end, label = title_of(note), len(note.view), ""
    above: dict[int, str] = {}  # by level
    for block in _within_reach(note):
        if block.kind == "heading" and block != title:
            level = heading_level(block)
            above = {at: key for at, key in above.items() if at < level}
            above[level] = block.text
        elif block.kind == "quote":
            quote_end = block.end
        elif block.kind == "paragraph" and note.view[quote_end : block.start] in ("\n", "\r\n"):
            continue  # Obsidian keeps these lines in the callout, as it does a query's
        if block.kind in ("paragraph", "quote", "item"):
            label = yield from _in_block(note, block, tuple(above.values()), label, known)
        else:
            label = ""


def _within_reach(note: Note) -> Iterator[Block]:
    reach = note.body_start + _REACH
    headings = (block for block in coarse_outline(note) if block.kind == "heading")
    marked = {block.start for block in headings if _DESCRIPTION_HEADING.fullmatch(block.text)}
    last = max(marked, default=0)
    for block in coarse_outline(note):
        if block.start > max(reach, last):
            break
        if block.kind == "heading":
            if block.start in marked:
                reach = block.start + _REACH
            yield block
        elif block.start < reach and (block.kind == "text" or block.end < reach):
            yield from blocks_in(note, block, reach - block.start)


def _in_block(
    note: Note, block: Block, headings: tuple[str, ...], label: str, known: Vocabulary
) -> Generator[Passage, None, str]:
    """Takes and returns a label that stands alone, such as "**Description:**", for what follows."""
    found: Passage | None = None
    callout, label = "", label if block.kind == "paragraph" else ""
    text = _STRUCK.sub(lambda struck: re.sub(r"[^\r\n]", "~", struck[0]), block.text)
    text = text.replace("\u00a0", " ")
    underlined = _UNDERLINE.match(text)
    for line in _LINE.finditer(text, underlined.end() if underlined else 0):
        marks = (_MARKS.match(line[0]) or [""])[0]
        words = line[0][len(marks) :].rstrip()
        start = block.start + line.start() + len(marks)
        end = block.end if line.end() == len(text) else note.line_end(start)
        opening, field = _CALLOUT.fullmatch(line[0]), _field(words, known)
        prose = not (opening or field) and _is_prose(words)
        if found and prose and not marks.strip(" \t>"):
            found = found._replace(end=end)
            continue
        if found:
            yield found
            found, label = None, ""
        if opening:
            callout = opening[2].replace("!", "") + "!" + opening[1]
            if len(opening[2].split()) > 4:  # more than a title
                start = block.start + line.start() + opening.start(2) + 1
                found = Passage(start, end, block.kind, callout, headings, marks)
        elif field and len(marks.expandtabs(4).rpartition(">")[2]) < 4:  # not a sub-item's own
            label = (field["bold"] or field["plain"]) + " ::" * (" :" in field[0])
            if _is_prose(words[field.end() :]):
                found = Passage(start + field.end(), end, block.kind, label, headings, marks)
            elif words[field.end() :]:
                label = ""
        elif prose:
            found = Passage(start, end, block.kind, label or callout, headings, marks)
    if found:
        yield found
    return label if not found and known.mentions(label, *_ANNOUNCING) else ""


def _field(words: str, known: Vocabulary) -> re.Match[str] | None:
    """A label and its value, and not a sentence that has a colon in it."""
    field = _FIELD.match(words)
    if not field:
        return None
    name, value = field["bold"] or field["plain"], words[field.end() :]
    if field["bold"]:
        return field if ":" in field[0] or value or name.count(" ") < 2 else None
    sentence = len(value.split()) > 3 and value.endswith((".", "!", "?", "…"))
    usual = "::" in field[0] or known.means(name.split()[-1], *_ANNOUNCING, *_PARTICULARS)
    return field if usual or not (sentence or name.count(" ") > 2) else None


def _is_prose(words: str) -> bool:
    table_or_heading = re.match(r"\||#+ |```", words) or " | " in words
    shouted = words.isupper() and not words.rstrip("*_").endswith((".", "!", "?"))  # GM ONLY
    if table_or_heading or shouted or _BOX.match(words) or _NOT_PROSE.fullmatch(words):
        return False
    # Such as "A #quest from [[Wenna]]", which files the note and doesn't describe it.
    bare, tagged = _TAG_OR_CODE.subn("", LINK.sub("", words))
    return not tagged or len(bare.split()) > 3 or bare.rstrip().endswith((".", "!", "?"))
