"""A note's properties, each with the span of text that it was read from."""

import re
from typing import NamedTuple

from vaultfate.notes.values import NULLS, Value

_SCALAR = r"""(?:"[^"\\\n]*"|'[^'\n]*'|(?:-(?=\d))?\w(?:[^\n:#]*[^\s:#])?)"""
_SIMPLE = re.compile(
    rf"(\w(?:[\w -]{{0,99}}\w)?):"
    rf"( +{_SCALAR}| *\r?\n( *)- {_SCALAR}(?: *\r?\n\3- {_SCALAR})*|) *\r?\n"
)


class Property(NamedTuple):
    key: str
    value: Value
    start: int  # where its key starts
    colon: int  # just past the colon
    end: int  # just past the value
    nested: bool = False  # a mapping, or a list of more than text: `value` is its source
    shared: bool = False  # has an anchor, alias or tag, so editing it could change others


class YamlError(ValueError):
    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


def fold_key(key: str) -> str:
    folded = key.strip().casefold().replace(" ", "_").replace("-", "_")
    return folded.replace("rumor", "rumour")


def parse_properties(head: str) -> list[Property]:
    simple = parse_simple(head)
    if simple is not None:
        return simple
    from vaultfate.notes.yaml_spans import compose_properties

    return compose_properties(head)


def parse_simple(head: str) -> list[Property] | None:
    """The plain shapes that we and Obsidian write, or None for anything else.

    ruamel takes a hundred times as long over these. A test holds the two to the same answers.
    """
    if len(head) > 8192 or not head.replace("\n", "").replace("\r", "").isprintable():
        return None
    properties, position = [], 0
    while position < len(head):
        found = _SIMPLE.match(head, position)
        if not found:
            return None
        value: Value = _unquote(found[2])
        if found[3] is not None:
            items = found[2].split("\n")[1:]
            value = tuple(text for item in items if (text := _unquote(item.strip()[1:])))
        properties.append(Property(found[1], value, position, *found.span(2)))
        position = found.end()
    return properties


def _unquote(source: str) -> str:
    text = source.strip()
    if text.startswith(("'", '"')):
        return text[1:-1]
    return "" if text in NULLS else text
