"""What a dialog needs to know before the GM decides. None of this writes anything."""

from collections.abc import Callable
from contextlib import suppress

from vaultfate.app.commands import init, news
from vaultfate.app.finish import plan
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.deeds import about_deed
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.making import about_import, about_list, about_new
from vaultfate.app.plugin.overview import transaction
from vaultfate.app.plugin.requests import news_in
from vaultfate.app.plugin.stubs import about_twist
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world_note.settings import preset_named
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.importers.calendars.calendarium import plugin_calendars
from vaultfate.vault.source import Source


def answer(source: Source, request: Json) -> Json:
    """See `Answers` in plugin/src/engine/data.ts."""
    tx = transaction(source, request["world"])
    return QUESTIONS[request["command"]](tx, request)


def _start(tx: Transaction, _: Json) -> Json:
    titles = {path: name_of(path) for path, kind in tx.catalog.kinds.items() if kind == "calendar"}
    problems = []
    try:
        for plugin in plugin_calendars(tx.source):
            value = "calendarium" if preset_named(plugin.key) else plugin.key
            titles.setdefault(value, f"{plugin.name} (from {plugin.plugin})")
    except Refusal as refusal:
        problems = shown.problems(refusal.problems)
    calendars = []
    for value, title in (titles | {name: name.title() for name in PRESETS}).items():
        today = None
        with suppress(Refusal):  # starting with it will say what is wrong
            today = init.suggested_today(tx, value)
        calendars.append({"value": value, "title": title, "today": today or ""})
    return {"calendars": calendars, "problems": problems}


def _rumour(tx: Transaction, request: Json) -> Json:
    note, line = news_in(plan(tx.source, tx.place, news.tell(request["path"])).step)
    return {"words": line, "news": name_of(note)}


QUESTIONS: dict[str, Callable[[Transaction, Json], Json]] = {
    "about_start": _start,
    "about_new": about_new,
    "about_deed": lambda tx, request: about_deed(tx, request["path"]),
    "about_rumour": _rumour,
    "about_list": about_list,
    "about_import": about_import,
    "about_twist": lambda tx, request: about_twist(tx, request["path"]),
}
