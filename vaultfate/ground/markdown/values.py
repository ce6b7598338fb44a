"""Property values, and how we spell them in YAML."""

import json
import re
from datetime import date
from typing import NamedTuple, TypeAlias

Value: TypeAlias = str | tuple[str, ...]
"""As read: always text, since `1491-02-30` and `no` must stay what the GM typed. Blank is ""."""

NewValue: TypeAlias = str | int | bool | tuple[str, ...]

NULLS = {"", "~", "null", "Null", "NULL"}
_PLAIN = re.compile(r"(?=.*[^\W\d_])(-(?=\d))?\w[\w '’().,/!?-]*(?<! )")
_NOT_TEXT = re.compile(r"(?i)true|false|null|yes|no|on|off|y|n|-?\d[\d_.+a-fox-]*")
# YAML forbids these raw or breaks lines at them, and Templater would run a "<%".
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|<(?=%)")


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
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", double_quoted)


def _reads_back_plain(text: str) -> bool:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return bool(_PLAIN.fullmatch(text)) and not _NOT_TEXT.fullmatch(text)
    try:
        date.fromisoformat(text)
    except ValueError:
        return False  # other programs' YAML readers raise on it
    return True
