"""A new world's calendar, and the day on which it starts."""

from typing import NamedTuple

from vaultfate.core.form import Choice
from vaultfate.core.settings import no_such_calendar, preset_named
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Refusal, Unreadable
from vaultfate.play.importers.calendarium import import_calendar
from vaultfate.vault.calendarium import (
    PluginCalendar,
    find_plugin_calendar,
    plugin_calendars,
    plugin_today,
)
from vaultfate.vault.calendars import calendar_note, read_calendar_note
from vaultfate.vault.fields import keyword


class Chosen(NamedTuple):
    calendar: Calendar
    setting: str  # what the world note's `calendar` says


def calendar_choices(tx: Transaction) -> list[Choice]:
    """Each once, the default first. A plugin's stands for the note that was written from it."""
    try:
        theirs = {
            one.key: Choice(
                str(one.saved.get("id", "calendarium")) if preset_named(one.key) else one.key,
                f"{one.name}, from {one.plugin}",
            )
            for one in plugin_calendars(tx.source)
        }
    except Unreadable:  # so that they hear what is wrong, and can choose another
        theirs = {"": Choice("calendarium", "Calendarium's")}
    notes = [Choice(path, name_of(path)) for path, key in _notes(tx).items() if key not in theirs]
    return [*theirs.values(), *(Choice(name, name.title()) for name in PRESETS), *notes]


def _notes(tx: Transaction) -> dict[str, str | None]:
    """The vault's calendar notes, each with the plugin's calendar that it follows."""
    paths = (path for path, kind in tx.catalog.kinds.items() if kind == "calendar")
    return {path: tx.draft.note(path).value("calendarium") or None for path in paths}


def choose_calendar(tx: Transaction, typed: str, home: str, plan: Plan) -> Chosen:
    """A preset, a calendar note, or one of Calendarium's, which is then written as a note."""
    if preset := preset_named(typed):
        return Chosen(preset, preset.name)
    if typed and (path := tx.catalog.resolve(read_link(typed), home, "calendar")):
        return _from_note(tx, path)
    try:
        plugins = plugin_calendars(tx.source)
        if not typed and not plugins:
            return Chosen(PRESETS["harptos"], "harptos")
        default = plugins[0] if plugins and keyword(typed) in ("", "calendarium") else None
        plugin = default or find_plugin_calendar(plugins, typed)
        if plugin is None:
            theirs = "".join(f" {one.plugin} has {one.key}." for one in plugins)
            theirs += "".join(f" This vault has {name_of(path)}." for path in _notes(tx))
            answer = f'"{typed}" {no_such_calendar(typed, tx.catalog)}{theirs}'
            raise Refusal(answer, field="calendar")
        if others := [one.key for one in plugins if one is not plugin]:
            tx.say(f"{plugin.plugin} also has {', '.join(others)}.")
        return _from_plugin(tx, plugin, home, plan)
    except Unreadable as error:
        raise Refusal("Mend that, or choose a preset.", error.problems, field="calendar") from None


def _from_note(tx: Transaction, path: str) -> Chosen:
    calendar, problems = read_calendar_note(tx.draft.note(path))
    if calendar is None:
        raise Refusal("Mend the calendar, then try again.", problems)
    return Chosen(calendar, tx.source.names.link(path))


def _from_plugin(tx: Transaction, plugin: PluginCalendar, home: str, plan: Plan) -> Chosen:
    names = tx.source.names
    for path, key in _notes(tx).items():
        if key == plugin.key:
            return _from_note(tx, path)
    calendar, left_behind = import_calendar(plugin)
    name = plugin.name if "calendar" in plugin.name.casefold() else f"{plugin.name} Calendar"
    path = f"{home}{names.free_name(file_name(name))}.md"
    plan[path].created = calendar_note(calendar, left_behind)
    tx.say(f"The calendar is {plugin.plugin}'s {plugin.name}.")
    tx.say(*[f"Not carried over: {sentence}" for sentence in left_behind])
    return Chosen(calendar, names.link(path))


def first_day(tx: Transaction, chosen: Chosen, typed: str) -> Day:
    calendar = chosen.calendar
    if typed:
        return given("today", typed, lambda text: read_date(text, calendar))
    if calendar.calendarium:
        try:
            return plugin_today(tx.source, calendar)
        except Unreadable as error:
            raise Refusal("Mend that, or give the date.", error.problems, field="today") from None
    return calendar.days_of(calendar.hint_year, 0)[0] if chosen.setting in PRESETS else 0
