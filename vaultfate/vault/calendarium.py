"""Reading the Calendarium plugin's settings: its calendars, and the date that each is at.

Fantasy Calendar, its forerunner, saves them in the same shape.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import TypedDate, resolve
from vaultfate.ground.calendars.spans import bare_name
from vaultfate.ground.problems import Unreadable, quoted
from vaultfate.vault.calendars import split_epithet
from vaultfate.vault.obsidian import FANTASY_CALENDAR, read_settings
from vaultfate.vault.source import Source


class PluginCalendar(NamedTuple):
    name: str
    key: str  # the name, or the id where the name is shared
    date_format: str
    saved: dict[str, Any]  # as the plugin has it
    file: str  # the path of the settings that hold it

    @property
    def plugin(self) -> str:
        return _plugin_of(self.file)


def _plugin_of(file: str) -> str:
    return "Fantasy Calendar" if file.endswith(FANTASY_CALENDAR) else "Calendarium"


@contextmanager
def plugin_shape(file: str) -> Iterator[None]:
    """The file is another program's, so any part of it may be missing or of another type."""
    try:
        yield
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
        message = f"{_plugin_of(file)}'s calendar can't be read ({cause})."
        raise Unreadable(file, 1, f"{message} Check it in the plugin.") from None


def plugin_calendars(source: Source) -> list[PluginCalendar]:
    """Those of the newest plugin that has any, with its default first."""
    older = (f"{folder}/{FANTASY_CALENDAR}" for folder in source.settings_folders)
    found = (_calendars_in(source, file) for file in (source.calendarium, *older))
    return next(filter(None, found), [])


def _calendars_in(source: Source, file: str) -> list[PluginCalendar]:
    settings = read_settings(source.read, file)
    with plugin_shape(file):
        saved = list(settings.get("calendars") or ())
        saved.sort(key=lambda one: one.get("id") != settings.get("defaultCalendar"))
        names = [str(one.get("name") or "Calendar").strip() for one in saved]
        folded = [name.casefold() for name in names]
        return [
            PluginCalendar(
                name,
                name if folded.count(name.casefold()) == 1 else str(one["id"]),
                str(one.get("dateFormat") or "YYYY-MM-DD"),
                one,
                file,
            )
            for name, one in zip(names, saved, strict=True)
        ]


def find_plugin_calendar(calendars: list[PluginCalendar], key: str) -> PluginCalendar | None:
    wanted = key.strip().casefold()
    for calendar in calendars:
        if wanted in (calendar.name.casefold(), str(calendar.saved.get("id")).casefold()):
            return calendar
    return None


def plugin_today(source: Source, calendar: Calendar) -> Day:
    """The current date of the plugin calendar that ours came from, or else of its default."""
    calendars = plugin_calendars(source)
    if calendar.calendarium:
        plugin = find_plugin_calendar(calendars, calendar.calendarium)
    else:
        plugin = next(iter(calendars), None)
    if plugin is None:
        called = f" called {quoted(calendar.calendarium)}" * bool(calendar.calendarium)
        fix = "Correct the calendarium property of your calendar note." if called else "Make one."
        file = calendars[0].file if calendars else source.calendarium
        raise Unreadable(file, 1, f"{_plugin_of(file)} has no calendar{called}. {fix}")
    return _current_day(plugin, calendar)


def _current_day(plugin: PluginCalendar, calendar: Calendar) -> Day:
    with plugin_shape(plugin.file):
        current, months = plugin.saved["current"], plugin.saved["static"]["months"]
        if any(current.get(part) is None for part in ("year", "month", "day")):
            raise ValueError("it has no current date")
        year, month, day = (whole(current[part]) for part in ("year", "month", "day"))
        # The plugin counts only the months that are held that year.
        held = [index for index, saved in enumerate(months) if _is_held(saved, year)]
        if not 0 <= month < len(held):
            raise ValueError("its current month is not one of its months")
        names = [split_epithet(str(saved.get("name")))[0] for saved in months]
        try:
            index = _our_month(names, held[month], calendar)
            return resolve(TypedDate(year, index, day), calendar, None)
        except DateError as error:
            date = f"{day} {names[held[month]]} {year}"
            message = f"{plugin.plugin}'s date, {date}, doesn't fit this world's calendar: {error}"
            raise Unreadable(plugin.file, 1, message) from None


def _is_held(month: dict[str, Any], year: int) -> bool:
    return (year - whole(month.get("offset") or 0)) % (whole(month.get("interval") or 1) or 1) == 0


def _our_month(names: list[str], index: int, calendar: Calendar) -> int:
    """By name, or else by place, as either side may have renamed a month since the import."""
    theirs = [bare_name(name) for name in names]
    ours = [bare_name(month.name) for month in calendar.months]
    if theirs[index] in ours and theirs.count(theirs[index]) == 1:
        return ours.index(theirs[index])
    if calendar.calendarium and len(theirs) == len(ours):
        return index
    raise DateError("it has no such month. Make the two calendars agree.")


def whole(saved: Any) -> int:
    """Older versions of the plugin saved some numbers as text."""
    if not re.fullmatch(r"-?\d+(\.0*)?", str(saved).strip()):
        raise ValueError(f"{quoted(str(saved))} is not a whole number")
    return int(float(saved))
