"""Making one short paragraph of all the lines about a piece."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.stubs import Stub
from vaultfate.history.quoting import as_sentence

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?![^\[]*\]\])")


class Happening(NamedTuple):
    """One line of the chronicle, or all that is to be told of one piece."""

    day: Day  # of the latest
    path: str  # empty if it is about no note
    words: str  # Markdown
    stubs: tuple[Stub, ...] = ()  # that it made, oldest first
    minor: bool = False  # it is not in the chronicle
    last_turn: str = ""  # the words from its last stub on


def merged(lines: Sequence[Happening], *, repeats_itself: bool = False) -> Happening:
    sentences = [as_sentence(line.words) for line in lines if line.words]
    turn = max((at for at, line in enumerate(lines) if line.stubs), default=len(lines))
    return Happening(
        max(line.day for line in lines),
        lines[0].path,
        " ".join(_each_once(sentences) if repeats_itself else sentences),
        tuple(stub for line in lines for stub in line.stubs),
        all(line.minor for line in lines),
        " ".join(line.words for line in lines[turn:] if not line.minor),
    )


def times(count: int) -> str:
    return {1: "", 2: " twice", 3: " three times"}.get(count, f" {count} times")


def _each_once(said: list[str]) -> list[str]:
    counts = Counter(each for words in said for each in _BETWEEN_SENTENCES.split(words))
    return [
        f"{words.removesuffix('.')} ({times(count).strip()})." if count > 1 else words
        for words, count in counts.items()
    ]
