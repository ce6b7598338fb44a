"""Words, problems and reports, as the plugin shows them. All text is plain, never Markdown."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from vaultfate.app.plugin.host import Json
from vaultfate.app.summary import Said, summary
from vaultfate.app.table import Page
from vaultfate.core.lines import Tone
from vaultfate.core.steps.report import Report
from vaultfate.core.views import Cell, Ref, Shown
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import span_between
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import LINK, Names, link_from
from vaultfate.ground.problems import Problem, Refusal, Remedy
from vaultfate.vault.journal.journal import outcome_of_recovery
from vaultfate.vault.journal.steps import Step

_NEED_NO_FORM = ("advance", "redo")
_BOLD = re.compile(r"(?<!\\)\*\*")
_ITALIC = re.compile(r"(?<![\\\w])\*(\S[^*]*?)(?<![\\\s])\*")


def tone(name: Tone) -> str:
    return {"": "plain", "notable": "alert"}.get(name, name)


def ref(path: str, title: str) -> Json:
    return {"path": path, "title": one_line(title)}


def words(markdown: str, names: Names, path: str, bold: Tone = "") -> list[Json]:
    """A line of the note at `path`, in pieces. Those that are links say where they lead."""
    pieces: list[Json] = []
    for at, part in enumerate(_BOLD.split(markdown)):
        style, start = {"tone": tone(bold)} if at % 2 else {}, 0
        part = _ITALIC.sub(r"\1", part)
        for found in LINK.finditer(part):
            link = link_from(found)
            target = {"path": fits[0]} if (fits := names.resolve(link, path)) else style
            pieces.append({"text": unescaped(part[start : found.start()]), **style})
            pieces.append({"text": unescaped(link.alias or link.name), **target})
            start = found.end()
        pieces.append({"text": unescaped(part[start:]), **style})
    return [piece for piece in pieces if piece["text"]]


def away(world: World, day: Day) -> str:
    """Blank for today."""
    span = span_between(world.calendar, *sorted((day, world.today)))
    return f"in {span}" if day > world.today else f"{span} ago" * (day < world.today)


def button(remedy: Remedy) -> Json:
    """It opens a form if there is anything to decide."""
    values = {k: str(v) if type(v) is int else v for k, v in remedy.values.items()}
    now = remedy.command in _NEED_NO_FORM and "" not in values.values()
    return {"label": remedy.label, "command": remedy.command, "values": values, "now": now}


def problems(found: Iterable[Problem]) -> list[Json]:
    return [each._asdict() | {"remedies": [*map(button, each.remedies)]} for each in found]


def cell(content: Cell) -> Json:
    if isinstance(content, Ref):
        return {"text": content.title, "path": content.path}
    if not isinstance(content, Shown):
        return {"text": content}
    share = next((gauge.value / gauge.high for gauge in content.gauges if gauge.high), None)
    text = content.alone or content.text
    return {"text": text, "tone": tone(content.tone), "share": share}


def page(found: Page) -> Json:
    tables = [
        {"title": p.title, "columns": p.columns, "rows": [[*map(cell, row)] for row in p.rows]}
        for p in found.panels
    ]
    lines = [*found.lines, *(f"{todo.ref.title} {todo.text}" for todo in found.todos)]
    shown = {"lines": lines, "tables": tables, "footer": found.footer}
    return shown | {"problems": problems(found.problems)}


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, UnicodeEncodeError):
        return Refusal("That holds half of a character. Type it again. Nothing was changed.")
    return Refusal(f"vaultfate met an error of its own ({error!r}). Please report it.")


def refusal(refused: Refusal) -> Json:
    return {
        "message": refused.message,
        "problems": problems(refused.problems),
        "remedies": [*map(button, refused.remedies)],
        "fields": refused.fields,
    }


def report(done: Report, left: Iterable[Problem], said: Sequence[str]) -> Json:
    def entry(each: Said) -> Json:
        told = words(each.words, done.tx.source.names, each.path, each.tone)
        return {"ref": ref(each.path, each.title), "words": told}

    days = [
        {
            "date": done.world.calendar.format(day) if done.world and done.journey else "",
            "entries": [*map(entry, entries)],
        }
        for day, entries in groupby(summary(done), key=lambda each: each.day)
    ]
    journey = done.journey
    deeds = [e for e in summary(done, dice=False) if e.day == journey.start] if journey else []
    quiet = ["The days pass quietly."] if done.journey and done.label and not days else []
    return {
        "label": done.label or "Nothing was changed" * (not done.messages),
        "movedTime": bool(done.journey and done.label),
        "deeds": [*map(entry, deeds)],
        "days": days,
        "messages": [*quiet, *done.messages, *said],
        "problems": problems([*left, *done.problems]),
    }


def recovery(step: Step, left: list[Problem]) -> Json:
    said = {"messages": [outcome_of_recovery(step)], "problems": problems(left)}
    return {"label": "", "movedTime": False, "deeds": [], "days": [], **said}
