"""A note's aliases, read without the rest of it. This may run on every note in a vault."""

import re
from contextlib import suppress

from vaultfate.ground.markdown.properties import YamlError, parse_properties
from vaultfate.ground.markdown.values import as_items

_CLOSING = re.compile(rb"[\r\n]---")
_ALIASES = re.compile(
    rb"(?i)[\r\n]((?:alias(?:es)?|title|name)[ \t]*:[^\r\n]*(?:[\r\n]+[ \t\]-][^\r\n]*)*)"
)
_ITEM = r"""(?:"[^"\\\n]*"|'[^'\n]*'|\w(?:[^\n:#,\[\]{}]*[^\s:#,\[\]{}])?)"""
_ON_ONE_LINE = re.compile(rf"\w+: +\[ *({_ITEM}(?: *, *{_ITEM})*)? *\] *")


def aliases_in(content: bytes) -> tuple[str, ...]:
    """With its title or name. Any that can't be read are left out."""
    closing = content.startswith((b"---", b"\xef\xbb\xbf---")) and _CLOSING.search(content)
    names: list[str] = []
    for typed in _ALIASES.findall(content, 0, closing.start()) if closing else ():
        with suppress(YamlError, UnicodeDecodeError, IndexError):
            found = parse_properties(_as_block("\n".join(typed.decode().splitlines())))[0]
            names += as_items(found.value)
    return tuple(dict.fromkeys(filter(None, names)))


def _as_block(typed: str) -> str:
    """A list in brackets, in the shape that is read without ruamel."""
    if listed := _ON_ONE_LINE.fullmatch(typed):
        typed = "aliases:" + "".join(f"\n- {item}" for item in re.findall(_ITEM, listed[1] or ""))
    return f"{typed}\n"
