"""A note's aliases, read without the rest of it. This may run on every note in a vault."""

import re

from vaultfate.ground.markdown.properties import YamlError, parse_properties
from vaultfate.ground.markdown.values import as_items

_CLOSING = re.compile(rb"[\r\n]---")
_ALIASES = re.compile(rb"(?i)[\r\n](alias(?:es)?[ \t]*:[^\r\n]*(?:[\r\n]+[ \t\]-][^\r\n]*)*)")
_ITEM = r"""(?:"[^"\\\n]*"|'[^'\n]*'|\w(?:[^\n:#,\[\]{}]*[^\s:#,\[\]{}])?)"""
_ON_ONE_LINE = re.compile(rf"\w+: +\[ *({_ITEM}(?: *, *{_ITEM})*)? *\] *")


def aliases_in(content: bytes) -> tuple[str, ...]:
    """None if they can't be read: the note is then known by its name alone."""
    closing = content.startswith((b"---", b"\xef\xbb\xbf---")) and _CLOSING.search(content)
    found = closing and _ALIASES.search(content, 0, closing.start())
    if not found:
        return ()
    try:
        value = parse_properties(_as_block("\n".join(found[1].decode().splitlines())))[0].value
    except (YamlError, UnicodeDecodeError, IndexError):
        return ()
    return tuple(filter(None, as_items(value)))


def _as_block(typed: str) -> str:
    """A list in brackets, in the shape that is read without ruamel."""
    if listed := _ON_ONE_LINE.fullmatch(typed):
        typed = "aliases:" + "".join(f"\n- {item}" for item in re.findall(_ITEM, listed[1] or ""))
    return f"{typed}\n"
