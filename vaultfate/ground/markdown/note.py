"""One note: its text exactly as saved, and where its properties and body lie in that."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from vaultfate.ground.markdown.properties import (
    NewValue,
    Property,
    Written,
    YamlError,
    as_items,
    fold_key,
    parse_properties,
    plain_values,
    spell,
)
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Unreadable

MAX_NOTE_BYTES = 16 * 2**20
MAX_HEAD_BYTES = 256 * 2**10
BOM = "\ufeff"
_T = TypeVar("_T")
_CLOSING = re.compile(r"\n---[ \t]*\r?\n")


def new_note(properties: Mapping[str, NewValue], body: str = "") -> str:
    head = "\n".join(f"{key}:{spell(value).source}" for key, value in properties.items())
    return f"---\n{head}\n---\n\n{body}".strip() + "\n"


def split_note(text: str) -> tuple[str, str] | None:
    """`fences.split`. That is slow to import, so the plain shapes are answered here."""
    if not text.startswith("---"):
        return None
    end = text.find("\n---")
    if text.startswith("---\n") and end > 0 and text.startswith("\n---\n", end):
        return text[4 : end + 1], text[end + 5 :]
    from vaultfate.ground.markdown import fences

    return fences.split(text)


def _top(text: str, start: int) -> str:
    """Enough to hold the properties, so that a long body isn't copied."""
    if not text.startswith("---", start):
        return ""
    closing = _CLOSING.search(text, start)
    return text[start : closing.end() if closing else None]


def _as_ours(by_key: dict[str, _T]) -> dict[str, _T]:
    """Where a note has both `fate_status` and `status`, the prefixed one is our `status`."""
    return by_key | {key[5:]: each for key, each in by_key.items() if key[:5] == "fate_"}


def _as_text(found: Property) -> str:
    return ", ".join(as_items(found.value)).strip()


class Note:
    """Raises Unreadable from `properties` and whatever uses it, not on construction."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        # Offsets are the same in both. Patterns run on `view`, edits splice into `text`.
        self.view = re.sub(r"\r(?!\n)", "\n", text) if "\r" in text else text
        self.body_start = self.head_start = self.head_end = int(text.startswith(BOM))
        self.has_head = self.unclosed = False
        try:
            top = _top(self.view, self.body_start)
            parts = split_note(top)
        except ValueError:
            parts, self.unclosed = None, True
        if parts:
            head, body = parts
            self.has_head = True
            self.head_start = self.view.index("\n") + 1
            self.head_end = self.head_start + len(head)
            self.body_start += len(top) - len(body)

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def body(self) -> str:
        return self.view[self.body_start :]

    @cached_property
    def newline(self) -> str:
        first = re.search(r"\r\n|\n|\r", self.text)
        return first[0] if first else "\n"

    @cached_property
    def properties(self) -> dict[str, list[Property]]:
        """By folded key. Their offsets count from `head_start`."""
        head = self.view[self.head_start : self.head_end]
        if len(head.encode()) > MAX_HEAD_BYTES:
            message = "the properties are past the limit of 256 KB. Move some into the body."
            raise Unreadable(self.path, 1, message)
        try:
            parsed = parse_properties(head)
        except YamlError as error:
            line = self.line_at(self.head_start + error.offset)
            raise Unreadable(self.path, line, str(error)) from None
        by_key: dict[str, list[Property]] = {}
        for found in parsed:
            by_key.setdefault(fold_key(found.key), []).append(found)
        return by_key

    @cached_property
    def ours(self) -> dict[str, list[Property]]:
        return _as_ours(self.properties)

    @cached_property
    def values(self) -> dict[str, str]:
        """Each of `ours` as one piece of text."""
        if self.plain is not None:
            return _as_ours(self.plain)
        return {key: _as_text(found[0]) for key, found in self.ours.items()}

    @cached_property
    def plain(self) -> dict[str, str] | None:
        """None if any property is a list, is given twice, or needs a real YAML parser."""
        return plain_values(self.view[self.head_start : self.head_end])

    def find(self, key: str) -> Property | None:
        return self.ours[key][0] if key in self.values else None

    def written(self, found: Property) -> Written:
        span = self.head_start + found.colon, self.head_start + found.end
        return Written(found.value, self.source(*span))

    def source(self, start: int, end: int) -> str:
        """A span as it was typed, but with plain line ends."""
        return self.view[start:end].replace("\r\n", "\n")

    def value(self, key: str) -> str:
        """As one piece of text; empty if blank or absent."""
        return self.values.get(key, "")

    def items(self, key: str) -> tuple[str, ...]:
        found = self.find(key)
        return as_items(found.value) if found and found.value else ()

    def line(self, number: int) -> str:
        return self._lines[number - 1].rstrip()

    @cached_property
    def _lines(self) -> list[str]:
        return self.view.split("\n")

    def line_at(self, offset: int) -> int:
        return self.view.count("\n", 0, offset) + 1

    def line_of(self, key: str) -> int:
        found = self.find(key)
        return self.line_of_property(found) if found else 1

    def line_of_property(self, found: Property) -> int:
        return self.line_at(self.head_start + found.start)

    def spliced(self, *splices: tuple[int, int, str]) -> "Note":
        """Replace spans that don't overlap. New text gets the note's own line ends."""
        parts, position = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            parts += [self.text[position:start], text.replace("\n", self.newline)]
            position = end
        return Note(self.path, "".join([*parts, self.text[position:]]))

    def line_end(self, offset: int) -> int:
        """Where the line that holds `offset` ends, before its line break."""
        end = self.view.find("\n", offset)
        if end < 0:
            return len(self.view)
        return end - (self.view[end - 1 : end] == "\r")
