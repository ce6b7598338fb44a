"""Our part of a brief's note, and refreshing it around whatever the GM has written there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.words import words

_BEGIN = "<!-- vaultfate brief begins: whatever you write here stays -->"
_BEGINS = re.compile(rf"(?m)^{_BEGIN}[ \t]*\r?$")
_ENDS = re.compile(r"(?m)^<!-- vaultfate brief ends(?:: rolled through (.{1,80}?))? -->")
_MAX_WRAPS = 30


class Block(NamedTuple):
    text: str = ""  # markers and all
    rolled: str = ""  # the last date that had been played, if that was before the brief's own


def read_block(note: Note) -> Block:
    """Empty if the GM has deleted or changed a marker: all that is left is then theirs."""
    end = _ENDS.search(note.view, note.body_start)
    starts = list(_BEGINS.finditer(note.view, note.body_start, end.start() if end else 0))
    if not end or not starts:
        return Block()
    return Block(note.source(starts[-1].start(), end.end()), end[1] or "")


def refreshed(
    old: str, lines: Sequence[str], drawn: Iterable[str], left: Iterable[str], rolled: str
) -> str:
    """`drawn` are the lines known to be ours. Any other stays, below what it followed.

    One that we `left` there, and that the GM has deleted or reworded, is not put back.
    """
    fresh, drawn = set(map(words, lines)), set(map(words, drawn))
    found = list(_unwrapped(old.split("\n")[1:-1], fresh | drawn))
    struck = set(map(words, left)) - {"", *map(words, found)} if found else set()
    changed = dict(zip(_places(lines), map(words, lines), strict=True))
    theirs, above = defaultdict[str, list[str]](list), ""
    for at, (line, place) in enumerate(zip(found, _places(found), strict=True)):
        if not line.strip("> \t"):
            continue
        if words(line) and words(line) in fresh:
            above = words(line)
        elif not words(line) or words(line) not in drawn:
            gap = found[at - 1 : at] if not found[at - 1].strip("> \t") else []
            theirs[above] += [*gap, line]
        else:
            above = changed.get(place, above)
    merged = [*theirs.pop("", ()), ""]
    for line in lines:
        merged += [line] * bool(words(line) not in struck and (line or merged[-1]))
        merged += theirs.pop(words(line), ())
    closing = f"<!-- vaultfate brief ends{f': rolled through {rolled}' * bool(rolled)} -->"
    new = "\n".join([_BEGIN, *merged, *[""] * bool(merged[-1]), closing])
    return old if _said(old) == _said(new) else new


def _places(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A line of ours that has changed is known by its section, and its words up to a link."""
    section = ""
    for line in lines:
        section = words(line) if line.startswith("#") else section
        yield section, words(line).partition("]]")[0]


def _unwrapped(lines: list[str], ours: set[str]) -> Iterator[str]:
    """A linter may have broken a long line of ours into several."""
    at = 0
    while at < len(lines):
        run = [lines[at], *(line.lstrip("> \t") for line in lines[at + 1 : at + _MAX_WRAPS])]
        fits = (n for n in range(1, len(run) + 1) if words(" ".join(run[:n])) in ours)
        count = next(fits, 1)
        yield " ".join(run[:count])
        at += count


def _said(text: str) -> list[str]:
    return " ".join(map(words, text.split("\n"))).split()
