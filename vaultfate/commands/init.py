"""Starting a world."""

import random
from functools import partial
from typing import NamedTuple

from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.presets import FIRST_DAYS, PRESETS
from vaultfate.commands import starters
from vaultfate.commands.new import usable_name
from vaultfate.engine.arguments import BadArgument, given
from vaultfate.engine.command import Command, Done
from vaultfate.engine.gm_edits import apply_gm_edits
from vaultfate.engine.place import world_name
from vaultfate.engine.transaction import Transaction
from vaultfate.kinds.calendars.calendarium import (
    PluginCalendar,
    find_plugin_calendar,
    plugin_calendars,
    plugin_today,
)
from vaultfate.kinds.calendars.calendarium_import import import_calendar
from vaultfate.kinds.calendars.read import read_calendar_note
from vaultfate.kinds.calendars.write import calendar_note
from vaultfate.kinds.world.settings import no_such_calendar, preset_named
from vaultfate.notes.layout import SECRET
from vaultfate.notes.links import read_link
from vaultfate.notes.note import new_note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Refusal, Unreadable
from vaultfate.notes.values import NewValue
from vaultfate.paths import file_name, folder_of, name_of
from vaultfate.reading.fields import Fields, keyword
from vaultfate.reading.lookup import loosely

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


def init(asked: Init) -> Command:
    return Command("init", asked, partial(_init, asked=asked))


def suggested_calendar(tx: Transaction) -> str:
    """Also refuses at once if there is a world here, before the GM is asked anything."""
    _home(tx)
    try:
        plugin = next(iter(plugin_calendars(tx.source)), None)
    except Unreadable:
        return "calendarium"  # so that they hear what is wrong, and can choose another
    if plugin is None:
        return "harptos"
    return "calendarium" if preset_named(plugin.key) else plugin.key


def suggested_today(tx: Transaction, calendar: str, today: str = "") -> str | None:
    """The date that a world would start on. Refuses a calendar or date that can't be read."""
    chosen = _choose_calendar(tx, calendar, "", Plan())
    try:
        return chosen.calendar.format(_first_day(tx, chosen, today))
    except Refusal:
        if today:
            raise
        return None


def _init(tx: Transaction, asked: Init) -> Done:
    if asked == Init(bases=True) and _has_world(tx):
        apply_gm_edits(tx)
        done = Done(f"Add a Bases view on {tx.today}")
    else:
        done = _start_world(tx, asked)
    if asked.bases:
        _add_view(tx)
    if tx.draft.created:
        tx.say(f"Made {', '.join(sorted(tx.draft.created))}.")
    return done


def _start_world(tx: Transaction, asked: Init) -> Done:
    home, plan, names = _home(tx), Plan(), tx.source.names
    chosen = _choose_calendar(tx, asked.calendar, home, plan)
    today = chosen.calendar.format(_first_day(tx, chosen, asked.today))
    _say_what_changes_hands(tx, home)
    tx.path = names.free_path(home, "Fate")
    properties: dict[str, NewValue] = {
        "fate": "world",
        "fate_format": 1,
        "calendar": chosen.setting,
        "today": today,
        "rolled_through": today,
        "party_level": asked.party_level,
        "seed": asked.seed or _fresh_seed(),
    }
    plan[tx.path].created = new_note(properties | SECRET, starters.WORLD)
    tx.draft.carry_out(plan)
    return Done(f"Start the world on {today}")


def _add_view(tx: Transaction) -> None:
    home = folder_of(tx.path)
    view = f"{home}Threads.base"
    if tx.source.has_file(view):
        tx.say(f"{view} is already there, and is left as it is.")
    else:
        tx.draft.create(view, starters.bases_view(home, tx.world.settings.folders["thread"]))


def _has_world(tx: Transaction) -> bool:
    if tx.place.world:
        return bool(_world_named(tx))
    here = tx.place.folder
    return bool(tx.catalog.world_of(here) if here else tx.catalog.worlds)


def _world_named(tx: Transaction) -> str | None:
    catalog, name = tx.catalog, loosely(tx.place.world)
    return next((p for p in catalog.worlds if loosely(world_name(catalog, p)) == name), None)


def _home(tx: Transaction) -> str:
    home = tx.place.folder
    if tx.place.world:
        home = tx.source.real_folder(f"{home}{usable_name(tx.place.world)}/")
    around = tx.catalog.world_of(home)
    if existing := around if around and folder_of(around) == home else _world_named(tx):
        raise Refusal(
            f"There is already a world here, in {existing}, and it is left as it is. {_ANOTHER}"
        )
    if around:
        folders = tx.catalog.folders(Fields(tx.draft.note(around)))
        if home.startswith(tuple(folders.values())):
            raise Refusal(f"{home} holds the notes of the world in {around}. {_ANOTHER}")
    return home


def _say_what_changes_hands(tx: Transaction, home: str) -> None:
    around = tx.catalog.world_of(home)
    kinds = tx.catalog.notes_of(around) if around else {}
    taken = [p for kind in tx.catalog.played for p in kinds.get(kind, ()) if p.startswith(home)]
    if taken:
        more = f" and {len(taken) - 1} more" * (len(taken) > 1)
        tx.say(f"This world takes over {taken[0]}{more} from {around}.")


def _choose_calendar(tx: Transaction, typed: str, home: str, plan: Plan) -> _Chosen:
    """A preset, a calendar note, or one of Calendarium's, which is then written as a note."""
    if preset := preset_named(typed):
        return _Chosen(preset, preset.name)
    if typed and (path := tx.catalog.resolve(read_link(typed), home, "calendar")):
        return _from_note(tx, path)
    try:
        plugins = plugin_calendars(tx.source)
        if not typed and not plugins:
            return _Chosen(PRESETS["harptos"], "harptos")
        default = plugins[0] if plugins and keyword(typed) in ("", "calendarium") else None
        plugin = default or find_plugin_calendar(plugins, typed)
        if plugin is None:
            theirs = "".join(f" {one.plugin} has {one.key}." for one in plugins)
            notes = (path for path, kind in tx.catalog.kinds.items() if kind == "calendar")
            theirs += "".join(f" This vault has {name_of(path)}." for path in notes)
            answer = f'"{typed}" {no_such_calendar(typed, tx.catalog)}{theirs}'
            raise BadArgument(f"--calendar {answer}", answer)
        if others := [one.key for one in plugins if one is not plugin]:
            tx.say(f"{plugin.plugin} also has {', '.join(others)}: see `init --calendar`.")
        return _from_plugin(tx, plugin, home, plan)
    except Unreadable as error:
        fix = "Mend that, or choose a preset"
        raise BadArgument(f"{fix} with --calendar.", f"{fix}.", error.problems) from None


def _from_note(tx: Transaction, path: str) -> _Chosen:
    calendar, problems = read_calendar_note(tx.draft.note(path))
    if calendar is None:
        raise Refusal("Mend the calendar, then try again.", problems)
    return _Chosen(calendar, tx.source.names.link(path))


def _from_plugin(tx: Transaction, plugin: PluginCalendar, home: str, plan: Plan) -> _Chosen:
    names = tx.source.names
    for path, kind in tx.catalog.kinds.items():
        if kind == "calendar" and tx.draft.note(path).value("calendarium") == plugin.key:
            return _from_note(tx, path)
    calendar, left_behind = import_calendar(plugin)
    name = plugin.name if "calendar" in plugin.name.casefold() else f"{plugin.name} Calendar"
    path = f"{home}{names.free_name(file_name(name))}.md"
    plan[path].created = calendar_note(calendar, left_behind)
    tx.say(f"The calendar is {plugin.plugin}'s {plugin.name}.")
    tx.say(*[f"Not carried over: {sentence}" for sentence in left_behind])
    return _Chosen(calendar, names.link(path))


def _first_day(tx: Transaction, chosen: _Chosen, typed: str) -> Day:
    calendar = chosen.calendar
    if typed:
        return given("--today", typed, lambda text: read_date(text, calendar))
    if calendar.calendarium:
        try:
            return plugin_today(tx.source, calendar)
        except Unreadable as error:
            raise Refusal("Mend that, or give the date with --today.", error.problems) from None
    return read_date(FIRST_DAYS[calendar.name], calendar) if chosen.setting in FIRST_DAYS else 0


def _fresh_seed() -> str:
    words = (random.choice(words.split()) for words in (_COLOURS, _BEASTS))
    return f"{'-'.join(words)}-{random.randrange(10, 10_000)}"
