"""Turning one of Calendarium's calendars into one of ours, naming all that is left behind."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any

from vaultfate.ground.calendars.calendar import Calendar, Day, LeapDay, LeapRule, Month, add_years
from vaultfate.ground.calendars.leap_wording import MAX_CYCLE
from vaultfate.ground.calendars.spans import bare_name
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import quoted
from vaultfate.vault.calendarium import PluginCalendar, plugin_shape, whole
from vaultfate.vault.calendars import (
    SUM_ROWS,
    calendar_fault,
    is_usable_name,
    read_date_format,
    split_epithet,
)

YEARS_COMPARED = 20


def import_calendar(plugin: PluginCalendar) -> tuple[Calendar, list[str]]:
    """The calendar, and a sentence for each thing that could not be carried over."""
    with plugin_shape(plugin.file):
        importer = _Importer(plugin)
        return importer.calendar(), importer.left


class _Importer:
    def __init__(self, plugin: PluginCalendar) -> None:
        self.plugin = plugin
        self.static: dict[str, Any] = plugin.saved["static"]
        self.left: list[str] = []
        self.names: set[str] = set()

    def calendar(self) -> Calendar:
        weekdays = tuple(str(day.get("name") or "") for day in self.static["weekdays"])
        if not weekdays or not self.static["months"]:
            raise ValueError("it has no weekdays, or no months")
        months = self._months()
        runs_on = self.static["overflow"] not in (False, None, "false")
        typed_year = (self.plugin.saved.get("current") or {}).get("year")
        year = 1 if typed_year is None else whole(typed_year)
        named = len(weekdays) > 1 and all(is_usable_name(d) and "," not in d for d in weekdays)
        calendar = Calendar(
            self.plugin.name,
            months,
            len(weekdays),
            not runs_on,
            weekdays=weekdays if named else (),
            eras=self._eras(),
            date_format=self._date_format(),
            calendarium=self.plugin.key,
            year_zero=year == 0 or bool(self.static.get("useCustomYears")),  # those count from 0
            hint_year=year,
        )
        if fault := calendar_fault(calendar):
            raise ValueError(fault)
        self._name_the_rest(calendar)
        return self._in_step(calendar, year) if runs_on else calendar

    def _in_step(self, calendar: Calendar, year: int) -> Calendar:
        """Weeks start where the plugin starts them on its current date, and run on from there."""
        now = whole((self.plugin.saved.get("current") or {}).get("month") or 0)
        (_, lead), *later = _weekday_leads(self.static, calendar, year, now)
        if slips := [day for day, other in later if other != lead]:
            self.left.append(
                f"The plugin skips or repeats a weekday before {calendar.format(slips[0])}. Here "
                "weeks run on unbroken, so from then weeks may start on other days than it shows."
            )
        return replace(calendar, first_weekday=lead)

    def _months(self) -> tuple[Month, ...]:
        months = [self._month(n, saved) for n, saved in enumerate(self.static["months"], 1)]
        for saved in self.static.get("leapDays") or ():
            self._add_leap_day(saved, months)
        return tuple(months)

    def _month(self, number: int, saved: dict[str, Any]) -> Month:
        typed, epithet = split_epithet(str(saved.get("name") or ""))
        name, days = self._name(typed, f"Month {number}"), whole(saved["length"])
        if days < 1:
            raise ValueError(f"{name} has no days")
        if saved.get("week"):
            self.left.append(f"{name} has weekdays of its own. Here it has the usual week.")
        interval = whole(saved.get("interval") or 1)
        if interval > MAX_CYCLE:
            raise ValueError(f"{name} comes more rarely than the limit of {MAX_CYCLE:,} years")
        rule = LeapRule(((interval, True),), whole(saved.get("offset") or 0))
        festival = str(saved.get("type")).casefold() == "intercalary"
        epithet = epithet if is_usable_name(epithet) else ""
        return Month(name, days, festival, (), rule if interval > 1 else None, epithet)

    def _name(self, typed: str, fallback: str) -> str:
        usable = file_name(re.sub(r"[()§`$]", " ", typed)[:50]).strip("_ ")
        is_sum = bare_name(usable) in SUM_ROWS
        name = base = usable if is_usable_name(usable) and not is_sum else fallback
        number = 1
        while bare_name(name) in self.names:
            number += 1
            name = f"{base} {number}"
        self.names.add(bare_name(name))
        if name != typed:
            self.left.append(f"{quoted(typed)} is called {name} here, so that it can go in dates.")
        return name

    def _add_leap_day(self, saved: dict[str, Any], months: list[Month]) -> None:
        typed = split_epithet(str(saved.get("name") or "Leap Day"))[0]
        index = -1 if saved.get("timespan") is None else whole(saved["timespan"])
        rule = _leap_rule(saved)
        if not rule or not 0 <= index < len(months) or months[index].rule:
            self.left.append(f"The leap day {typed} is left out: its rule or month doesn't fit.")
            return
        month = months[index]
        in_week = not saved.get("intercalary") and not month.festival
        after = whole(saved.get("after") or 0)
        name = typed if in_week and is_usable_name(typed) else self._name(typed, "Leap Day")
        leap = LeapDay(name, rule, in_week, after if 0 < after < month.days else None)
        months[index] = month._replace(leap_days=(*month.leap_days, leap))

    def _eras(self) -> tuple[str, ...]:
        eras = self.static.get("eras") or ()
        # An era that is over by year 1, as BC is, would have "44 BC" read as the year 44.
        since = max((start for start in map(_first_year, eras) if start <= 1), default=1)
        formats = [str(era.get("format") or "") for era in eras if _first_year(era) >= since]
        plain = (re.sub(r"\{\{[a-z_]+\}\}", " ", text) for text in formats if "{{year}}" in text)
        suffixes = [word for text in plain for word in re.findall(r"\b[A-Z]{2,4}\b", text)]
        if eras:
            names = ", ".join(str(era.get("name")) for era in eras)
            self.left.append(f"Eras ({names}) stay in the plugin. Years here are plain numbers.")
        self.left += [
            f"The era {era.get('name')} ends its year early. Here that year runs its full length."
            for era in eras
            if era.get("endsYear")
        ]
        return tuple(dict.fromkeys(suffixes))

    def _date_format(self) -> str:
        try:
            return read_date_format(self.plugin.date_format)
        except ValueError:
            self.left.append(f"The date format {self.plugin.date_format} is read as YYYY-MM-DD.")
            return "YYYY-MM-DD"

    def _name_the_rest(self, calendar: Calendar) -> None:
        saved = self.plugin.saved
        extras = {
            "Moons": self.static.get("moons"),
            "Named years": self.static.get("useCustomYears"),
            "Seasons and weather": (saved.get("seasonal") or {}).get("seasons"),
            "Events": saved.get("events"),
        }
        self.left += [f"{what} stay in the plugin." for what, there in extras.items() if there]
        if any(month.rule for month in calendar.months[:-1]):
            self.left.append(
                "In years without a leap month, the plugin's grid and its written dates name "
                "different months. Its current date is read as the grid shows it."
            )


def _first_year(era: dict[str, Any]) -> float:
    return -inf if era.get("isStartingEra") else _era_year(era)


def _leap_rule(saved: dict[str, Any]) -> LeapRule | None:
    """None unless it picks the very years that the plugin's own test would."""
    clauses = _leap_clauses(saved)
    if not clauses or clauses[0][0] < 1:
        return None
    offset = whole(saved.get("offset") or 0)
    rule = LeapRule((*[(1, True)] * (not clauses[0][1]), *clauses), offset)
    if rule.cycle > MAX_CYCLE:
        return None
    return rule if all(rule.holds(n) == _falls_in(saved, n) for n in range(rule.cycle)) else None


def _weekday_leads(
    static: dict[str, Any], calendar: Calendar, year: int, month: int
) -> Iterator[tuple[Day, int]]:
    """For each month from this one on, its first day and how far the plugin's weekday is ahead.

    It works out each year afresh, by a sum that can stray from the days that it shows. So its
    `firstWeekDay` alone doesn't say where its weeks fall today.
    """
    for years in range(YEARS_COMPARED + 1):
        this_year = add_years(year, years, calendar.year_zero)
        weekday = _new_years_weekday(static, this_year)
        leaps = (leap for leap in _week_leap_days(static) if _falls_in(leap, this_year))
        leap_months = [_number(leap, "timespan") for leap in leaps]
        held = [n for n in range(len(calendar.months)) if calendar.days_of(this_year, n)]
        for place, index in enumerate(held):
            ours, first_day = calendar.months[index], calendar.days_of(this_year, index)[0]
            if not ours.festival and (years or place >= month):
                yield first_day, (weekday - calendar.week_day_index(first_day)) % calendar.week
            weekday += 0 if ours.festival else ours.days
            weekday += leap_months.count(place)


def _falls_in(leap: dict[str, Any], year: int) -> bool:
    """Whether the plugin shows this leap day that year."""
    clauses, year = _leap_clauses(leap), year - _number(leap, "offset")
    if clauses and not clauses[0][1] and year % clauses[0][0]:
        return True
    exceptions = [0 if leaps else interval for interval, leaps in clauses[1:]]
    return any(
        leaps and year % interval == 0 and (not unless or year % unless != 0)
        for (interval, leaps), unless in zip(clauses, [*exceptions, 0], strict=False)
    )


def _leap_clauses(leap: dict[str, Any]) -> list[tuple[int, bool]]:
    return sorted((whole(c["interval"]), not c.get("exclusive")) for c in _conditions(leap))


def _era_year(era: dict[str, Any]) -> int:
    """Older versions call its date `start`."""
    return _number(era.get("date") or era.get("start") or {}, "year")


def _new_years_weekday(static: dict[str, Any], year: int) -> int:
    # After an era that cut a year short, it counts from the first such era.
    eras = [era for era in static.get("eras") or () if era.get("endsYear")]
    cuts = [_era_year(era) for era in eras if not era.get("isStartingEra")]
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
