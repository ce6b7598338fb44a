"""Reading the rumours that any thread, stub, quest, board, conflict or clock may carry."""

import re

from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, find_span
from vaultfate.play.pieces.rumours.heard import read_heard, untold
from vaultfate.play.pieces.rumours.holding import is_held_back
from vaultfate.play.pieces.rumours.rules import Rumour, day_of_event
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.fields import Fields, keyword
from vaultfate.vault.world_notes import WorldNotes

KEYS = ("rumour", "rumour_delay", "rumour_where", "rumour_told", "rumour_heard")
_QUOTED_OR_COMMENT = re.compile(
    r"""(?m)(?:^ *- |[,\[]|\A)\s*(?:"(?:\\.|[^"\\])*+"|'[^']*+')|^ *#.*|(?P<cut>(?<=\S) +#\S)"""
)


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind(*notes.catalog.types):
        if fields.ok and (typed := _items(fields, "rumour")):
            rumour = _rumour(fields, typed, notes, world)
            if fields.ok:
                world.put(rumour)


def _rumour(fields: Fields, typed: tuple[str, ...], notes: WorldNotes, world: World) -> Rumour:
    _warn_if_cut_short(fields)
    heard, by_hand = read_heard(fields, typed, _items(fields, "rumour_heard"), notes)
    text, *later = untold(typed, heard) or [""]
    due, relative = _due(fields, world) if text else (None, False)
    stub = world.find(Stub, fields.path)
    thread = world.find(Thread, stub.source if stub else fields.path)
    rumour = Rumour(
        fields.path,
        fields.title,
        text,
        due,
        "open" if text else "settled",
        thread.path if thread else "",
        relative,
        _items(fields, "rumour_where"),
        tuple(later),
        heard,
        by_hand,
    )
    return rumour._replace(state="held") if text and is_held_back(rumour, notes, world) else rumour


def _items(fields: Fields, key: str) -> tuple[str, ...]:
    if fields.note.plain is not None:
        return (value,) if (value := fields.note.value(key)) else ()
    found = fields.note.find(key)
    if found and found.nested:
        message = 'holds several values within one. Put text that holds ": " in "double quotes".'
        fields.fail(key, f"{found.key} {message}")
    elif len(fields.note.ours.get(key, ())) > 1:
        fields.text(key)  # which says that it is given twice
    return tuple(item.strip() for item in fields.note.items(key) if item.strip())


def _warn_if_cut_short(fields: Fields) -> None:
    note, found = fields.note, fields.note.find("rumour")
    if not found:
        return
    start = note.head_start + found.colon
    source = note.view[start : note.line_end(note.head_start + found.end)]
    # A # that YAML kept, as it does within a block of text, is in the value.
    for comment in _QUOTED_OR_COMMENT.finditer(source):
        rest = source[comment.start() : comment.end() + 20].partition("\n")[0].strip()
        if comment["cut"] and rest not in note.value("rumour"):
            message = "the rumour stops at the #, which starts a comment. Put all of it in quotes."
            fields.fail_at(note.line_at(start + comment.start()), message, blocking=False)
            return


def _due(fields: Fields, world: World) -> tuple[Day | None, bool]:
    happened = day_of_event(world, fields.path)
    start = world.now if happened is None else happened

    def parse(typed: str) -> tuple[Day | None, bool]:
        if keyword(typed) in ("0", "none", "now"):
            return None, False
        if (span := find_span(typed, world.calendar)) is not None:
            return add_span(world.calendar, start, span), happened is None
        try:
            return read_date(typed, world.calendar), False
        except DateError:
            if typed.isdigit():
                raise DateError(f'{typed} what? Write "{typed} days" or "{typed} weeks".') from None
            return read_date(typed, world.calendar, start), happened is None

    return fields.read("rumour_delay", parse, edited=True) or parse("now")
