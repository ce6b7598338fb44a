"""Choosing a stub's questions: those that use most of the wiki, and were least asked of late."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from vaultfate.ground.dice.keyed import Dice, choose
from vaultfate.play.story.stubs.bank import Table, outcomes, turns
from vaultfate.play.story.stubs.bank.motives import MOTIVES
from vaultfate.play.story.stubs.bank.party import PART, SCENES, SIGNS
from vaultfate.play.story.stubs.fields import Occasion, Situation, fields_of, shared_fields

_TABLES: dict[Occasion, tuple[Table, ...]] = {
    "worse": (turns.WORSE, MOTIVES, PART, SIGNS),
    "better": (turns.BETTER, MOTIVES, PART, SIGNS),
    "expired": (turns.EXPIRED, MOTIVES, PART, SIGNS),
    "won": (outcomes.WON, MOTIVES, PART, SIGNS),
    "finished": (outcomes.FINISHED, MOTIVES, PART, SIGNS),
    "happening": (outcomes.HAPPENING, MOTIVES, SCENES),
}
# How much a question gains by using each field. Any other name is worth 1.
_WORTH = {"deed": 8, "unexplained": 5, "lately": 2, "owes": 2, "doing": 2}
_WORTH |= {"wants": 3, "secret": 3, "fears": 3}
_WORTH |= dict.fromkeys(("stranger", "newcomer", "name", "whose", "s", "is", "has", "does"), 0)
_USED_ALREADY = -1  # in place of that, for a name or fact that this stub has asked about
# And what it loses.
_ASKED_BEFORE = 5  # each time that a recent stub asked it
_MOST_FOR_AN_OPENING = 3  # at 1 each time that a recent stub recalled the same thing
_MAX_SUBJECTS = 5
_FIELD = re.compile(r"\{(\w+)\}")
_KIND_OF_CHANGE = re.compile(r"(?:(An? [\w -]+): )?(.*)")


class _Question(NamedTuple):
    text: str  # a format string
    opening: str
    needs: frozenset[str]
    wording: str  # the longest stretch without a field, by which it is known in an older stub


def ask(situation: Situation, dice: Dice) -> list[str]:
    """One question from each table."""
    shared = shared_fields(situation, dice)
    subjects = [subject for subject in situation.cast if subject.has_motives][:_MAX_SUBJECTS]
    choices = [shared | fields_of(subject, situation, dice) for subject in subjects]
    times_asked = cache(situation.recent.count)
    asked: list[str] = []
    for table in _TABLES[situation.occasion]:
        scores, so_far = {}, "\n".join(asked)
        for question in _questions(table):
            for fields in [shared] if question.needs <= shared.keys() else choices:
                if question.needs <= fields.keys():
                    stale = _staleness(question, fields, times_asked)
                    text = question.text.format_map(fields)
                    scores[text] = _worth(question, fields, so_far) - stale
        top = max(scores.values())
        asked.append(choose([text for text, score in scores.items() if score == top], dice))
    return asked


def _worth(question: _Question, fields: Mapping[str, str], so_far: str) -> int:
    used = ((_WORTH.get(name, 1), fields[name]) for name in question.needs)
    return sum(_USED_ALREADY if words in so_far else worth for worth, words in used if worth)


def _staleness(question: _Question, fields: Mapping[str, str], times: Callable[[str], int]) -> int:
    opened = times(question.opening.format_map(fields)) if question.opening else 0
    return _ASKED_BEFORE * times(question.wording) + min(opened, _MOST_FOR_AN_OPENING)


def _questions(table: Table) -> Iterator[_Question]:
    return (_question(opening, typed) for opening in table for typed in table[opening])


@cache
def _question(opening: str, typed: str) -> _Question:
    found = _KIND_OF_CHANGE.fullmatch(typed)
    assert found
    change, asks = found.groups()
    text = " ".join(filter(None, (change and f"**{change}.**", opening, asks)))
    wording = max(_FIELD.split(asks)[::2], key=len)
    return _Question(text, opening, frozenset(_FIELD.findall(text)), wording)
