"""Our part of a brief's note, and refreshing it around whatever the GM has written there.

Its closing marker keeps a checksum of each line that we drew, so any other line is the GM's.
"""

import re
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from vaultfate.ground.markdown.note import Note

_BEGIN = "<!-- vaultfate brief begins: whatever you write here stays -->"
_BEGINS = re.compile(rf"(?m)^{_BEGIN}[ \t]*\r?$")
_SUMS = r"((?:[A-Za-z0-9+/]{4})*)"
_ENDS = re.compile(rf"(?m)^<!-- vaultfate brief ends · (.{{1,80}}?) · {_SUMS} · {_SUMS} -->")
_BYTES = 3  # to a checksum, which base64 writes as four letters


class BriefBlock(NamedTuple):
    text: str = ""  # markers and all
    date: str = ""  # the last dawn that it covers
    seen: tuple[int, ...] = ()  # the lines of the chronicle and the news that it covers from then
    drawn: tuple[int, ...] = ()


class _Place(NamedTuple):
    """A line, by what it is about. With no subject, the end of a section."""

    section: str
    subject: str | None = None
    nth: int = 0


_TOP = _Place("", "")


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace")) & 0xFFFFFF


def read_brief_block(note: Note) -> BriefBlock:
    """Empty if the GM has deleted or changed a marker: all that is left is then theirs."""
    end = _ENDS.search(note.view, note.body_start)
    starts = list(_BEGINS.finditer(note.view, note.body_start, end.start() if end else 0))
    if not end or not starts:
        return BriefBlock()
    text = note.source(starts[-1].start(), end.end())
    return BriefBlock(text, end[1], _unpacked(end[2]), _unpacked(end[3]))


def refreshed(old: BriefBlock, lines: Sequence[str], date: str, seen: Iterable[int]) -> str:
    """The GM's lines stay below what they followed. One of ours that they changed stays so."""
    fresh, found = [_sum(line) for line in lines if line], old.text.split("\n")[1:-1]
    places = _places(lines)
    theirs = _passages(found, Counter(old.drawn) | Counter(fresh), {_TOP, *places})
    removed = Counter(old.drawn) - Counter(map(_sum, found))
    merged = ["", *theirs.pop(_TOP, [])]
    for section, group in groupby(zip(places, lines, strict=True), lambda each: each[0].section):
        for place, line in group:
            removed[_sum(line)] -= 1
            if removed[_sum(line)] < 0 and (line or merged[-1]):
                merged.append(line)
            merged += theirs.pop(place, [])
        _append(merged, theirs.pop(_Place(section), []))
    for passage in theirs.values():
        _append(merged, passage)
    closing = f"<!-- vaultfate brief ends · {date} · {_packed(seen)} · {_packed(fresh)} -->"
    return "\n".join([_BEGIN, *merged, *[""] * bool(merged[-1]), closing])


def _places(lines: Iterable[str]) -> list[_Place]:
    section, places, counts = "", [], Counter[tuple[str, str]]()
    for line in lines:
        section, subject = line if line.startswith("## ") else section, line.partition(" · ")[0]
        counts[section, subject] += 1
        places.append(_Place(section, subject, counts[section, subject]))
    return places


def _passages(found: list[str], ours: Counter[int], known: set[_Place]) -> dict[_Place, list[str]]:
    """The GM's lines, with the blank ones beside them, by the place that they follow."""
    our_lines, below = [], [list[str]()]
    for line in found:
        ours[_sum(line)] -= 1
        if ours[_sum(line)] >= 0:
            our_lines.append(line.strip(" "))
            below.append([])
        elif line or our_lines or below[0]:
            below[-1].append(line)
    passages: defaultdict[_Place, list[str]] = defaultdict(list)
    for place, lines in zip([_TOP, *_places(our_lines)], below, strict=True):
        if "".join(lines).strip():
            passages[place if place in known else _Place(place.section)] += lines
    return passages


def _append(merged: list[str], passage: list[str]) -> None:
    """Above the blank line that ends a section."""
    if passage:
        gap = [merged.pop()] if len(merged) > 1 and not merged[-1] else []
        merged += passage + gap * bool(passage[-1])


def _sum(line: str) -> int:
    return checksum(line.strip())


def _packed(sums: Iterable[int]) -> str:
    return b64encode(b"".join(each.to_bytes(_BYTES) for each in sums)).decode()


def _unpacked(packed: str) -> tuple[int, ...]:
    raw = b64decode(packed)
    return tuple(int.from_bytes(raw[at : at + _BYTES]) for at in range(0, len(raw), _BYTES))
