"""What a dialog needs to know before the GM decides. None of this writes anything."""

from collections.abc import Callable
from contextlib import suppress

from vaultfate.bridge import shown
from vaultfate.bridge.deeds import about_deed
from vaultfate.bridge.host import Json
from vaultfate.bridge.overview import transaction
from vaultfate.bridge.requests import importing, news_in
from vaultfate.bridge.shown import ref
from vaultfate.bridge.stubs import about_twist
from vaultfate.calendars.presets import PRESETS
from vaultfate.commands import init, news, starters
from vaultfate.engine.finish import plan
from vaultfate.engine.transaction import Transaction
from vaultfate.game.fate_check import DICE
from vaultfate.kinds.calendars.calendarium import plugin_calendars
from vaultfate.kinds.world.settings import preset_named
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Refusal
from vaultfate.notes.source import Source
from vaultfate.paths import name_of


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


def _new(tx: Transaction, _: Json) -> Json:
    return {
        "statuses": list(DICE),
        "recipes": [ref(name, title) for name, title in starters.RECIPES.items()],
        "rules": [ref(p, name_of(p)) for p, kind in tx.catalog.kinds.items() if kind == "rule"],
    }


def _rumour(tx: Transaction, request: Json) -> Json:
    note, line = news_in(plan(tx.source, tx.place, news.tell(request["path"])).step)
    return {"words": line, "news": name_of(note)}


def _import(tx: Transaction, request: Json) -> Json:
    step, report = plan(tx.source, tx.place, importing(request))
    made = (Note(c.path, c.after or "") for c in step.changes if c.before is None)
    return {
        "names": [
            " · ".join(filter(None, (note.value("title") or note.name, note.value("status"))))
            for note in made
            if note.value("fate") == request["kind"]
        ],
        "messages": report.messages,
        "problems": shown.problems([p for p in report.problems if p.path == request["path"]]),
    }


QUESTIONS: dict[str, Callable[[Transaction, Json], Json]] = {
    "about_start": _start,
    "about_new": _new,
    "about_deed": lambda tx, request: about_deed(tx, request["path"]),
    "about_rumour": _rumour,
    "about_import": _import,
    "about_twist": lambda tx, request: about_twist(tx, request["path"]),
}
