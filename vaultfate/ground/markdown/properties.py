"""A note's properties, each with the span of text that it was read from, and how we spell them."""

import json
import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple, TypeAlias

_MAX_SIMPLE = 8192
_SCALAR = r"""(?:"[^"\\\n]*"|'[^'\n]*'|(?:-(?=\d))?\w(?:[^\n:#]*[^\s:#])?)"""
_SIMPLE = re.compile(
    rf"(\w(?:[\w -]{{0,99}}\w)?):"
    rf"( +{_SCALAR}| *\r?\n( *)- {_SCALAR}(?: *\r?\n\3- {_SCALAR})*|) *\r?\n"
)


Value: TypeAlias = str | tuple[str, ...]
"""As read: always text, since `1491-02-30` and `no` must stay what the GM typed. Blank is ""."""

NewValue: TypeAlias = str | int | bool | tuple[str, ...]

NULLS = {"", "~", "null", "Null", "NULL"}
_PLAIN = re.compile(r"(?=.*[^\W\d_])(-(?=\d))?\w[\w '’().,/!?-]*(?<! )")
_NOT_TEXT = re.compile(r"(?i)true|false|null|yes|no|on|off|y|n|-?\d[\d_.+a-fox-]*")
# YAML forbids these raw or breaks lines at them, and Templater would run a "<%".
_NEEDS_ESCAPE = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|<(?=%)"


class Written(NamedTuple):
    value: Value
    source: str  # all that follows the key's colon, up to any comment


def as_items(value: Value) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def as_read(value: NewValue) -> Value:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int) else value


def spell(value: NewValue, like: str = "") -> Written:
    """`like` is the source that this replaces, whose quotes and spacing it keeps."""
    if isinstance(value, tuple):
        return Written(value, "".join(f"\n  - {scalar(item)}" for item in value))
    if value == "":
        return Written("", "")
    only_item = re.fullmatch(r"(\s*?\n *- +)([^\n]*)()|(\s*\[)([^\[\],\n]+)(\])", like)
    if only_item:
        lead, old, tail = (part for part in only_item.groups() if part is not None)
        spelled = scalar(value, old[:1] if tail == "" or "," not in str(value) else '"')
        return Written((str(as_read(value)),), lead + spelled + tail)
    gap = re.match(r"[ \t]*(?=\S)", like)
    return Written(as_read(value), ((gap and gap[0]) or " ") + scalar(value, like.lstrip()[:1]))


def with_item(old: Written, item: str) -> Written:
    """Add to a list, keeping the items already there as they were typed."""
    if isinstance(old.value, str):
        return spell((old.value, item) if old.value else (item,))
    value = (*old.value, item)
    if old.source.lstrip().startswith("["):
        opened = old.source[:-1].rstrip(" ")
        comma = "" if opened.rstrip().endswith(("[", ",")) else ", "
        return Written(value, opened + comma + scalar(item, '"') + "]")
    indents = re.findall(r"\n( *)-", old.source) or ["  "]
    return Written(value, f"{old.source}\n{indents[0]}- {scalar(item)}")


def scalar(value: str | int | bool, quote: str = "") -> str:
    text = str(as_read(value))
    if quote == "'" and text.isprintable() and "<%" not in text:
        return "'" + text.replace("'", "''") + "'"
    if quote != '"' and (not isinstance(value, str) or _reads_back_plain(text)):
        return text
    double_quoted = json.dumps(text, ensure_ascii=False)  # JSON strings are YAML too
    return re.sub(_NEEDS_ESCAPE, lambda found: f"\\u{ord(found[0]):04x}", double_quoted)


def _reads_back_plain(text: str) -> bool:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return bool(_PLAIN.fullmatch(text)) and not _NOT_TEXT.fullmatch(text)
    try:
        date.fromisoformat(text)
    except ValueError:
        return False  # other programs' YAML readers raise on it
    return True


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
