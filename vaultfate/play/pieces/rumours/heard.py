"""Which of a note's rumours have been told. They are known by their words, not their place."""

import re
from collections.abc import Sequence
from contextlib import suppress

from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.play.pieces.rumours.markup import LEFT_OUT, HeldBack, plain_words
from vaultfate.vault.fields import Fields, keyword
from vaultfate.vault.world_notes import WorldNotes

_BEFORE_THE_WORDS = " · Word reached the party: "


def read_heard(
    fields: Fields, typed: Sequence[str], heard: tuple[str, ...], notes: WorldNotes
) -> tuple[tuple[str, ...], bool]:
    """Those of `typed` that were told, and whether only a mark of the GM's says so."""
    told = fields.text("rumour_told", edited=True)
    if keyword(told) in ("", "false", "no"):
        heard = heard[:-1]  # clearing the day takes back the last telling
    elif not heard:
        # Version 0.1 kept the day in the note, and the words only in the chronicle.
        words = _told_on(told, fields.path, notes)
        if not words:
            return (typed[0],), True
        heard = tuple(text for text in typed if _came_out_as(text, words))
    by_gist = {_gist(text): text for text in reversed(typed)}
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


def _told_on(date: str, path: str, notes: WorldNotes) -> str:
    start = f"- {date}: "
    for chronicle in notes.of_kind("chronicle"):
        for line in reversed(re.findall(rf"{re.escape(start)}(.*)", chronicle.note.view)):
            about, _, words = line.partition(_BEFORE_THE_WORDS)
            link = LINK.search(about)
            if words and link and notes.linked(link[0], path, *notes.catalog.types) == path:
                return str(words)
    return ""


def _came_out_as(text: str, words: str) -> bool:
    """A secret's name went out as an ellipsis."""
    gist, told = _gist(text), keyword(as_words(words))
    if LEFT_OUT not in words or not LINK.search(text):
        return gist == told
    first, *_, last = map(keyword, words.split(LEFT_OUT))
    return gist.startswith(first) and gist.endswith(last)
