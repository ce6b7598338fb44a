"""Leap rules in words, as in "every 4, except every 100, but every 400"."""

import re
from itertools import pairwise

from vaultfate.ground.calendars.calendar import DateError, LeapRule
from vaultfate.ground.calendars.spans import fold

MAX_CYCLE = 20_000
_CLAUSE = re.compile(
    r"(but not|not|skip|except|unless|but|yet|and|or)? ?(?:also )?(?:in |if )?(?:years? )?"
    r"(?:every |divisible by )?(\d{1,9})(?:st|nd|rd|th)?(?: years?)?(?: |$)"
)
_START = re.compile(r" (?:starting|(?:starting )?(?:from|in|offset)) (?:year )?(-?\d{1,9})$")
_HOW = 'that is not a leap rule, such as "every 4" or "every 4, except every 100, but every 400".'


def read_leap_rule(typed: str) -> LeapRule | None:
    """None for every year."""
    text = " ".join(re.findall(r"-?[^\W_]+", fold(typed)))
    if text in ("", "all", "always", "every year", "every"):
        return None
    start = _START.search(text)
    text = text[: start.start()] if start else text
    clauses: list[tuple[int, bool]] = []
    while text:
        clause = _CLAUSE.match(text)
        if not clause or not int(clause[2]) or bool(clause[1]) != bool(clauses):
            raise DateError(_HOW)
        interval = int(clause[2])
        clauses.append((interval, _leaps(clause[1], interval, *clauses[-1]) if clauses else True))
        text = text[clause.end() :]
    rule = LeapRule(tuple(clauses), int(start[1]) if start else 0)
    if rule.cycle > MAX_CYCLE:
        raise DateError(f"it repeats too rarely. The limit is every {MAX_CYCLE:,} years.")
    return rule


def _leaps(word: str, interval: int, last_interval: int, last_leaps: bool) -> bool:
    """English turns these words round: "except every 100, unless every 400" brings years back."""
    within = interval % last_interval == 0
    if word in ("except", "unless"):
        return within and not last_leaps
    if word in ("but", "yet"):
        return not (within and last_leaps)
    return word in ("and", "or") and (within or last_leaps)


def in_words(rule: LeapRule) -> str:
    joints = {(True, True): "and", (True, False): "except", (False, True): "but"}
    clauses = (
        f", {joints.get((last_leaps, leaps), 'not')} every {interval}"
        for (_, last_leaps), (interval, leaps) in pairwise(rule.clauses)
    )
    start = f" from year {rule.offset}" * bool(rule.offset)
    return f"every {rule.clauses[0][0]}{''.join(clauses)}{start}"
