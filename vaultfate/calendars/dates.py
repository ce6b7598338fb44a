"""Reading a date as a GM types it."""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.calendars.calendar import Calendar, DateError, Day, LeapDay
from vaultfate.calendars.spelling import fold, without_article
from vaultfate.calendars.years import add_years

MAX_YEAR = 9_999_999
_FILLERS = {"of", "the", "day", "year", "in", "on", "by"}
_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_NUMBER = re.compile(r"(?<![\w.])-\d+|\d+")
_ALL_NUMBERS = re.compile(r"(-?\d+) ?[-/. ] ?(\d+) ?[-/. ] ?(-?\d+)")
_TIME = re.compile(r"(?<=\d)[t ]\d\d?:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:\d\d)?$")
_NAME = "§"  # stands in for the month once that is found


class TypedDate(NamedTuple):
    """A date before it is checked against a year, which it may lack."""

    year: int | None
    month: int
    day: int
    leap_day: LeapDay | None = None


class _Named(NamedTuple):
    name: str
    month: int
    leap_day: LeapDay | None


@lru_cache(maxsize=4096)
def read_date(text: str, calendar: Calendar, on_or_after: Day | None = None) -> Day:
    """A date with no year is its next occurrence, if there is a day to count from."""
    return resolve(parse_date(text, calendar), calendar, on_or_after)


def resolve(typed: TypedDate, calendar: Calendar, near: Day | None, step: int = 1) -> Day:
    """With no year, the first fit from `near`: onward, or backward if `step` is -1."""
    if typed.year is not None:
        return _in_year(typed, typed.year, calendar)
    if near is None:
        raise DateError(f"it needs a year, as in {_example(calendar)}.")
    month = calendar.months[typed.month]
    rules = [leap.rule for leap in month.leap_days] + ([month.rule] if month.rule else [])
    error = DateError("there is no such day.")
    for years in range(max((rule.cycle for rule in rules), default=1) + 1):
        try:
            day = _in_year(typed, add_years(calendar.date(near).year, years * step), calendar)
        except DateError as miss:
            error = miss
            continue
        if (day - near) * step >= 0:
            return day
    raise error


def _in_year(typed: TypedDate, year: int, calendar: Calendar) -> Day:
    if year == 0:
        raise DateError("there is no year 0. The year before 1 is -1.")
    if abs(year) > MAX_YEAR:
        raise DateError(f"the year is past the limit of {MAX_YEAR:,}.")
    days = calendar.days_of(year, typed.month)
    name = (typed.leap_day or calendar.months[typed.month]).name
    if not days or (typed.leap_day and not typed.leap_day.rule.holds(year)):
        raise DateError(f"there is no {name} in {year}, which is not one of its leap years.")
    if typed.leap_day:
        return next(day for day in days if calendar.leap_day_on(day) == typed.leap_day)
    if not 1 <= typed.day <= len(days):
        that_year = f" in {year}" if calendar.months[typed.month].leap_days else ""
        raise DateError(f"{name} has {len(days)} day{'s' * (len(days) > 1)}{that_year}.")
    return days[typed.day - 1]


def parse_date(text: str, calendar: Calendar) -> TypedDate:
    typed = _TIME.sub("", fold(re.sub(r"\([^()]*\)", "", text)))
    if calendar.style == "day count":
        return _parse_day_count(typed, calendar)
    named, rest = _take_name(typed, calendar)
    rest = _drop_words(rest, calendar)
    if named:
        return _parse_around_name(rest, named, calendar)
    if numbers := _ALL_NUMBERS.fullmatch(rest.strip(" .,")):
        return _parse_numbers(numbers, calendar)
    raise _not_a_date(calendar)


def _parse_day_count(typed: str, calendar: Calendar) -> TypedDate:
    if count := re.fullmatch(r"(?:on |by )?day[ -]?(\d{1,9})\.?", typed):
        return TypedDate(*calendar.date(int(count[1]) - 1))
    raise _not_a_date(calendar)


@lru_cache(maxsize=32)
def _names(calendar: Calendar) -> tuple[dict[str, _Named], re.Pattern[str]]:
    names: dict[str, _Named] = {}
    months = list(enumerate(calendar.months))
    # Later entries win: epithets and ordinary leap days never hide a name that we write.
    for index, month in months:
        if month.epithet:
            names[without_article(month.epithet)] = _Named(month.name, index, None)
    leap_days = [(index, leap) for index, month in months for leap in month.leap_days]
    for index, leap in sorted(leap_days, key=lambda pair: not pair[1].in_week):
        names[without_article(leap.name)] = _Named(leap.name, index, leap)
    for index, month in months:
        names[without_article(month.name)] = _Named(month.name, index, None)
    choices = (
        r"(?<!\d)" * name[0].isdigit() + re.escape(name) + r"(?!\d)" * name[-1].isdigit()
        for name in sorted(names, key=len, reverse=True)
    )
    return names, re.compile(rf"(?<![^\W\d])(?:{'|'.join(choices)})(?![^\W\d])")


def _take_name(typed: str, calendar: Calendar) -> tuple[_Named | None, str]:
    names, pattern = _names(calendar)
    if whole := pattern.search(typed):
        return names[whole[0]], _ORDINAL.sub("", pattern.sub(_NAME, typed, count=1))
    typed = _ORDINAL.sub("", typed)
    words = [word for word in _WORD.finditer(typed) if word[0] not in _known_words(calendar)]
    if not words or _ALL_NUMBERS.match(typed):
        return None, typed
    start = words[0].start()
    run = [word for word in words if not re.search(r"\d", typed[start : word.start()])]
    end = run[-1].end()
    return _by_prefix(typed[start:end], calendar), typed[:start] + _NAME + typed[end:]


def _by_prefix(prefix: str, calendar: Calendar) -> _Named:
    from difflib import get_close_matches

    names, _ = _names(calendar)
    fits = {named.name: named for name, named in names.items() if name.startswith(prefix)}
    if len(fits) == 1:
        return fits.popitem()[1]
    if fits:
        raise DateError(f"{' or '.join(fits)}? Type more of the name.")
    if close := get_close_matches(prefix, names, n=1, cutoff=0.7):
        raise DateError(f'there is no month "{prefix}". Did you mean {names[close[0]].name}?')
    raise _not_a_date(calendar)


def _known_words(calendar: Calendar) -> set[str]:
    phrases = (fold(phrase).replace(".", "") for phrase in calendar.eras + calendar.weekdays)
    return _FILLERS | {word for phrase in phrases for word in _WORD.findall(phrase)}


def _drop_words(rest: str, calendar: Calendar) -> str:
    rest = re.sub(r"(?<=[^\W\d])\.", "", rest)
    for word in _WORD.findall(rest):
        if word in _known_words(calendar):
            continue
        if not re.search(rf"\d,? ?{word}$", rest):
            raise _not_a_date(calendar)
        # A calendar that names no era takes any, but for those like BC that count backward.
        if calendar.eras or len(word) > 4 or word.startswith("b"):
            raise DateError(
                f'"{word.upper()}" is not this calendar\'s era. Leave it out, '
                "and write a year before year 1 with a minus sign."
            )
    return _WORD.sub("", rest)


def _parse_around_name(rest: str, named: _Named, calendar: Calendar) -> TypedDate:
    month = calendar.months[named.month]
    left, _, right = rest.partition(_NAME)
    before = [int(number) for number in _NUMBER.findall(left)]
    after = [int(number) for number in _NUMBER.findall("x" + right)]
    ours = left.endswith("-")  # we write the year first, joined by a hyphen
    one_day = named.leap_day is not None or month.days == 1
    year: int | None
    match before, after:
        case [], [] if one_day:
            year, day = None, 1
        case ([number], []) | ([], [number]) if one_day and (ours or number != 1):
            year, day = number, 1
        case ([number], []) | ([], [number]) if 0 <= number < max(100, month.days + 2):
            year, day = None, number
        case [first], [second]:
            could_be_day = range(1, month.days + len(month.leap_days) + 1)
            if (first in could_be_day) != (second in could_be_day):
                year_first = second in could_be_day
            else:
                year_first = ours if first in could_be_day else abs(first) > abs(second)
            year, day = (first, second) if year_first else (second, first)
        case [], [first, second]:
            year, day = second, first
        case [first, second], [] if "," in left:
            year, day = first, second
        case ([], []) | ([_], []) | ([], [_]):
            raise DateError(f"which day of {month.name}? Write it as in 15 {month.name}.")
        case _:
            raise _not_a_date(calendar)
    return TypedDate(year, named.month, day, named.leap_day)


def _parse_numbers(typed: re.Match[str], calendar: Calendar) -> TypedDate:
    first, second, third = (int(number) for number in typed.groups())
    longest = max(month.days + len(month.leap_days) for month in calendar.months)
    order = "".join(dict.fromkeys(re.findall("[YMD]", calendar.date_format.upper())))
    if len(typed[1]) >= 3 or first < 0 or first > max(longest, len(calendar.months)):
        order = "YMD"
    elif order == "YMD" and not 0 < third <= longest:
        order = ""
    if not order and len(typed[3]) >= 3:
        if first == second or first > len(calendar.months):
            order = "DMY"
        elif second > len(calendar.months):
            order = "MDY"
    if not order:
        raise DateError(f"which number is the month? Write it as in {_example(calendar)}.")
    parts = dict(zip(order, (first, second, third), strict=True))
    return TypedDate(parts["Y"], _month_numbered(parts["M"], calendar), parts["D"])


def _month_numbered(number: int, calendar: Calendar) -> int:
    months = calendar.months
    if not 1 <= number <= len(months):
        raise DateError(f"there is no month {number}. Write it as in {_example(calendar)}.")
    true_months = [index for index, month in enumerate(months) if not month.festival]
    counted = true_months[number - 1 : number]
    if calendar.date_format or counted == [number - 1]:
        return number - 1
    otherwise = months[counted[0]].name if counted else "past the year's end"
    raise DateError(
        f"month {number} is {otherwise}, or {months[number - 1].name} if festivals count. "
        "Write the month's name."
    )


def _example(calendar: Calendar) -> str:
    if calendar.style == "day count":
        return "Day 12"
    return calendar.format(calendar.month_at(0).start).replace(
        "0001" if calendar.style == "numbers" else "1", "1491", 1
    )


def _not_a_date(calendar: Calendar) -> DateError:
    return DateError(f"that is not a date. Write it as in {_example(calendar)}.")
