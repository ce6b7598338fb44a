"""A note's properties as typed values. Whatever is wrong is recorded, and reading goes on."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TypeVar

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import Span, read_span
from vaultfate.ground.dice.expressions import DiceError
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, closest, did_you_mean, quoted

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=str)
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)
_EVERYDAY_KEYS = {"fate", "publish", "draft", "aliases", "tags", "title", "fate_state"}


class BadValue(ValueError):
    """The message follows the name and value, as in: status "Dier" is not a status."""


@lru_cache(maxsize=1024)
def keyword(typed: str) -> str:
    """Without its case, emoji, brackets or other decoration."""
    return " ".join(re.findall(r"[^\W_]+", typed)).casefold()


def one_of(typed: str, choices: Collection[_Word], what: str) -> _Word:
    word = keyword(typed)
    for choice in choices:
        if choice.casefold() == word:
            return choice
    hint = did_you_mean(word, choices) or f" Use one of: {', '.join(choices)}."
    raise BadValue(f"is not {what}.{hint}")


def whole_number(typed: str, low: int, high: int) -> int:
    number = re.fullmatch(r"([+-]?\d{1,12})(?:[.,]0{1,2})?", typed.strip().replace("−", "-"))
    if not number or not low <= int(number[1]) <= high:
        raise BadValue(f"must be a whole number from {low:,} to {high:,}.")
    return int(number[1])


def yes_or_no(typed: str) -> bool:
    if keyword(typed) not in _BOOLEANS:
        raise BadValue("must be true or false.")
    return _BOOLEANS[keyword(typed)]


def read_period(typed: str, calendar: Calendar) -> Span:
    span = read_span(typed, calendar)
    if not any(span):
        raise BadValue("must be at least one day.")
    return span


def complaint(name: str, typed: str, error: ValueError) -> str:
    return f"{name} {quoted(typed)}{'' if isinstance(error, BadValue) else ':'} {error}"


UNREADABLE_VALUE = (BadValue, DateError, DiceError)


class Fields:
    def __init__(self, note: Note) -> None:
        self.note = note
        self.path = note.path
        self.problems: list[Problem] = []

    @property
    def ok(self) -> bool:
        return not (self.problems and any(problem.blocking for problem in self.problems))

    @property
    def title(self) -> str:
        return self.note.value("title") or self.note.name

    def fail(self, key: str, message: str, *, blocking: bool = True) -> None:
        self.fail_at(self.note.line_of(key), message, blocking=blocking)

    def fail_at(self, line: int, message: str, *, blocking: bool = True) -> None:
        problem = Problem(self.path, line, message, blocking)
        if problem not in self.problems:
            self.problems.append(problem)

    def text(self, key: str, *, edited: bool = False) -> str:
        """`edited` says that we may have to write this property."""
        if self.note.plain is not None or key not in self.note.values:
            return self.note.value(key)
        copies = self.note.ours[key]
        found = copies[0]
        if len(copies) > 1:
            line = self.note.line_of_property(copies[1])
            self.fail_at(line, f"{found.key} is given twice. Delete one of the two.")
        elif found.nested or (isinstance(found.value, tuple) and len(found.value) > 1):
            self.fail(key, f"{found.key} holds several values. Give it just one.")
        elif edited and found.shared:
            self.fail(
                key,
                f"{found.key} uses a YAML anchor, alias, tag or braces, so can't be safely "
                'edited. Write it as a plain line of "name: value".',
            )
        return self.note.value(key)

    def read(self, key: str, parse: Callable[[str], _T], *, edited: bool = False) -> _T | None:
        """None if it is blank, absent or wrong."""
        if key not in self.note.values:
            return None
        known = len(self.problems)
        typed = self.text(key, edited=edited)
        if not typed or len(self.problems) > known:
            return None
        try:
            return parse(typed)
        except UNREADABLE_VALUE as error:
            found = self.note.find(key)
            self.fail(key, complaint(found.key if found else key, typed, error))
            return None

    def require(self, key: str, example: str) -> None:
        if not self.note.value(key):
            self.fail(key, f'{key} is missing. Add a line such as "{key}: {example}".')

    def number(self, key: str, low: int, high: int, *, edited: bool = False) -> int | None:
        return self.read(key, lambda typed: whole_number(typed, low, high), edited=edited)

    def flag(self, key: str) -> bool:
        return bool(self.read(key, yes_or_no))

    def date(self, key: str, calendar: Calendar) -> Day | None:
        return self.read(key, lambda typed: read_date(typed, calendar), edited=True)

    def state(self, *others: str) -> str:
        states = ("open", *others, *["dormant"] * ("paused" in others))
        return (
            self.read("fate_state", lambda t: one_of(t, states, "a state"), edited=True) or "open"
        )

    def warn_of_typos(self, *keys: str) -> None:
        """A misspelt `deadline` would otherwise mean, in silence, that there is none."""
        for key, meant in _likely_typos(tuple(self.note.values), keys):
            for found in self.note.properties.get(key, ())[:1]:
                line = self.note.line_of_property(found)
                self.fail_at(
                    line, f"{found.key} is not read. Did you mean {meant}?", blocking=False
                )


@lru_cache(maxsize=1024)
def _likely_typos(typed: tuple[str, ...], keys: tuple[str, ...]) -> list[tuple[str, str]]:
    unknown = (key for key in typed if key not in keys and key not in _EVERYDAY_KEYS)
    guesses = ((key, _nearest(key.removeprefix("fate_"), (*keys, "fate_state"))) for key in unknown)
    return [(key, meant) for key, meant in guesses if meant and meant not in typed]


@lru_cache(maxsize=1024)
def _nearest(key: str, keys: tuple[str, ...]) -> str | None:
    return closest(key, keys, cutoff=0.85)
