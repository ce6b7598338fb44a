"""Keeping the GM's text as text, wherever in a note we put it."""

import re
from functools import lru_cache

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]"
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~^&]|(?<=[%=])[%=]|(?<=<)%|(?<=:):")
_BEYOND_ITS_LINE = re.compile(r"(\\.)|[`<]|(?<=[%<])%|(?<=\$)\$")
_MERMAID_SYNTAX = re.compile(r'[:;#%"`<>&\\$]')


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else re.sub(_CONTROL, " ", text)).split())


@lru_cache(maxsize=4096)  # most cells of a dashboard are alike
def literal(text: str) -> str:
    """A name or title: shown character for character."""
    return _MARKUP.sub(_backslashed, one_line(text))


def inline(text: str) -> str:
    """A sentence of the GM's: its links and emphasis work, but nothing outlasts its line."""
    return _BEYOND_ITS_LINE.sub(lambda found: found[1] or _backslashed(found), one_line(text))


def unescaped(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)


def cell(markdown: str) -> str:
    if "|" not in markdown:
        return markdown
    return re.sub(r"\\.|\|", lambda found: "\\|" if found[0] == "|" else found[0], markdown)


def inert(markdown: str) -> str:
    """Templater runs <% … %> in any new note."""
    return markdown.replace("<%", "&lt;%")


def chart_label(text: str) -> str:
    """Gantt labels can't be quoted, so their punctuation goes as character codes.

    The invisible first character keeps a name such as "Section 9" from being a keyword.
    """
    return "\u200b" + _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", one_line(text))


def _backslashed(found: re.Match[str]) -> str:
    return "\\" + found[0]
