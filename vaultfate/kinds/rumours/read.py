"""Reading the rumour that any thread, stub, quest, board, conflict or clock may carry."""

import re

from vaultfate.calendars.calendar import DateError, Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.spans import add_span, find_span
from vaultfate.game.rumours import Rumour, day_of_event
from vaultfate.game.stubs import Stub
from vaultfate.game.threads import Thread
from vaultfate.game.world import World
from vaultfate.reading.fields import Fields, keyword
from vaultfate.reading.world_notes import WorldNotes

KEYS = ("rumour", "rumour_delay", "rumour_told")


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind(*notes.catalog.types):
        text = fields.text("rumour")
        if not text or not fields.ok:
            continue
        _warn_if_cut_short(fields)
        stub = world.find(Stub, fields.path)
        thread = world.find(Thread, stub.source if stub else fields.path)
        told = keyword(fields.text("rumour_told", edited=True)) not in ("", "false", "no")
        due, relative = (None, False) if told else _due(fields, world)
        state = "settled" if told else "open"
        if fields.ok:
            about = thread.path if thread else ""
            world.put(Rumour(fields.path, fields.title, text, due, state, about, relative))


def _warn_if_cut_short(fields: Fields) -> None:
    note, found = fields.note, fields.note.find("rumour")
    end = note.head_start + found.end if found else 0
    if re.match(r" +#\S", note.view[end : note.line_end(end)]):
        message = "the rumour stops at the #, which starts a comment. Put all of it in quotes."
        fields.fail("rumour", message, blocking=False)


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
