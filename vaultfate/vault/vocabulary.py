"""The vocabulary of one vault: ours, and whatever the GM adds in a note."""

from functools import lru_cache

from vaultfate.ground.markdown.links import Link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.ground.vocabulary import SHIPPED, Vocabulary
from vaultfate.vault.source import Source

OWN_WORDS = "Fate words"


def vocabulary_of(source: Source) -> Vocabulary:
    """Cheap: no word is read until one is asked for."""
    note = _own_note(source)
    return _with_own(note) if isinstance(note, Note) else SHIPPED


def vocabulary_problems(source: Source) -> list[Problem]:
    note = _own_note(source)
    if not isinstance(note, Note):
        return [note.problem._replace(blocking=False)] if note else []
    return [Problem(note.path, *slip, blocking=False) for slip in _with_own(note).slips()]


def _own_note(source: Source) -> Note | Unreadable | None:
    paths = source.names.resolve(Link(OWN_WORDS), "")
    return source.load(paths[0]) if paths else None


@lru_cache(maxsize=4)
def _with_own(note: Note) -> Vocabulary:
    return Vocabulary("\n" * (note.line_at(note.body_start) - 1) + note.body)
