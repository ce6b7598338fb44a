"""Turning one of Calendarium's calendars into one of ours, naming all that is left behind."""

import re
from itertools import pairwise
from math import inf
from typing import Any

from vaultfate.calendars.calendar import Calendar, LeapDay, Month
from vaultfate.calendars.leap_wording import MAX_CYCLE
from vaultfate.calendars.spelling import bare_name
from vaultfate.calendars.years import LeapRule
from vaultfate.kinds.calendars.calendarium import PluginCalendar, plugin_shape, whole
from vaultfate.kinds.calendars.read import (
    SUM_ROWS,
    calendar_fault,
    is_usable_name,
    read_date_format,
    split_epithet,
)
from vaultfate.notes.problems import quoted
from vaultfate.paths import file_name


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
        self.uneven = False  # the plugin's count of weekdays strays from the days that it shows

    def calendar(self) -> Calendar:
        weekdays = tuple(str(day.get("name") or "") for day in self.static["weekdays"])
        if not weekdays or not self.static["months"]:
            raise ValueError("it has no weekdays, or no months")
        months = self._months()
        runs_on = self.static["overflow"] not in (False, None, "false")
        first = sum(whole(self.static.get(key) or 0) for key in ("firstWeekDay", "offset"))
        named = len(weekdays) > 1 and all(is_usable_name(d) and "," not in d for d in weekdays)
        calendar = Calendar(
            self.plugin.name,
            months,
            len(weekdays),
            not runs_on,
            first % len(weekdays) if runs_on else 0,
            weekdays if named else (),
            self._eras(),
            date_format=self._date_format(),
            calendarium=self.plugin.key,
        )
        if fault := calendar_fault(calendar):
            raise ValueError(fault)
        self._name_the_rest(calendar)
        return calendar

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
        if not saved.get("intercalary") and (month.festival or not _is_nested(rule)):
            self.uneven = True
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
        uneven = self.uneven or any(month.rule and not month.festival for month in calendar.months)
        if uneven and not calendar.week_restarts:
            self.left.append(
                "With these leap rules, weeks may start on other days than the plugin shows. "
                "If so, change first_weekday."
            )


def _first_year(era: dict[str, Any]) -> float:
    return -inf if era.get("isStartingEra") else whole((era.get("date") or {}).get("year") or 0)


def _is_nested(rule: LeapRule) -> bool:
    """Each clause an exception to the last, as in the only rules that the plugin counts right."""
    pairs = pairwise(rule.clauses)
    nested = all(b % a == 0 and leaps != then for (a, leaps), (b, then) in pairs)
    return nested and not rule.offset and rule.clauses[0][0] > 1


def _leap_rule(saved: dict[str, Any]) -> LeapRule | None:
    """None unless it picks the very years that the plugin's own test would."""
    conditions = [c for c in saved.get("interval") or () if c.get("interval")]
    clauses = sorted((whole(c["interval"]), not c.get("exclusive")) for c in conditions)
    if not clauses or clauses[0][0] < 1:
        return None
    rule = LeapRule((*[(1, True)] * (not clauses[0][1]), *clauses))
    if rule.cycle > MAX_CYCLE:
        return None

    def plugin_says(year: int) -> bool:
        exceptions = [0 if leaps else interval for interval, leaps in clauses[1:]] + [0]
        if not clauses[0][1] and year % clauses[0][0]:
            return True
        return any(
            leaps and year % interval == 0 and (not unless or year % unless != 0)
            for (interval, leaps), unless in zip(clauses, exceptions, strict=True)
        )

    agrees = all(rule.holds(year) == plugin_says(year) for year in range(rule.cycle))
    return rule._replace(offset=whole(saved.get("offset") or 0)) if agrees else None
