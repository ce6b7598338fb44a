"""The words in a typed date: the month's name, and those that can be left out."""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, DateError, LeapDay
from vaultfate.ground.calendars.spans import is_unit
from vaultfate.ground.calendars.spelling import bare_name, fold

NAME = "§"  # stands in for the month once that is found
_FILLERS = {"of", "the", "day", "year", "in", "on", "by", "until"}
_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")


class NotADate(DateError):
    """Nothing like a date, as against a date with a slip in it."""

    def __init__(self, calendar: Calendar, or_else: str = "") -> None:
        super().__init__(f"that is not a date. Write it as in {example(calendar)}{or_else}.")


class Named(NamedTuple):
    name: str
    month: int
    leap_day: LeapDay | None


def example(calendar: Calendar) -> str:
    if calendar.style == "day count":
        return calendar.format(calendar.days_of(calendar.hint_year, 0)[11])
    index = next(n for n, month in enumerate(calendar.months) if not (month.festival or month.rule))
    return calendar.format(calendar.days_of(calendar.hint_year, index)[:15][-1])


def take_name(typed: str, calendar: Calendar) -> tuple[Named | None, str]:
    """The month, if one is named, and the numbers that are left around NAME."""
    names, pattern = _names(calendar)
    if whole := pattern.search(typed):
        rest = _ORDINAL.sub("", pattern.sub(NAME, typed, count=1))
        return names[whole[1]], _drop_words(rest, calendar)
    typed = _ORDINAL.sub("", typed)
    words = [word for word in _WORD.finditer(typed) if word[0] not in _known_words(calendar)]
    if not words or len(re.findall(r"\d+", typed[: words[0].start()])) >= 3:
        return None, _drop_words(typed, calendar)
    start = words[0].start()
    end = [word for word in words if not re.search(r"\d", typed[start : word.start()])][-1].end()
    named = _by_prefix(typed[start:end], calendar)
    return named, _drop_words(typed[:start] + NAME + typed[end:], calendar)


@lru_cache(maxsize=32)
def _names(calendar: Calendar) -> tuple[dict[str, Named], re.Pattern[str]]:
    names: dict[str, Named] = {}
    months = list(enumerate(calendar.months))
    # Later entries win: epithets and ordinary leap days never hide a name that we write.
    for index, month in months:
        if bare_name(month.epithet):
            names[bare_name(month.epithet)] = Named(month.name, index, None)
    leap_days = [(index, leap) for index, month in months for leap in month.leap_days]
    for index, leap in sorted(leap_days, key=lambda pair: not pair[1].in_week):
        names[bare_name(leap.name)] = Named(leap.name, index, leap)
    for index, month in months:
        names[bare_name(month.name)] = Named(month.name, index, None)
    choices = (
        r"(?<!\d)" * name[0].isdigit() + re.escape(name) + r"(?!\d)" * name[-1].isdigit()
        for name in sorted(names, key=len, reverse=True)
    )
    return names, re.compile(rf"(?<![^\W\d_])(?:the )?({'|'.join(choices)})(?![^\W\d_])")


def _by_prefix(prefix: str, calendar: Calendar) -> Named:
    from difflib import get_close_matches

    if is_unit(prefix):  # "4w" is four weeks, even where a month is called Wealsun
        raise NotADate(calendar)
    names, _ = _names(calendar)
    fits = {named.name: named for name, named in names.items() if name.startswith(prefix)}
    if len(fits) == 1:
        return fits.popitem()[1]
    if fits:
        raise DateError(f"{' or '.join(fits)}? Type more of the name.")
    if close := get_close_matches(prefix, names, n=1, cutoff=0.7):
        raise DateError(f'there is no month "{prefix}". Did you mean {names[close[0]].name}?')
    raise NotADate(calendar)


@lru_cache(maxsize=32)
def _known_words(calendar: Calendar) -> set[str]:
    phrases = (fold(phrase).replace(".", "") for phrase in calendar.eras + calendar.weekdays)
    short = {fold(weekday)[:3] for weekday in calendar.weekdays}
    short -= {name[:3] for name in _names(calendar)[0]}
    return _FILLERS | short | {word for phrase in phrases for word in _WORD.findall(phrase)}


def _drop_words(rest: str, calendar: Calendar) -> str:
    rest = re.sub(r"(?<=[^\W\d])\.", "", rest)
    for word in _WORD.findall(rest):
        if word in _known_words(calendar):
            continue
        if len(word) > 4 or is_unit(word) or not re.search(rf"\d,? ?{word}$", rest):
            raise NotADate(calendar)
        # A calendar that names no era takes any, but for those like BC that count backward.
        if calendar.eras or word.startswith("b"):
            raise DateError(
                f'"{word.upper()}" is not this calendar\'s era. Leave it out, '
                "and write a year before year 1 with a minus sign."
            )
    return _WORD.sub("", rest)
