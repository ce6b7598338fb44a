"""Making one short paragraph of all the lines about a piece."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.stubs import Stub
from vaultfate.history.quoting import as_sentence
from vaultfate.history.telling import GONE, WHY, WRITTEN
from vaultfate.kinds.rumours.lines import TOLD

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?![^\[]*\]\])")


class Happening(NamedTuple):
    """One line of the chronicle, or all that is to be told of one piece."""

    day: Day  # of the latest
    path: str  # empty if it is about no note
    words: str  # Markdown
    stubs: tuple[Stub, ...] = ()  # that it made, oldest first
    minor: bool = False  # it is not in the chronicle
    last_turn: str = ""  # the words from its last stub on, or from the GM's answer to one


def merged(lines: Sequence[Happening], *, repeats_itself: bool = False) -> Happening:
    """What the party heard comes last, since word trails the event."""
    lines = sorted(lines, key=lambda line: bool(TOLD.read(line.words)))
    said = [as_sentence(line.words) if line.words else "" for line in lines]
    turn, asked = len(lines), 0
    for at, line in enumerate(lines):
        # The GM's answer needs no label when it comes after what asked for it.
        if asked and said[at].startswith((WRITTEN, WHY)):
            said[at], asked = said[at].partition("** ")[2], asked - 1
        asked += len(line.stubs) + said[at].endswith(GONE)
        turn = at if line.stubs or said[at].startswith(WRITTEN) else turn
    return Happening(
        max(line.day for line in lines),
        lines[0].path,
        " ".join(filter(None, _each_once(said) if repeats_itself else said)),
        tuple(dict.fromkeys(stub for line in lines for stub in line.stubs)),
        all(line.minor for line in lines),
        " ".join(s for s, line in zip(said[turn:], lines[turn:], strict=True) if not line.minor),
    )


def times(count: int) -> str:
    return {1: "", 2: " twice", 3: " three times"}.get(count, f" {count} times")


def _each_once(said: list[str]) -> list[str]:
    counts = Counter(each for words in said if words for each in _BETWEEN_SENTENCES.split(words))
    return [
        f"{words.removesuffix('.')} ({times(count).strip()})." if count > 1 else words
        for words, count in counts.items()
    ]
