"""A note's properties, each with the span of text that it was read from."""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.ground.markdown.values import NULLS, Value

_MAX_SIMPLE = 8192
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
    from vaultfate.ground.markdown.yaml_spans import compose_properties

    return compose_properties(head)


def parse_simple(head: str) -> list[Property] | None:
    """The plain shapes that we and Obsidian write, or None for anything else.

    ruamel takes a hundred times as long over these. A test holds the two to the same answers.
    """
    if len(head) > _MAX_SIMPLE or not head.replace("\n", "").replace("\r", "").isprintable():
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


def plain_values(head: str) -> dict[str, str] | None:
    """By folded key, if each property is one line of `parse_simple`'s and no key comes twice.

    Years of jobs and stubs repeat the same few lines, and hardly any is edited again.
    """
    if len(head) > _MAX_SIMPLE:
        return None
    lines = [*map(_plain_line, head.split("\n")[:-1])]
    values = dict(filter(None, lines))
    return values if len(values) == len(lines) else None


@lru_cache(maxsize=4096)
def _plain_line(line: str) -> tuple[str, str] | None:
    parsed = parse_simple(line + "\n")
    return (fold_key(parsed[0].key), str(parsed[0].value).strip()) if parsed else None


def _unquote(source: str) -> str:
    text = source.strip()
    if text.startswith(("'", '"')):
        return text[1:-1]
    return "" if text in NULLS else text
