"""Releasing rumours to the players' news.

Only two things ever reach the news: a rumour's own words, and a deadline that its thread
says the players know.
"""

import re

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.recorder import Entry, Recorder
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.layout import NEWS
from vaultfate.ground.markdown.links import link_from
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.play.pieces.rumours import lines
from vaultfate.play.pieces.rumours.markup import LEFT_OUT, plain_words
from vaultfate.play.pieces.rumours.rules import (
    Rumour,
    RumourDated,
    TakenAsTold,
    Told,
    thread_that_shows,
)


def properties(rumour: Rumour, recorder: Recorder) -> Properties:
    """Its dates and what was heard are written with the events that set them."""
    return {}


def _dated(event: RumourDated, recorder: Recorder) -> None:
    rumour = recorder.world.get(Rumour, event.path)
    line = lines.DUE.write(due=recorder.date(rumour.due(recorder.world)))
    recorder.set(event.path, rumour_delay=line.fields["due"])
    recorder.log(event.day, event.path, line.text)
    recorder.entries.append(Entry(event.day, event.path, rumour.title, line))


def _taken_as_told(event: TakenAsTold, recorder: Recorder) -> None:
    rumour = recorder.world.get(Rumour, event.path)
    recorder.set(event.path, rumour_heard=rumour.heard)
    recorder.entries.append(Entry(event.day, event.path, rumour.title, lines.BY_HAND.write()))


def _told(event: Told, recorder: Recorder) -> None:
    day, path, rumour = event.day, event.path, recorder.world.get(Rumour, event.path)
    words = _for_players(rumour.heard[-1], path, "rumour", recorder)
    if not re.search(r"\w", words):
        message = "nothing in this rumour is fit for players. Reword it."
        raise Unreadable(path, recorder.note(path).line_of("rumour"), message)
    news = recorder.singleton("news", "News", {}, "")
    recorder.log(day, news, words + _deadline(rumour, recorder), NEWS)
    recorder.set(path, rumour_told=recorder.date(day), rumour_heard=rumour.heard)
    line = lines.TOLD.write(words=words)
    recorder.entries.append(Entry(day, path, rumour.title, line))
    recorder.tell(day, path, lines.TOLD.write(words=f"“{words}”").text)


def _deadline(rumour: Rumour, recorder: Recorder) -> str:
    thread = thread_that_shows(recorder.world, rumour)
    if not thread:
        return ""
    if thread.deadline_hint:
        hint = _for_players(thread.deadline_hint, thread.path, "deadline_hint", recorder)
        return f" ({hint})" if hint else ""
    if thread.deadline_known and thread.deadline:
        dates = thread.deadline._replace(remark="").format(recorder.world.calendar)
        return f" (deadline: {dates})"
    return ""


def _for_players(text: str, path: str, key: str, recorder: Recorder) -> str:
    """A property's text with no comments, embeds or links, and no name of a note of ours."""
    note = recorder.note(path)
    ours = recorder.secret_paths()
    secret, unknown = _secret_names(ours, recorder)

    def words(found: re.Match[str]) -> str:
        link = link_from(found)
        shown, targets = link.words, recorder.names.resolve(link, path)
        # A link to no note at all may be to a thread by its title.
        to_ours = not targets or not ours.isdisjoint(targets)
        in_doubt = not unknown.isdisjoint(targets) if targets else bool(unknown)
        if found["embed"] or in_doubt or (to_ours and _bare(shown) in secret):
            message = f"{found[0]} is secret, so the news has … in its place. Reword it there."
            recorder.warn(path, message, note.line_of(key))
            return LEFT_OUT
        return shown

    return inline(plain_words(text, words))


def _secret_names(paths: set[str], recorder: Recorder) -> tuple[set[str], set[str]]:
    """Also the paths of notes that are too broken to give their titles."""
    names, unknown = [], set()
    for path in paths:
        names.append(name_of(path))
        try:
            note = recorder.note(path)
            names += [note.value("title"), note.value("new_title"), *note.items("aliases")]
        except Unreadable:
            unknown.add(path)
    return set(map(_bare, names)), unknown


def _bare(name: str) -> str:
    return heading_key(fold_name(name)) or name


WRITERS: Writers = {RumourDated: _dated, TakenAsTold: _taken_as_told, Told: _told}
