"""Starting a world."""

import random
from functools import partial
from typing import NamedTuple

from vaultfate.actions.creating import usable_name
from vaultfate.actions.place import Place
from vaultfate.actions.run import Run, given
from vaultfate.actions.transaction import Action
from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.presets import FIRST_DAYS, PRESETS
from vaultfate.notes.layout import FORMAT, SECRET
from vaultfate.notes.links import file_name, read_link
from vaultfate.notes.note import new_note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Refusal, Unreadable
from vaultfate.notes.values import NewValue
from vaultfate.reading.calendar_notes import read_calendar_note
from vaultfate.reading.calendarium import (
    PluginCalendar,
    current_day,
    find_plugin_calendar,
    plugin_calendars,
)
from vaultfate.reading.calendarium_import import import_calendar
from vaultfate.reading.fields import keyword
from vaultfate.reading.folders import folder_of
from vaultfate.reading.settings import no_such_calendar, preset_named
from vaultfate.vault.index import Index
from vaultfate.writing import starters
from vaultfate.writing.calendar_notes import calendar_note

_COLOURS = "amber ashen brass copper dusky gilded hollow ivory misty russet sable salt"
_BEASTS = "adder badger crow elk heron hare lynx moth otter pike stoat wren"


class Init(NamedTuple):
    calendar: str = ""
    today: str = ""
    party_level: int = 1
    seed: str = ""
    bases: bool = False


class _Chosen(NamedTuple):
    calendar: Calendar
    setting: str  # what the world note's `calendar` says
    plugin: PluginCalendar | None = None


def init(asked: Init) -> Action:
    return Action("init", asked, partial(_init, asked=asked))


def suggested_calendar(place: Place) -> str:
    """Also refuses at once if there is a world here, before the GM is asked anything."""
    _home(Run(Index(place.root), place))
    return next((plugin.key for plugin in plugin_calendars(place.root)), "harptos")


def suggested_today(place: Place, calendar: str, today: str = "") -> str:
    """The date that a world would start on. Refuses a calendar or date that can't be read."""
    chosen = _choose_calendar(Run(Index(place.root), place), calendar, "", Plan())
    return chosen.calendar.format(_first_day(chosen, today))


def _init(run: Run, asked: Init) -> None:
    home, plan, names = _home(run), Plan(), run.draft.index.names
    chosen = _choose_calendar(run, asked.calendar, home, plan)
    today = chosen.calendar.format(_first_day(chosen, asked.today))
    run.path = names.free_path(home, "Fate")
    properties: dict[str, NewValue] = {
        "fate": "world",
        "fate_format": FORMAT,
        "calendar": chosen.setting,
        "today": today,
        "rolled_through": today,
        "party_level": asked.party_level,
        "seed": asked.seed or _fresh_seed(),
    }
    plan[run.path].created = new_note(properties | SECRET, starters.WORLD)
    run.draft.carry_out(plan)
    view, threads = f"{home}Threads.base", run.world.settings.folders["thread"]
    if asked.bases and not (run.place.root / view).exists():
        run.draft.create(view, starters.bases_view(home, threads))
    run.label = f"Start the world on {today}"
    run.messages.append(f"Made {', '.join(sorted(run.draft.created))}.")
    if not asked.bases:
        run.messages.append("For a Bases view of the threads as well, use `init --bases`.")


def _home(run: Run) -> str:
    home = run.place.folder
    if run.place.world:
        home = run.draft.index.real_folder(f"{home}{usable_name(run.place.world)}/")
    existing = run.catalog.world_of(home)
    if existing and folder_of(existing) == home:
        raise Refusal(
            f"There is already a world here, in {existing}, and it is left as it is. "
            "For a second campaign, run `vaultfate --world NAME init`."
        )
    return home


def _choose_calendar(run: Run, typed: str, home: str, plan: Plan) -> _Chosen:
    """A preset, a calendar note, or one of Calendarium's, which is then written as a note."""
    if preset := preset_named(typed):
        return _Chosen(preset, preset.name)
    if typed and (path := run.catalog.resolve(read_link(typed), home, "calendar")):
        return _Chosen(_from_note(run, path), run.draft.index.names.link(path))
    try:
        plugins = plugin_calendars(run.place.root)
        if not typed and not plugins:
            return _Chosen(PRESETS["harptos"], "harptos")
        default = plugins[0] if plugins and keyword(typed) in ("", "calendarium") else None
        plugin = default or find_plugin_calendar(plugins, typed)
        if plugin is None:
            theirs = "".join(f" Calendarium has {one.key}." for one in plugins)
            raise Refusal(f'--calendar "{typed}" {no_such_calendar(typed)}{theirs}')
        if others := [one.key for one in plugins if one is not plugin]:
            run.messages.append(f"Calendarium also has {', '.join(others)}: see `init --calendar`.")
        return _from_plugin(run, plugin, home, plan)
    except Unreadable as error:
        raise Refusal("Mend that, or choose a preset with --calendar.", error.problems) from None


def _from_note(run: Run, path: str) -> Calendar:
    calendar, problems = read_calendar_note(run.draft.note(path))
    if calendar is None:
        raise Refusal("Mend the calendar, then try again.", problems)
    return calendar


def _from_plugin(run: Run, plugin: PluginCalendar, home: str, plan: Plan) -> _Chosen:
    names = run.draft.index.names
    for path, kind in run.catalog.kinds.items():
        if kind == "calendar" and run.draft.note(path).value("calendarium") == plugin.key:
            return _Chosen(_from_note(run, path), names.link(path), plugin)
    calendar, left_behind = import_calendar(plugin)
    name = plugin.name if "calendar" in plugin.name.casefold() else f"{plugin.name} Calendar"
    path = f"{home}{names.free_name(file_name(name))}.md"
    plan[path].created = calendar_note(calendar, left_behind)
    run.messages.append(f"The calendar is Calendarium's {plugin.name}.")
    run.messages += [f"Not carried over: {sentence}" for sentence in left_behind]
    return _Chosen(calendar, names.link(path), plugin)


def _first_day(chosen: _Chosen, typed: str) -> Day:
    calendar = chosen.calendar
    if typed:
        return given("--today", typed, lambda text: read_date(text, calendar))
    if chosen.plugin:
        try:
            return current_day(chosen.plugin, calendar)
        except Unreadable as error:
            raise Refusal("Mend that, or give the date with --today.", error.problems) from None
    return read_date(FIRST_DAYS[calendar.name], calendar) if chosen.setting in FIRST_DAYS else 0


def _fresh_seed() -> str:
    words = (random.choice(words.split()) for words in (_COLOURS, _BEASTS))
    return f"{'-'.join(words)}-{random.randrange(10, 10_000)}"
