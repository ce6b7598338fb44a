"""Finding the note that the GM means by a name, title, alias or part of one."""

import re
import unicodedata
from collections.abc import Iterable

from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import did_you_mean
from vaultfate.vault.fields import BadValue


def loosely(name: str) -> str:
    """As someone in a hurry would type it: no case, accents or apostrophes."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.sub("['’‘ʼ]", "", "".join(letters)).casefold().split())


def names_of(note: Note) -> list[str]:
    return [name for name in (note.name, note.value("title"), *note.items("aliases")) if name]


def fitting(typed: str, notes: Iterable[Note]) -> list[Note]:
    """The best kind of fit that there is: a file's path or name, any name, then part of one."""
    target = read_link(typed).target if LINK.fullmatch(typed) else typed.removesuffix(".md")
    wanted, notes = loosely(target), list(notes)
    if not wanted:
        return []
    ending = "/" + wanted.replace("\\", "/")
    return (
        [note for note in notes if note.path[:-3] == target and "/" in target]
        or [note for note in notes if note.name == target]
        or [note for note in notes if ("/" + loosely(note.path[:-3])).endswith(ending)]
        or [note for note in notes if wanted in map(loosely, names_of(note))]
        or [note for note in notes if any(wanted in loosely(name) for name in names_of(note))]
    )


def find_note(typed: str, notes: list[Note], what: str) -> Note:
    fits = fitting(typed, notes)
    if len(fits) > 1:
        listed = ", ".join(note.path[:-3] for note in fits[:20]) + ", ..." * (len(fits) > 20)
        raise BadValue(f"fits several notes: {listed}. Type more of the name, or its folder too.")
    if not fits:
        hint = did_you_mean(typed, (name for note in notes for name in names_of(note)), 0.6)
        raise BadValue(f"fits no {what}.{hint}")
    return fits[0]
