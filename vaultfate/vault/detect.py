"""Telling from a note's first bytes whether it concerns us, and its aliases. This runs on all."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum

from vaultfate.ground.markdown.note import MAX_NOTE_BYTES
from vaultfate.ground.markdown.properties import YamlError, as_items, parse_properties

FIRST_READ = 1024

_MAY_OPEN_PROPERTIES = frozenset(b"- \t\r\n\xef\xfe\xff")
_OPENING = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(\s*)---"
_CLOSING = re.compile(rb"---(?<=[\r\n]---)[ \t]*[\r\n]")  # a literal first makes it quick
_KEY = rb"""[\r\n{,][ \t]*["']?(?:fate[_ -])?%b["']?[ \t]*[:=]"""
_FATE = re.compile(_KEY % b"fate")
_OF_A_THREAD = (b"status", b"deadline", b"(?:failures|successes)")
_ONCE_PLAYED = (
    _KEY % b"last_check",
    _KEY % b"status" + rb"\W*(?:great|good|neutral|stable|bad|dire)",
)
_ENDED = _KEY % b"state" + rb"\W*(?:closed|faded)"


class Sign(Enum):
    MARKED = "has a fate property"
    MISPLACED = "has one, below blank lines"
    LOOKALIKE = "has a thread's properties, and no fate"


def is_surely_not_ours(raw: bytes) -> bool:
    """From a note's first bytes. This settles nearly all of a vault, so it is kept bare."""
    head, closed, _ = raw.partition(b"\n---\n")
    if not closed or head[:4] != b"---\n":
        return not raw or raw[0] not in _MAY_OPEN_PROPERTIES
    head = head.lower()
    return head.find(b"fate") < 0 and head.find(b"status") < 0


def detect(read: Callable[[int], bytes], raw: bytes | None = None) -> Sign | None:
    """`read` gives up to so many more of the note's bytes, after the `raw` ones if given."""
    raw = read(FIRST_READ) if raw is None else raw
    if not raw or raw[0] not in _MAY_OPEN_PROPERTIES:
        return None
    closing = _CLOSING.search(raw, 3) if raw.startswith(b"---") else None
    head, misplaced = (raw[: closing.start()], False) if closing else _head(read, raw)
    head = head.lower()
    if head.find(b"fate") >= 0 and _FATE.search(head):
        return Sign.MISPLACED if misplaced else Sign.MARKED
    if head.find(b"deadline") >= 0 and all(re.search(_KEY % key, head) for key in _OF_A_THREAD):
        return Sign.LOOKALIKE
    if head.find(b"last_check") >= 0 and all(re.search(line, head) for line in _ONCE_PLAYED):
        return None if re.search(_ENDED, head) else Sign.LOOKALIKE
    return None


def _head(read: Callable[[int], bytes], raw: bytes) -> tuple[bytes, bool]:
    """Properties that are long or start oddly, and whether blank lines lie above them."""
    while True:
        # Without its zeros, a note saved as UTF-16 is noticed and refused, not passed over.
        text = raw.replace(b"\0", b"")
        opening = re.compile(_OPENING).match(text)
        if not opening:
            return b"", False
        closing = _CLOSING.search(text, opening.end())
        more = b"" if closing or len(raw) > MAX_NOTE_BYTES else read(4 * len(raw))
        if not more:
            return text[: closing.start() if closing else None], bool(opening[1])
        raw += more


_ALIASES = rb"(?i)[\r\n]((?:alias(?:es)?|title|name)[ \t]*:[^\r\n]*(?:[\r\n]+[ \t\]-][^\r\n]*)*)"
_ITEM = r"""(?:"[^"\\\n]*"|'[^'\n]*'|\w(?:[^\n:#,\[\]{}]*[^\s:#,\[\]{}])?)"""
_ON_ONE_LINE = rf"\w+: +\[ *({_ITEM}(?: *, *{_ITEM})*)? *\] *"


def aliases_in(content: bytes) -> tuple[str, ...]:
    """With its title or name. Any that can't be read are left out."""
    closing = content.startswith((b"---", b"\xef\xbb\xbf---")) and re.search(rb"[\r\n]---", content)
    names: list[str] = []
    for typed in re.compile(_ALIASES).findall(content, 0, closing.start()) if closing else ():
        with suppress(YamlError, UnicodeDecodeError, IndexError):
            found = parse_properties(_as_block("\n".join(typed.decode().splitlines())))[0]
            names += as_items(found.value)
    return tuple(dict.fromkeys(filter(None, names)))


def _as_block(typed: str) -> str:
    """A list in brackets, in the shape that is read without ruamel."""
    if listed := re.fullmatch(_ON_ONE_LINE, typed):
        typed = "aliases:" + "".join(f"\n- {item}" for item in re.findall(_ITEM, listed[1] or ""))
    return f"{typed}\n"
