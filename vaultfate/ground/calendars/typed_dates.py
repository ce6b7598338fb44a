"""Taking a typed date apart into its year, month and day."""

import re
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, DateError, LeapDay
from vaultfate.ground.calendars.date_words import NAME, Named, NotADate, example, take_name
from vaultfate.ground.calendars.spelling import fold

_NUMBER = re.compile(r"(?<![\w.])-\d+|\d+")
_ALL_NUMBERS = re.compile(r"(-?\d+) ?[-/. ] ?(\d+) ?[-/. ] ?(-?\d+)")
_ASIDE = re.compile(r"\s?\([^()]*\)")
_TIME = re.compile(r"(?<=\d)[t ]\d\d?:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:\d\d)?$")


class TypedDate(NamedTuple):
    """A date before it is checked against a year, which it may lack."""

    year: int | None
    month: int
    day: int
    leap_day: LeapDay | None = None


def parse_date(text: str, calendar: Calendar) -> TypedDate:
    typed = _TIME.sub("", fold(_ASIDE.sub("", text)))
    if calendar.style == "day count":
        return _parse_day_count(typed, calendar)
    named, rest = take_name(typed, calendar)
    if named:
        return _parse_around_name(rest, named, calendar)
    if numbers := _ALL_NUMBERS.fullmatch(rest.strip(" .,[]*")):
        return _parse_numbers(numbers, calendar)
    raise NotADate(calendar)


def _parse_day_count(typed: str, calendar: Calendar) -> TypedDate:
    if count := re.fullmatch(r"(?:on |by |until )?days?[ -]?(\d{1,9})\.?", typed.replace(",", "")):
        return TypedDate(*calendar.date(int(count[1]) - 1))
    raise NotADate(calendar)


def _parse_around_name(rest: str, named: Named, calendar: Calendar) -> TypedDate:
    month = calendar.months[named.month]
    left, _, right = rest.partition(NAME)
    before = [int(number) for number in _NUMBER.findall(left)]
    after = [int(number) for number in _NUMBER.findall("x" + right)]
    ours = left.endswith("-")  # we write the year first, joined by a hyphen
    if ours and before:  # so a hyphen after the month is no minus, though a space came between
        after = [abs(number) for number in after]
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
            raise NotADate(calendar)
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
        raise DateError(f"which number is the month? Write it as in {example(calendar)}.")
    parts = dict(zip(order, (first, second, third), strict=True))
    return TypedDate(parts["Y"], _month_numbered(parts["M"], calendar), parts["D"])


def _month_numbered(number: int, calendar: Calendar) -> int:
    months = calendar.months
    if not 1 <= number <= len(months):
        raise DateError(f"there is no month {number}. Write it as in {example(calendar)}.")
    true_months = [index for index, month in enumerate(months) if not month.festival]
    counted = true_months[number - 1 : number]
    if calendar.date_format or counted == [number - 1]:
        return number - 1
    otherwise = months[counted[0]].name if counted else "past the year's end"
    raise DateError(
        f"month {number} is {otherwise}, or {months[number - 1].name} if festivals count. "
        "Write the month's name."
    )
