"""Start a world in a new or existing vault.

It makes Fate.md and overwrites nothing. In a terminal, with no flags, it asks a few questions.
Where there is a world already, --bases alone adds the view to it.
"""

import random
from contextlib import suppress
from typing import NamedTuple

from vaultfate.app.commands import starters
from vaultfate.app.commands.adoption import usable_name
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.settings import no_such_calendar, preset_named
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.language import LANGUAGES, read_language
from vaultfate.ground.markdown.layout import FORMAT, SECRET
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.markdown.note import new_note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import file_name, folder_of, name_of
from vaultfate.ground.problems import Refusal, Remedy, Unreadable
from vaultfate.play.importers.calendarium import import_calendar
from vaultfate.vault.calendarium import (
    PluginCalendar,
    find_plugin_calendar,
    plugin_calendars,
    plugin_today,
)
from vaultfate.vault.calendars import calendar_note, read_calendar_note
from vaultfate.vault.fields import Fields, keyword
from vaultfate.vault.lookup import loosely
from vaultfate.vault.place import world_name

_ANOTHER = Remedy("Start another campaign, with a new name", "init", {"world": ""})
_COLOURS = "amber ashen brass copper dusky gilded hollow ivory misty russet sable salt"
_BEASTS = "adder badger crow elk heron hare lynx moth otter pike stoat wren"
_CALENDAR = Field(
    "calendar",
    "Which calendar?",
    "harptos, greyhawk, galifar, golarion, exandria, gregorian, days, a calendar note, "
    "or one of Calendarium's. Default: the vault's Calendarium calendar, else harptos.",
    metavar="NAME",
)
_TODAY = Field(
    "today", "What is the date?", "The date in the game. Default: Calendarium's.", "date"
)
_LEVEL = Field(
    "party_level", "What level is the party?", "Default: 1.", "number", 1, limits=(1, 20)
)
_LANGUAGE = Field(
    "language",
    "In which language are stubs and briefs?",
    "Of stubs and briefs: en, de, fr or es. Default: en.",
    default="en",
    choices=[Choice(*language) for language in LANGUAGES.items()],
    metavar="CODE",
)
_SEED = Field("seed", "", "What all the dice follow from. Default: random.")
_BASES = Field(
    "bases",
    "Add a Bases view of the threads?",
    "Also make Threads.base, a Bases view of the threads.",
    "flag",
    True,
)


class Chosen(NamedTuple):
    calendar: Calendar
    setting: str  # what the world note's `calendar` says


def _propose(tx: Transaction, values: Values) -> Form:
    _home(tx)  # refuses before the GM is asked anything
    choices, today = _calendar_choices(tx), ""
    calendar = _CALENDAR._replace(type="choice", choices=choices, default=choices[0].value)
    with suppress(Refusal):  # that is said when the form is sent
        chosen = _choose_calendar(tx, values["calendar"] or calendar.default, "", Plan())
        today = chosen.calendar.format(_first_day(tx, chosen, ""))
    fields = calendar, _TODAY._replace(default=today), _LEVEL, _LANGUAGE._replace(type="choice")
    return Form([field._replace(help="") for field in (*fields, _BASES)])


def _init(tx: Transaction, values: Values) -> Done:
    if [name for name in values if values[name]] == ["bases"] and _has_world(tx):
        apply_gm_edits(tx)
        done = Done(f"Add a Bases view on {tx.today}")
    else:
        done = _start_world(tx, values)
    if values["bases"]:
        _add_view(tx)
    if tx.draft.created:
        tx.say(f"Made {', '.join(sorted(tx.draft.created))}.")
    return done


def _start_world(tx: Transaction, values: Values) -> Done:
    home, plan = _home(tx), Plan()
    chosen = _choose_calendar(tx, values["calendar"], home, plan)
    today = chosen.calendar.format(_first_day(tx, chosen, values["today"]))
    try:
        language = read_language(values["language"] or "en")
    except ValueError as error:
        raise Refusal(str(error), field="language") from None
    _say_what_changes_hands(tx, home)
    tx.path = tx.source.names.free_path(home, "Fate")
    words = (random.choice(words.split()) for words in (_COLOURS, _BEASTS))
    properties: dict[str, NewValue] = {
        "fate": "world",
        "fate_format": FORMAT,
        "calendar": chosen.setting,
        "today": today,
        "rolled_through": today,
        "party_level": values["party_level"] or 1,
        "seed": values["seed"] or f"{'-'.join(words)}-{random.randrange(10, 10_000)}",
        **({"language": language} if language != "en" else {}),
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
            f"There is already a world here, in {existing}, and it is left as it is.", (), _ANOTHER
        )
    if around:
        folders = tx.catalog.folders(Fields(tx.draft.note(around)))
        if home.startswith(tuple(folders.values())):
            raise Refusal(f"{home} holds the notes of the world in {around}.", (), _ANOTHER)
    return home


def _say_what_changes_hands(tx: Transaction, home: str) -> None:
    around = tx.catalog.world_of(home)
    kinds = tx.catalog.notes_of(around) if around else {}
    taken = [p for kind in tx.catalog.played for p in kinds.get(kind, ()) if p.startswith(home)]
    if taken:
        more = f" and {len(taken) - 1} more" * (len(taken) > 1)
        tx.say(f"This world takes over {taken[0]}{more} from {around}.")


def _calendar_choices(tx: Transaction) -> list[Choice]:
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


def _choose_calendar(tx: Transaction, typed: str, home: str, plan: Plan) -> Chosen:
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


def _first_day(tx: Transaction, chosen: Chosen, typed: str) -> Day:
    calendar = chosen.calendar
    if typed:
        return given("today", typed, lambda text: read_date(text, calendar))
    if calendar.calendarium:
        try:
            return plugin_today(tx.source, calendar)
        except Unreadable as error:
            raise Refusal("Mend that, or give the date.", error.problems, field="today") from None
    return calendar.days_of(calendar.hint_year, 0)[0] if chosen.setting in PRESETS else 0


COMMAND = Command(
    "Start a world",
    (_CALENDAR, _TODAY, _LEVEL, _LANGUAGE, _SEED, _BASES),
    play=_init,
    propose=_propose,
    interview=True,
    starts_a_world=True,
    examples=(
        "init",
        'init --calendar harptos --today "21 Tarsakh 1491" --party-level 4',
        '--world "Second Campaign" init --calendar days',
    ),
)
