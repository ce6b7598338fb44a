"""Starting a world."""

import random
from functools import partial
from typing import NamedTuple

from vaultfate.actions.creating import usable_name
from vaultfate.actions.place import Place, world_name
from vaultfate.actions.run import Run, given
from vaultfate.actions.transaction import Action
from vaultfate.actions.upkeep import keep_up
from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.presets import FIRST_DAYS, PRESETS
from vaultfate.game.world import name_of
from vaultfate.notes.layout import FORMAT, SECRET
from vaultfate.notes.links import file_name, folder_of, read_link
from vaultfate.notes.note import new_note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Refusal, Unreadable
from vaultfate.notes.values import NewValue
from vaultfate.reading.calendar_notes import read_calendar_note
from vaultfate.reading.calendarium import (
    PluginCalendar,
    find_plugin_calendar,
    plugin_calendars,
    plugin_today,
)
from vaultfate.reading.calendarium_import import import_calendar
from vaultfate.reading.fields import Fields, keyword
from vaultfate.reading.folders import read_folders
from vaultfate.reading.lookup import loosely
from vaultfate.reading.settings import no_such_calendar, preset_named
from vaultfate.reading.world import PLAYED_KINDS
from vaultfate.vault.index import Index
from vaultfate.writing import starters
from vaultfate.writing.calendar_notes import calendar_note

_ANOTHER = "For another campaign, run `vaultfate --world NAME init` with a new name."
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


def init(asked: Init) -> Action:
    return Action("init", asked, partial(_init, asked=asked))


def suggested_calendar(place: Place) -> str:
    """Also refuses at once if there is a world here, before the GM is asked anything."""
    _home(Run(Index(place.root), place))
    try:
        plugin = next(iter(plugin_calendars(place.root)), None)
    except Unreadable:
        return "calendarium"  # so that they hear what is wrong, and can choose another
    if plugin is None:
        return "harptos"
    return "calendarium" if preset_named(plugin.key) else plugin.key


def suggested_today(place: Place, calendar: str, today: str = "") -> str | None:
    """The date that a world would start on. Refuses a calendar or date that can't be read."""
    chosen = _choose_calendar(Run(Index(place.root), place), calendar, "", Plan())
    try:
        return chosen.calendar.format(_first_day(place, chosen, today))
    except Refusal:
        if today:
            raise
        return None


def _init(run: Run, asked: Init) -> None:
    if asked == Init(bases=True) and _has_world(run):
        keep_up(run)
        run.label = f"Add a Bases view on {run.today}"
    else:
        _found(run, asked)
    if asked.bases:
        _add_view(run)
    if run.draft.created:
        run.messages.append(f"Made {', '.join(sorted(run.draft.created))}.")


def _found(run: Run, asked: Init) -> None:
    home, plan, names = _home(run), Plan(), run.draft.index.names
    chosen = _choose_calendar(run, asked.calendar, home, plan)
    today = chosen.calendar.format(_first_day(run.place, chosen, asked.today))
    _say_what_changes_hands(run, home)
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
    run.label = f"Start the world on {today}"


def _add_view(run: Run) -> None:
    home = folder_of(run.path)
    view = f"{home}Threads.base"
    if (run.place.root / view).exists():
        run.messages.append(f"{view} is already there, and is left as it is.")
    else:
        run.draft.create(view, starters.bases_view(home, run.world.settings.folders["thread"]))


def _has_world(run: Run) -> bool:
    if run.place.world:
        return bool(_world_named(run))
    here = run.place.folder
    return bool(run.catalog.world_of(here) if here else run.catalog.worlds)


def _world_named(run: Run) -> str | None:
    catalog, name = run.catalog, loosely(run.place.world)
    return next((p for p in catalog.worlds if loosely(world_name(catalog, p)) == name), None)


def _home(run: Run) -> str:
    home = run.place.folder
    if run.place.world:
        home = run.draft.index.real_folder(f"{home}{usable_name(run.place.world)}/")
    around = run.catalog.world_of(home)
    if existing := around if around and folder_of(around) == home else _world_named(run):
        raise Refusal(
            f"There is already a world here, in {existing}, and it is left as it is. {_ANOTHER}"
        )
    if around:
        folders = read_folders(Fields(run.draft.note(around)), run.draft.index)
        if home.startswith(tuple(folders.values())):
            raise Refusal(f"{home} holds the notes of the world in {around}. {_ANOTHER}")
    return home


def _say_what_changes_hands(run: Run, home: str) -> None:
    around = run.catalog.world_of(home)
    kinds = run.catalog.notes_of(around) if around else {}
    taken = [p for kind in PLAYED_KINDS for p in kinds.get(kind, ()) if p.startswith(home)]
    if taken:
        more = f" and {len(taken) - 1} more" * (len(taken) > 1)
        run.messages.append(f"This world takes over {taken[0]}{more} from {around}.")


def _choose_calendar(run: Run, typed: str, home: str, plan: Plan) -> _Chosen:
    """A preset, a calendar note, or one of Calendarium's, which is then written as a note."""
    if preset := preset_named(typed):
        return _Chosen(preset, preset.name)
    if typed and (path := run.catalog.resolve(read_link(typed), home, "calendar")):
        return _from_note(run, path)
    try:
        plugins = plugin_calendars(run.place.root)
        if not typed and not plugins:
            return _Chosen(PRESETS["harptos"], "harptos")
        default = plugins[0] if plugins and keyword(typed) in ("", "calendarium") else None
        plugin = default or find_plugin_calendar(plugins, typed)
        if plugin is None:
            theirs = "".join(f" Calendarium has {one.key}." for one in plugins)
            notes = (path for path, kind in run.catalog.kinds.items() if kind == "calendar")
            theirs += "".join(f" This vault has {name_of(path)}." for path in notes)
            raise Refusal(f'--calendar "{typed}" {no_such_calendar(typed)}{theirs}')
        if others := [one.key for one in plugins if one is not plugin]:
            run.messages.append(f"Calendarium also has {', '.join(others)}: see `init --calendar`.")
        return _from_plugin(run, plugin, home, plan)
    except Unreadable as error:
        raise Refusal("Mend that, or choose a preset with --calendar.", error.problems) from None


def _from_note(run: Run, path: str) -> _Chosen:
    calendar, problems = read_calendar_note(run.draft.note(path))
    if calendar is None:
        raise Refusal("Mend the calendar, then try again.", problems)
    return _Chosen(calendar, run.draft.index.names.link(path))


def _from_plugin(run: Run, plugin: PluginCalendar, home: str, plan: Plan) -> _Chosen:
    names = run.draft.index.names
    for path, kind in run.catalog.kinds.items():
        if kind == "calendar" and run.draft.note(path).value("calendarium") == plugin.key:
            return _from_note(run, path)
    calendar, left_behind = import_calendar(plugin)
    name = plugin.name if "calendar" in plugin.name.casefold() else f"{plugin.name} Calendar"
    path = f"{home}{names.free_name(file_name(name))}.md"
    plan[path].created = calendar_note(calendar, left_behind)
    run.messages.append(f"The calendar is Calendarium's {plugin.name}.")
    run.messages += [f"Not carried over: {sentence}" for sentence in left_behind]
    return _Chosen(calendar, names.link(path))


def _first_day(place: Place, chosen: _Chosen, typed: str) -> Day:
    calendar = chosen.calendar
    if typed:
        return given("--today", typed, lambda text: read_date(text, calendar))
    if calendar.calendarium:
        try:
            return plugin_today(place.root, calendar)
        except Unreadable as error:
            raise Refusal("Mend that, or give the date with --today.", error.problems) from None
    return read_date(FIRST_DAYS[calendar.name], calendar) if chosen.setting in FIRST_DAYS else 0


def _fresh_seed() -> str:
    words = (random.choice(words.split()) for words in (_COLOURS, _BEASTS))
    return f"{'-'.join(words)}-{random.randrange(10, 10_000)}"
