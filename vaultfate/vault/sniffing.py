"""Telling from a note's first bytes whether it might concern us. This runs on every note."""

import os
import re
from enum import Enum

from vaultfate.notes.note import MAX_NOTE_BYTES

_FIRST_READ = 2048
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_OPENING = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(\s*)---")
_CLOSING = re.compile(rb"[\r\n]---[ \t]*[\r\n]")
_KEY = rb"""[\r\n{,][ \t]*["']?(?:fate[_ -])?%b["']?[ \t]*[:=]"""
_FATE, _STATUS, _DEADLINE, _COUNTER = (
    re.compile(_KEY % key) for key in (b"fate", b"status", b"deadline", b"(?:failures|successes)")
)


class Sign(Enum):
    MARKED = "has a fate property"
    MISPLACED = "has one, below blank lines"
    LOOKALIKE = "has a thread's properties, and no fate"


def sniff(file: str) -> Sign | None:
    head, misplaced = _head(file)
    if b"fate" in head and _FATE.search(head):
        return Sign.MISPLACED if misplaced else Sign.MARKED
    if b"deadline" in head and all(key.search(head) for key in (_STATUS, _DEADLINE, _COUNTER)):
        return Sign.LOOKALIKE
    return None


def _head(file: str) -> tuple[bytes, bool]:
    descriptor = os.open(file, _READING)
    try:
        raw, size = b"", _FIRST_READ
        while True:
            chunk = os.read(descriptor, size)
            raw += chunk
            # Without its zeros, a note saved as UTF-16 is noticed and refused, not passed over.
            text = raw.replace(b"\0", b"")
            opening = _OPENING.match(text)
            if not opening:
                return b"", False
            closing = _CLOSING.search(text, opening.end())
            if closing or not chunk or len(raw) > MAX_NOTE_BYTES:
                return text[: closing.start() if closing else None].lower(), bool(opening[1])
            size *= 8
    finally:
        os.close(descriptor)
