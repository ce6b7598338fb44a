"""Finding the day that a date means, however it is typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day, LeapDay, add_years
from vaultfate.ground.calendars.spans import bare_name, fold, is_unit

NAME = "§"  # stands in for the month once that is found
_FILLERS = {"of", "the", "day", "year", "in", "on", "by", "until"}
_WORD = r"[^\W\d_]+"
_ORDINAL = r"(?<=\d)(st|nd|rd|th)\b"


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
        rest = re.sub(_ORDINAL, "", pattern.sub(NAME, typed, count=1))
        return names[whole[1]], _drop_words(rest, calendar)
    typed = re.sub(_ORDINAL, "", typed)
    words = [word for word in re.finditer(_WORD, typed) if word[0] not in _known_words(calendar)]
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
    return _FILLERS | short | {word for phrase in phrases for word in re.findall(_WORD, phrase)}


def _drop_words(rest: str, calendar: Calendar) -> str:
    rest = re.sub(r"(?<=[^\W\d])\.", "", rest)
    for word in re.findall(_WORD, rest):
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
    return re.sub(_WORD, "", rest)


_NUMBER = r"(?<![\w.])-\d+|\d+"
_ALL_NUMBERS = r"(-?\d+) ?[-/. ] ?(\d+) ?[-/. ] ?(-?\d+)"
_ASIDE = r"\s?\([^()]*\)"
_TIME = r"(?<=\d)[t ]\d\d?:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:\d\d)?$"


class TypedDate(NamedTuple):
    """A date before it is checked against a year, which it may lack."""

    year: int | None
    month: int
    day: int
    leap_day: LeapDay | None = None


def parse_date(text: str, calendar: Calendar) -> TypedDate:
    typed = re.sub(_TIME, "", fold(re.sub(_ASIDE, "", text)))
    if calendar.style == "day count":
        return _parse_day_count(typed, calendar)
    named, rest = take_name(typed, calendar)
    if named:
        return _parse_around_name(rest, named, calendar)
    if numbers := re.fullmatch(_ALL_NUMBERS, rest.strip(" .,[]*")):
        return _parse_numbers(numbers, calendar)
    raise NotADate(calendar)


def _parse_day_count(typed: str, calendar: Calendar) -> TypedDate:
    if count := re.fullmatch(r"(?:on |by |until )?days?[ -]?(\d{1,9})\.?", typed.replace(",", "")):
        return TypedDate(*calendar.date(int(count[1]) - 1))
    raise NotADate(calendar)


def _parse_around_name(rest: str, named: Named, calendar: Calendar) -> TypedDate:
    month = calendar.months[named.month]
    left, _, right = rest.partition(NAME)
    before = [int(number) for number in re.findall(_NUMBER, left)]
    after = [int(number) for number in re.findall(_NUMBER, "x" + right)]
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


MAX_YEAR = 9_999_999
_WRITTEN = r"(-?[0-9]{1,7})-(.+)"


@lru_cache(maxsize=4096)
def read_date(text: str, calendar: Calendar, on_or_after: Day | None = None) -> Day:
    """A date with no year is its next occurrence, if there is a day to count from."""
    day = written_day(text, calendar)
    return resolve(parse_date(text, calendar), calendar, on_or_after) if day is None else day


def written_day(text: str, calendar: Calendar) -> Day | None:
    """A shortcut for a date spelt just as we write it, as nearly all in a vault are."""
    if calendar.style == "day count":
        return int(text[4:]) - 1 if re.fullmatch(r"Day [0-9]{1,9}", text) else None
    parts = re.fullmatch(_WRITTEN, text)
    if not parts:
        return None
    labels, (name, _, number) = _labels(calendar), parts[2].rpartition("-")
    try:
        if parts[2] in labels:
            day = _in_year(labels[parts[2]], int(parts[1]), calendar)
        else:
            day = _in_year(labels[name]._replace(day=int(number)), int(parts[1]), calendar)
    except (KeyError, ValueError):
        return None
    return day if calendar.format(day) == text else None


@lru_cache(maxsize=32)
def _labels(calendar: Calendar) -> dict[str, TypedDate]:
    labels = {}
    for index, month in enumerate(calendar.months):
        label = f"{index + 1:02}" if calendar.style == "numbers" else month.name
        labels[label] = TypedDate(None, index, 1)
        outside_weeks = (leap for leap in month.leap_days if not leap.in_week)
        labels |= {leap.name: TypedDate(None, index, 1, leap) for leap in outside_weeks}
    return labels


def resolve(typed: TypedDate, calendar: Calendar, near: Day | None, step: int = 1) -> Day:
    """With no year, the first fit from `near`: onward, or backward if `step` is -1."""
    if typed.year is not None:
        day = _in_year(typed, typed.year, calendar)
        if near is not None and 0 <= typed.year < 100 and calendar.date(near).year >= 200:
            full = calendar.format(day)
            raise DateError(f"is the year really {typed.year}? Write it in full, or as {full}.")
        return day
    if near is None:
        raise DateError(f"it needs a year, as in {example(calendar)}.")
    month = calendar.months[typed.month]
    rules = [leap.rule for leap in month.leap_days] + ([month.rule] if month.rule else [])
    error = DateError("there is no such day.")
    for years in range(max((rule.cycle for rule in rules), default=1) + 1):
        try:
            year = add_years(calendar.date(near).year, years * step, calendar.year_zero)
            day = _in_year(typed, year, calendar)
        except DateError as miss:
            error = miss
            continue
        if (day - near) * step >= 0:
            return day
    raise error


def _in_year(typed: TypedDate, year: int, calendar: Calendar) -> Day:
    if year == 0 and not calendar.year_zero:
        fix = 'unless the calendar\'s note has "year_zero: true"'
        raise DateError(f"there is no year 0. The year before 1 is -1, {fix}.")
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
