"""Making one short paragraph of all the lines about a piece."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.core.log.quoting import as_sentence
from vaultfate.core.stubs import Stub
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.rumours.lines import TOLD
from vaultfate.play.story.chronicle.telling import GONE, WHY, WRITTEN

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?![^\[]*\]\])")


class Happening(NamedTuple):
    """One line of the chronicle, or all that is to be told of one piece."""

    day: Day  # of the latest
    path: str  # empty if it is about no note
    words: str  # Markdown
    stubs: tuple[Stub, ...] = ()  # that it made, oldest first
    minor: bool = False  # it is not in the chronicle
    last_turn: str = ""  # the words from its last stub on, or from the GM's answer to one
    heard: Day | None = None  # when word of that last reached the party
    trend: str = ""  # if all that there is to tell is which way a thread's checks went

    @property
    def is_rumour(self) -> bool:
        return bool(TOLD.read(self.words))


def merged(lines: Sequence[Happening], *, repeats_itself: bool = False) -> Happening:
    """What the party heard comes last, since word trails the event."""
    lines = sorted(lines, key=lambda line: line.is_rumour)
    said = [as_sentence(line.words) if line.words else "" for line in lines]
    turn = end = len(lines)
    unanswered = just_asked = 0
    for at, line in enumerate(lines):
        if said[at].startswith((WRITTEN, WHY)):
            # The GM's answer needs no label if it follows the only thing that asked for one.
            if unanswered == just_asked == 1:
                said[at], end = said[at].partition("** ")[2], at + 1
            unanswered = max(unanswered - 1, 0)
        just_asked = len(line.stubs) + said[at].endswith(GONE)
        unanswered += just_asked
        if line.stubs or said[at].startswith(WRITTEN):
            turn, end = at, at + 1
    # A rule's later turns have nothing to do with its stub.
    last_turn = range(turn, end if repeats_itself else len(lines))
    heard = (line.day for line in lines[turn:] if line.is_rumour and line.day >= lines[turn].day)
    return Happening(
        max(line.day for line in lines),
        lines[0].path,
        " ".join(filter(None, _each_once(said) if repeats_itself else said)),
        tuple(dict.fromkeys(stub for line in lines for stub in line.stubs)),
        all(line.minor for line in lines),
        " ".join(said[at] for at in last_turn if not lines[at].minor),
        max(heard, default=None),
        lines[0].trend * (len(lines) == 1),
    )


def times(count: int) -> str:
    return {1: "", 2: " twice", 3: " three times"}.get(count, f" {count} times")


def _each_once(said: list[str]) -> list[str]:
    counts = Counter(each for words in said if words for each in _BETWEEN_SENTENCES.split(words))
    return [
        f"{words.removesuffix('.')} ({times(count).strip()})." if count > 1 else words
        for words, count in counts.items()
    ]
