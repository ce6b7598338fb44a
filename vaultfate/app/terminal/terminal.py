"""Putting text on the terminal. Users' text is never markup, and never a control sequence."""

import json
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TextIO
from urllib.parse import quote

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# For a Windows pipe, which can't encode our symbols.
_IN_ASCII = str.maketrans(
    {"●": "*", "○": ".", "◆": "#", "─": "-", "█": "#", "░": ".", "→": "->", "·": "-", "±": "+/-"}
)
_VIRTUAL_TERMINAL = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


class Text(NamedTuple):
    """A run of text in one style."""

    words: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False
    url: str = ""


COLOURS = {"": None, "good": "green", "bad": "red", "notable": "yellow"}
"""By tone."""


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def note_link(vault: str, path: str, words: str, *, bold: bool = False) -> Text:
    vault, file = (quote(part, safe="", errors="replace") for part in (vault, path))
    return Text(words, bold=bold, url=f"obsidian://open?vault={vault}&file={file}")


def say(*parts: str | Text, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    styled = wanted and stream.isatty() and _understands_escapes(stream)
    line = "".join(_render(Text(p) if isinstance(p, str) else p, styled) for p in parts).rstrip()
    if not (stream.encoding or "").lower().startswith("utf"):
        line = line.translate(_IN_ASCII)
    click.echo(line, err=err)


def heading(title: str) -> None:
    say()
    say(Text(title, bold=True))


def table(columns: Sequence[str], rows: Sequence[Sequence[Text]]) -> None:
    lines = [[Text(column, dim=True) for column in columns], *rows]
    sizes = [[_width(cell.words) for cell in line] for line in lines]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    for line, size in zip(lines, sizes, strict=True):
        padded = ((c, " " * (w - s + 2)) for c, w, s in zip(line, widths, size, strict=True))
        say("  ", *(part for pair in padded for part in pair))


def progress(trials: range) -> Iterator[int]:
    """A bar on standard error, once the work has taken a second."""
    started, rest = time.monotonic(), iter(trials)
    for done, trial in enumerate(rest, 1):
        yield trial
        if time.monotonic() - started > 1 and sys.stderr.isatty():
            with click.progressbar(
                rest, len(trials) - done, "Playing it out", file=sys.stderr, update_min_steps=10
            ) as bar:
                yield from bar


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


@cache
def _understands_escapes(stream: TextIO) -> bool:
    """A classic Windows console prints them as they are until it is told not to."""
    if sys.platform == "win32":
        import msvcrt
        from ctypes import byref, windll, wintypes

        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
        return bool(
            windll.kernel32.GetConsoleMode(console, byref(mode))
            and windll.kernel32.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL)
        )
    return True


def _render(text: Text, styled: bool) -> str:
    words = printable(text.words)
    if not styled:
        return words
    style: dict[str, Any] = {"fg": text.colour, "bold": text.bold or None, "dim": text.dim or None}
    if any(style.values()):
        words = click.style(words, **style)
    return f"\x1b]8;;{text.url}\x1b\\{words}\x1b]8;;\x1b\\" if text.url else words


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shown)
