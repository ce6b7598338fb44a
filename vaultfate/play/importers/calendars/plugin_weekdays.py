"""Which weekday Calendarium shows each month starting on, where weeks run on.

It works out each year afresh, by a sum that can stray from the days that it shows. So its
`firstWeekDay` alone doesn't say where its weeks fall today.
"""

from collections.abc import Iterator
from typing import Any

from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.years import add_years
from vaultfate.play.importers.calendars.calendarium import whole

YEARS_COMPARED = 20


def weekday_leads(
    static: dict[str, Any], calendar: Calendar, year: int, month: int
) -> Iterator[tuple[Day, int]]:
    """For each month from this one on, its first day and how far the plugin's weekday is ahead."""
    for years in range(YEARS_COMPARED + 1):
        this_year = add_years(year, years, calendar.year_zero)
        weekday = _new_years_weekday(static, this_year)
        leaps = (leap for leap in _week_leap_days(static) if falls_in(leap, this_year))
        leap_months = [_number(leap, "timespan") for leap in leaps]
        held = [n for n in range(len(calendar.months)) if calendar.days_of(this_year, n)]
        for place, index in enumerate(held):
            ours, first_day = calendar.months[index], calendar.days_of(this_year, index)[0]
            if not ours.festival and (years or place >= month):
                yield first_day, (weekday - calendar.week_day_index(first_day)) % calendar.week
            weekday += 0 if ours.festival else ours.days
            weekday += leap_months.count(place)


def falls_in(leap: dict[str, Any], year: int) -> bool:
    """Whether the plugin shows this leap day that year."""
    clauses, year = leap_clauses(leap), year - _number(leap, "offset")
    if clauses and not clauses[0][1] and year % clauses[0][0]:
        return True
    exceptions = [0 if leaps else interval for interval, leaps in clauses[1:]]
    return any(
        leaps and year % interval == 0 and (not unless or year % unless != 0)
        for (interval, leaps), unless in zip(clauses, [*exceptions, 0], strict=False)
    )


def leap_clauses(leap: dict[str, Any]) -> list[tuple[int, bool]]:
    return sorted((whole(c["interval"]), not c.get("exclusive")) for c in _conditions(leap))


def era_year(era: dict[str, Any]) -> int:
    """Older versions call its date `start`."""
    return _number(era.get("date") or era.get("start") or {}, "year")


def _new_years_weekday(static: dict[str, Any], year: int) -> int:
    # After an era that cut a year short, it counts from the first such era.
    eras = [era for era in static.get("eras") or () if era.get("endsYear")]
    cuts = [era_year(era) for era in eras if not era.get("isStartingEra")]
    year -= min((cut for cut in cuts if cut < year), default=0)
    if year == 1:
        return _number(static, "firstWeekDay")
    # Leap months count in every year.
    length = sum(whole(m["length"]) for m in static["months"] if m.get("type") != "intercalary")
    days = (year - 1 if year > 0 else -year) * length
    if year != -1:
        years = year - 1 if year >= 0 else -year
        days += sum(_times_counted(leap, years) for leap in _week_leap_days(static))
    start = _number(static, "firstWeekDay") + _number(static, "offset")
    return start - days if year < 0 else start + days


def _times_counted(leap: dict[str, Any], years: int) -> int:
    """Each condition adds its years, or takes them away, less those of later ones that add."""
    total = later = 0
    for condition in sorted(_conditions(leap), key=lambda c: whole(c["interval"]), reverse=True):
        offset = 0 if condition.get("ignore") else _number(leap, "offset")
        times = (years + offset) // whole(condition["interval"])
        total += later - times if condition.get("exclusive") else times - later
        later += 0 if condition.get("exclusive") else times
    return total


def _week_leap_days(static: dict[str, Any]) -> list[dict[str, Any]]:
    return [leap for leap in static.get("leapDays") or () if not leap.get("intercalary")]


def _conditions(leap: dict[str, Any]) -> list[dict[str, Any]]:
    return [c for c in leap.get("interval") or () if _number(c, "interval")]


def _number(saved: dict[str, Any], key: str) -> int:
    return whole(saved.get(key) or 0)
