"""What a dialog needs to know before the GM decides. None of this writes anything."""

import re
from collections.abc import Callable
from contextlib import suppress

from vaultfate.bridge.deeds import about_deed
from vaultfate.bridge.host import Json
from vaultfate.bridge.overview import transaction
from vaultfate.bridge.requests import news_in
from vaultfate.bridge.shown import ref, words
from vaultfate.calendars.presets import PRESETS
from vaultfate.commands import import_threads, init, news, starters
from vaultfate.engine.finish import plan
from vaultfate.engine.report import problems_as_json
from vaultfate.engine.transaction import Transaction
from vaultfate.game.fate_check import DICE
from vaultfate.game.stubs import Stub
from vaultfate.game.threads import Thread
from vaultfate.kinds.calendars.calendarium import plugin_calendars
from vaultfate.kinds.world.settings import preset_named
from vaultfate.notes.layout import NEW_DESCRIPTION
from vaultfate.notes.note import Note
from vaultfate.notes.outline import heading_key, outline
from vaultfate.notes.problems import Refusal
from vaultfate.notes.prose import new_description, read_box, way_to_settle
from vaultfate.notes.source import Source
from vaultfate.paths import name_of

_MARKS = re.compile(r"^[ >]*(?:[-*+] (?:\[.\] )?|\[!\w+\][+-]? *)?")


def answer(source: Source, request: Json) -> Json:
    """See `Answers` in plugin/src/engine/data.ts."""
    tx = transaction(source, request["world"])
    return QUESTIONS[request["command"]](tx, request.get("path", ""))


def _start(tx: Transaction, _: str) -> Json:
    titles = {path: name_of(path) for path, kind in tx.catalog.kinds.items() if kind == "calendar"}
    problems = []
    try:
        for plugin in plugin_calendars(tx.source):
            value = "calendarium" if preset_named(plugin.key) else plugin.key
            titles.setdefault(value, f"{plugin.name} (from Calendarium)")
    except Refusal as refusal:
        problems = problems_as_json(refusal.problems)
    calendars = []
    for value, title in (titles | {name: name.title() for name in PRESETS}).items():
        today = None
        with suppress(Refusal):  # starting with it will say what is wrong
            today = init.suggested_today(tx, value)
        calendars.append({"value": value, "title": title, "today": today or ""})
    return {"calendars": calendars, "problems": problems}


def _new(tx: Transaction, _: str) -> Json:
    return {
        "statuses": list(DICE),
        "recipes": [ref(name, title) for name, title in starters.RECIPES.items()],
        "rules": [ref(p, name_of(p)) for p, kind in tx.catalog.kinds.items() if kind == "rule"],
    }


def _rumour(tx: Transaction, path: str) -> Json:
    note, line = news_in(plan(tx.source, tx.place, news.tell(path)).step)
    return {"words": line, "news": name_of(note)}


def _import(tx: Transaction, path: str) -> Json:
    step, report = plan(
        tx.source, tx.place, import_threads.import_threads(import_threads.Import(path))
    )
    made = (Note(c.path, c.after or "") for c in step.changes if c.before is None)
    return {
        "threads": [
            [{"text": note.value("title") or note.name}, {"text": f" · {note.value('status')}"}]
            for note in made
            if note.value("fate") == "thread"
        ],
        "messages": report.messages,
        "problems": problems_as_json([p for p in report.problems if p.path == path]),
    }


def _twist(tx: Transaction, path: str) -> Json:
    """`path` is a stub's, or a thread's if its stub is missing."""
    stub, note = tx.world.find(Stub, path), tx.draft.note(path)
    thread = tx.world.find(Thread, (stub.source if stub.twist else "") if stub else path)
    deadline = thread and thread.deadline and thread.deadline.format(tx.world.calendar)
    return {
        "stub": ref(path, note.name),
        "parts": _parts(tx, note),
        "thread": thread and ref(thread.path, thread.title),
        "statuses": list(DICE),
        "typed": {key: note.value(f"new_{key}") for key in ("status", "deadline", "title")}
        | {"description": new_description(note)},
        "now": {"status": thread.status if thread else "", "deadline": deadline or "none"},
    }


def _parts(tx: Transaction, stub: Note) -> list[Json]:
    """What it says under each heading, but for the parts that the form stands in for."""
    parts: list[Json] = [{"title": "", "lines": []}]
    for block in outline(stub):
        box = read_box(block.text)
        if block.kind == "heading":
            parts.append({"title": block.text.strip("# "), "lines": []})
        elif not (box and way_to_settle(box)) and block.kind in ("paragraph", "item", "quote"):
            lines = filter(None, (_MARKS.sub("", line).strip() for line in block.text.splitlines()))
            parts[-1]["lines"] += [words(line, tx.source.names, stub.path) for line in lines]
    form = heading_key(NEW_DESCRIPTION)
    return [part for part in parts if part["lines"] and heading_key(part["title"]) != form]


QUESTIONS: dict[str, Callable[[Transaction, str], Json]] = {
    "about_start": _start,
    "about_new": _new,
    "about_deed": about_deed,
    "about_rumour": _rumour,
    "about_import": _import,
    "about_twist": _twist,
}
