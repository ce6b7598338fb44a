"""A note's rumours: which are told, when the next is due, and when it must be held back."""

import re
from collections.abc import Sequence
from contextlib import suppress

from vaultfate.core.kind import Writers
from vaultfate.core.lines import LineKind
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, find_span
from vaultfate.ground.markdown.layout import NEWS
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.problems import Unreadable
from vaultfate.play.pieces.rumours.news import HeldBack, for_players, known_deadline, plain_words
from vaultfate.play.pieces.rumours.rules import (
    Rumour,
    RumourDated,
    TakenAsTold,
    Told,
    day_of_event,
    thread_that_shows,
)
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import Fields, keyword

KEYS = ("rumour", "rumour_delay", "rumour_where", "rumour_told", "rumour_heard")
_QUOTED_OR_COMMENT = (
    r"""(?m)(?:^ *- |[,\[]|\A)\s*(?:"(?:\\.|[^"\\])*+"|'[^']*+')|^ *#.*|(?P<cut>(?<=\S) +#\S)"""
)
DUE = LineKind("rumour", "Its rumour is due on {due:date}.")
TOLD = LineKind("news", "Word reached the party: {words}", verb="Tell the rumour of")
BY_HAND = LineKind("rumour", "Its rumour is marked as told.")
LINES = (DUE, TOLD)


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind(*notes.catalog.types):
        if fields.ok and (typed := _items(fields, "rumour")):
            rumour = _rumour(fields, typed, notes, world)
            if fields.ok:
                world.put(rumour)


def _rumour(fields: Fields, typed: tuple[str, ...], notes: WorldNotes, world: World) -> Rumour:
    _warn_if_cut_short(fields)
    heard, by_hand = _heard(fields, typed)
    text, *later = untold(typed, heard) or [""]
    due, relative = _due(fields, world) if text else (None, False)
    stub = world.find(Stub, fields.path)
    thread = world.find(Thread, stub.source if stub else fields.path)
    rumour = Rumour(
        fields.path,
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


def _heard(fields: Fields, typed: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """Those that were told, known by their words, and whether only a mark of the GM's says so."""
    heard = _items(fields, "rumour_heard")
    if keyword(fields.text("rumour_told", edited=True)) in ("", "false", "no"):
        heard = heard[:-1]  # clearing the day takes back the last telling
    elif not heard:
        return (typed[0],), True
    by_gist = {_gist(text): text for text in reversed(typed)} if heard else {}
    return tuple(by_gist[gist] for gist in map(_gist, heard) if gist in by_gist), False


def untold(typed: Sequence[str], heard: Sequence[str]) -> list[str]:
    waiting = dict.fromkeys(map(_gist, heard), "")
    for text in typed:
        waiting.setdefault(_gist(text), text)
    return [text for text in waiting.values() if text]


def _gist(text: str) -> str:
    """The same after a change of case, punctuation or markup alone."""
    with suppress(HeldBack):
        text = plain_words(text)
    return keyword(text) or text


def _warn_if_cut_short(fields: Fields) -> None:
    note, found = fields.note, fields.note.find("rumour")
    if not found:
        return
    start = note.head_start + found.colon
    source = note.view[start : note.line_end(note.head_start + found.end)]
    # A # that YAML kept, as it does within a block of text, is in the value.
    for comment in re.finditer(_QUOTED_OR_COMMENT, source):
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


def is_held_back(rumour: Rumour, notes: WorldNotes, world: World) -> bool:
    fields, thread = notes.fields(rumour.path), thread_that_shows(world, rumour)
    if _was_undone(rumour.path, notes, world):
        message = (
            "this rumour is held back, as what it tells of has not happened. "
            "To tell it anyway, move it to another note."
        )
        fields.fail("rumour", message, blocking=False)
        return True
    if re.match(r"-\s", rumour.text):  # it would all be told at once
        message = (
            "this rumour is held back, as it looks like a list but is read as one text. "
            'Retype each item on a line of its own, after "- ".'
        )
        fields.fail("rumour", message, blocking=False)
        return True
    return not _is_plain(rumour.text, fields, "rumour") or bool(
        thread and not _is_plain(thread.deadline_hint, notes.fields(thread.path), "deadline_hint")
    )


def _is_plain(text: str, fields: Fields, key: str) -> bool:
    try:
        plain_words(text)
    except HeldBack as error:
        what = "this rumour is held back, as it" if key == "rumour" else f"rumours wait, as {key}"
        fields.fail(key, f"{what} {error}", blocking=False)
        return False
    return True


def _was_undone(path: str, notes: WorldNotes, world: World) -> bool:
    """An undo keeps a job or a stub that the GM has written in."""
    if piece := world.players().get(path):
        return piece.is_early(world.played)
    stub = world.find(Stub, path)
    if not stub or stub.awaited:
        return False
    if stub.day > world.played or not stub.source:
        return stub.day > world.played
    # Its day may have been played again, and gone another way.
    date, log = world.calendar.format(stub.day), log_entries(notes.fields(stub.source).note)
    return not any(day == date and LINK.search(text) for day, text in log)


def _dated(event: RumourDated, recorder: Recorder) -> None:
    rumour = recorder.world.get(Rumour, event.path)
    line = DUE.write(due=recorder.date(rumour.due(recorder.world)))
    recorder.set(event.path, rumour_delay=line.fields["due"])
    recorder.log(event.day, event.path, line.text)
    recorder.show(event, line)


def _taken_as_told(event: TakenAsTold, recorder: Recorder) -> None:
    rumour = recorder.world.get(Rumour, event.path)
    recorder.set(event.path, rumour_heard=rumour.heard)
    recorder.show(event, BY_HAND.write())


def _told(event: Told, recorder: Recorder) -> None:
    day, path, rumour = event.day, event.path, recorder.world.get(Rumour, event.path)
    words = for_players(rumour.heard[-1], path, "rumour", recorder)
    if not re.search(r"\w", words):
        message = "nothing in this rumour is fit for players. Reword it."
        raise Unreadable(path, recorder.note(path).line_of("rumour"), message)
    news = recorder.singleton("news", "News", {}, "")
    recorder.log(day, news, words + known_deadline(rumour, recorder), NEWS)
    recorder.set(path, rumour_told=recorder.date(day), rumour_heard=rumour.heard)
    recorder.show(event, TOLD.write(words=words))
    recorder.tell(day, path, TOLD.write(words=f"“{words}”").text)


WRITERS: Writers = {RumourDated: _dated, TakenAsTold: _taken_as_told, Told: _told}
