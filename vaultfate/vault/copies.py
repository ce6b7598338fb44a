"""Telling a copy of one of our notes from a sequel. The name raises the doubt; the text decides."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from vaultfate.ground.markdown.layout import TWIST, WHAT_IT_WAS
from vaultfate.ground.markdown.links import LINK, link_from, read_link
from vaultfate.ground.markdown.marked_block import without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description, quotation
from vaultfate.ground.paths import fold_name
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.copy_names import is_no_title, numbered_before, possible_originals
from vaultfate.vault.draft import Draft

_DATED_LINE = re.compile(r"[-*+] [^:\n]*\d[^:\n]*: ")
_MAKERS = ("thread", "source", "board")
_SET_AT_BIRTH = ("game_date", "posted", *_MAKERS)
_CHANGED_IN_PLAY = ("status", "fate_state", "last_check")


def find_copies(kinds: Mapping[str, str], draft: Draft) -> Iterator[tuple[str, str]]:
    """Each copy's path, and that of a note which it may be a copy of."""
    by_name = {fold_name(path): path for path in kinds}
    for path, kind in kinds.items():
        if path in draft.created:
            continue
        names = possible_originals(path)
        if (series := numbered_before(path)) and series[0] in by_name:
            names += series[1:]
        for other in (by_name[name] for name in names if name in by_name):
            with suppress(Unreadable):
                if kinds[other] == kind and _is_copy(path, other, kind, draft):
                    yield path, other


def _is_copy(path: str, other: str, kind: str, draft: Draft) -> bool:
    """Either may have been typed in or played since the copy was made."""
    note, original = draft.note(path), draft.note(other)
    if kind == "world":
        return note.value("seed") == original.value("seed")
    born = ((note.value(key), original.value(key)) for key in _SET_AT_BIRTH)
    if any(ours and theirs and ours != theirs for ours, theirs in born):
        return False
    (log, words), (old_log, old_words) = _parts(note), _parts(original)
    shared = len(list(takewhile(bool, map(_same_line, log, old_log))))
    if (log and old_log and not shared) or _was_made_by_us(note, draft):
        return False
    # Two threads hardly ever open and then roll alike twice running.
    if kind == "thread" and (shared >= 3 or description(note) in _descriptions(original, draft)):
        return True
    played_apart = shared == 1 < min(len(log), len(old_log))
    if played_apart or bool(words) != bool(old_words):
        return False
    if not words:
        # A blank sequel and a blank copy differ in nothing until a die is rolled.
        telling = shared >= 2 or is_no_title(path)
        return telling and _alike(_properties(note), _properties(original), 0.8)
    return _alike(words, old_words, 0.5 if kind == "thread" and shared == 2 else 0.8)


def _was_made_by_us(note: Note, draft: Draft) -> bool:
    """We too number a stub or job whose name is taken, but then its maker's log links to it."""
    links = (read_link(note.value(key)) for key in _MAKERS if note.value(key))
    makers = (path for link in links for path in draft.source.names.resolve(link, note.path))
    return any(f"{note.name}]]" in draft.note(path).view for path in makers)


def _descriptions(thread: Note, draft: Draft) -> set[str]:
    """Its own, and those that it had at each twist, which the stubs quote."""
    links = filter(None, map(LINK.search, re.findall(f"{re.escape(TWIST)}.*", thread.view)))
    names = draft.source.names
    stubs = (path for link in links for path in names.resolve(link_from(link), thread.path))
    return {description(thread), *(quotation(draft.note(p), WHAT_IT_WAS) for p in stubs)} - {""}


def _same_line(one: str, other: str) -> bool:
    """A remark may have been added to either."""
    return one.startswith(other) or other.startswith(one)


def _parts(note: Note) -> tuple[list[str], set[str]]:
    """Its dated lines, and its other lines of text."""
    lines = [line.strip() for line in without_block(note.body).split("\n")]
    log = [line[2:] for line in lines if _DATED_LINE.match(line)]
    words = {line for line in lines if line[:1] not in ("", "#") and not _DATED_LINE.match(line)}
    return log, words | {note.value("description")} - {""}


def _properties(note: Note) -> set[str]:
    values = (note.value(key) for key in note.ours if key not in _CHANGED_IN_PLAY)
    return {value for value in values if re.search(r"[^\W\d]", value)}


def _alike(lines: set[str], others: set[str], share: float) -> bool:
    """Only the lines that differ count, since two notes from one template share all the rest."""
    one, other = (
        set(re.findall(r"\w+", " ".join(only).casefold()))
        for only in (lines - others, others - lines)
    )
    return not one or not other or len(one & other) > share * min(len(one), len(other))
