"""What each note says that it is, and what to tell the GM of one that says it badly."""

import re
from collections.abc import Collection

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Unreadable, did_you_mean, quoted
from vaultfate.vault.draft import Draft
from vaultfate.vault.fields import Fields, keyword
from vaultfate.vault.source import NotUtf8

_SPELLINGS = {"job board": "jobs", "board": "jobs", "job": "jobs", "threads": "thread"}
_OPTED_OUT = {"false", "no", "off", "none", "ignore"}
_TELLING_KEYS = ("last_check", "deadline", "tier", "side_3", "rule", "roll", "game_date", "today")
_GIT_MARKERS = r"(?ms)^<{7}(?: |\r?$).*?^>{7}(?: |\r?$)"
_CONFLICT_COPY = (  # names that only a sync gives, whatever the note holds
    r"(?i)(?:\([^()/]*conflicted copy[^/]*\)|\((?:sfconflict|case conflict)\b"
    r"|\.sync-conflict-\d|_conflict-\d{8}|-\d{4}_(?:case)?conflict|\.conflict\d*\.md)[^/]*$"
)
BLANK_ABOVE = "its properties aren't read, as there is a blank line above the ---. Delete that."
MERGE_IT = "Move anything you want from it to the real note, then delete it"


class Sorter:
    def __init__(self, draft: Draft, known: Collection[str]) -> None:
        self.draft = draft
        self._known = known
        self.kinds: dict[str, str] = {}
        self.problems: list[Problem] = []
        self.unknown: dict[Problem, str] = {}  # of unread notes, with the kind that each claims

    def sort_marked(self, path: str) -> bool:
        """False if its `fate` turns out to be the GM's own, or blank."""
        if self._is_conflict_copy(path):
            return True
        note = None
        try:
            note = self.draft.note(path)
            typed = require_intact(note).value("fate")
        except Unreadable as error:
            glimpse = error.glimpse if isinstance(error, NotUtf8) else note
            return self._sort_broken(path, glimpse, error.problem)
        word = keyword(typed)
        kind = kind_named(typed)
        if kind in self._known:
            self.kinds[path] = kind
            if note.plain is None:
                fields = Fields(note)
                fields.text("fate")
                self.problems += fields.problems
        elif hint := did_you_mean(word, self._known, cutoff=0.8):
            likely = _has_our_properties(note)
            way_out = ' If it is a property of your own, add "fate_fate: false".' * (not likely)
            message = f"fate {quoted(typed)} is not a kind of note.{hint}{way_out}"
            self.problems.append(Problem(path, note.line_of("fate"), message, blocking=likely))
        elif word in ("true", "yes") and note.find("status"):
            message = f'fate {quoted(typed)} doesn\'t say what this is. Write "fate: thread".'
            self.problems.append(Problem(path, note.line_of("fate"), message))
        else:
            return word in _OPTED_OUT
        return True

    def _sort_broken(self, path: str, note: Note | None, problem: Problem) -> bool:
        typed = (
            _raw_value(note, "fate") if note else "world" if path.endswith("Fate.md") else "thread"
        )
        if typed in _OPTED_OUT:
            return True
        if _SPELLINGS.get(typed or "", typed) not in self._known:
            return False
        if typed == "world":
            self.kinds[path] = "world"
        self.problems.append(problem)
        self.unknown[problem] = typed if note and typed else ""
        return True

    def sort_unmarked(self, path: str) -> None:
        """A note in a world's Threads folder."""
        if self._is_conflict_copy(path):
            return
        note = None
        try:
            note = self.draft.note(path)
            has_status = require_intact(note).find("status")
        except Unreadable as error:
            ours = note is None or _raw_value(note, "status") is not None
            self.problems.append(error.problem._replace(blocking=ours))
            return
        if has_status:
            self.kinds[path] = "thread"
        elif re.match(r"\ufeff?\s+---", note.view):
            self.warn(path, f"this looks like a thread, but {BLANK_ABOVE}")
        else:
            self.warn(
                path,
                "this is among the threads but has no status property, so isn't played. Add "
                '"status: Neutral" to make it a thread, or "fate: false" if it isn\'t one.',
            )

    def _is_conflict_copy(self, path: str) -> bool:
        if "conflict" not in path.lower() or not re.search(_CONFLICT_COPY, path):
            return False
        self.warn(path, f"this is a sync's conflict copy, and is never played. {MERGE_IT}.")
        return True

    def warn(self, path: str, message: str) -> None:
        self.problems.append(Problem(path, 1, message, blocking=False))


def kind_named(typed: str) -> str:
    return _SPELLINGS.get(keyword(typed), keyword(typed))


def has_git_markers(note: Note) -> re.Match[str] | None:
    return re.search(_GIT_MARKERS, note.view) if ">>>>>>>" in note.view else None


def require_intact(note: Note) -> Note:
    if markers := has_git_markers(note):
        message = "git left conflict markers here. Keep one side, and delete the markers."
        raise Unreadable(note.path, note.line_at(markers.start()), message)
    if note.unclosed:
        raise Unreadable(note.path, 1, "the properties never end. Add a line of --- below them.")
    return note


def has_our_status(note: Note) -> bool:
    return keyword(note.value("status")) in ("great", "good", "neutral", "stable", "bad", "dire")


def _has_our_properties(note: Note) -> bool:
    """Tells a slip such as `fate: thred` from a villain whose fate is Twisted."""
    return has_our_status(note) or any(map(note.find, _TELLING_KEYS))


def _raw_value(note: Note, key: str) -> str | None:
    """A top-level value from properties that aren't valid YAML."""
    head = note.view[: note.head_end if note.has_head else None if note.unclosed else 0]
    found = re.search(rf"""(?im)^["']?(?:fate_)?{key}["']?[ \t]*[:=]\s*([^#\n]{{0,99}})""", head)
    return keyword(found[1]) if found else None
