"""Comparing lines by their words. Prettier and Obsidian Linter restyle any note, ours included."""

import re
import unicodedata

_MARKER = r"^[\s>]*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})(?:\s+|$))?"
_STYLE = str.maketrans("’‘“”|", "''\"\" ", "*_\\")


def words(line: str) -> str:
    """The same for two lines that differ only in markup, spacing, quotation marks or case.

    A tick, a link's target and ~~striking out~~ all mean something, so they count.
    """
    if not line.strip("|:-*_ \t\r"):
        return ""  # a rule, or the line under a table's headings
    text = re.sub(_MARKER, "", line).translate(_STYLE).replace("…", "...")
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def unlinted(text: str) -> str:
    """A line's text in the style that we write, so that its template can read it back."""
    if "__" in text:
        text = re.sub(r"(?<![\w\\])__(?=\S)(.+?)(?<=[^\s\\])__(?!\w)", r"**\1**", text)
    return text
