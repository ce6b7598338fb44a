"""The GM's own ways of saying that a quest or a hook is over."""

import re

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.markdown.values import as_items
from vaultfate.ground.problems import quoted
from vaultfate.vault.fields import keyword

_OVER = "completed?|finished|done|resolved|closed|solved|failed|abandoned|archived?|cancell?ed"
_FINISHED = re.compile(
    rf"(?:z |\d+ )?(?:quests? |status )?(?:{_OVER})(?: (?:and |or )?(?:{_OVER}))?"
    r"(?: (?:side ?)?(?:quests?|hooks|threads|plots|missions|jobs|mysteries))?"
)
_STATUS_KEY = re.compile(r"(?:quest|thread|plot|mission|current)?(?:status|state|stage|progress)")
_FLAG_KEY = re.compile(rf"(?:is|quest)?(?:{_OVER})(?:on|date|at)?")
_NOT_YET = ("", "false", "no", "n", "0", "null", "none", "n a", "tbd", "not yet")
_IN_THE_BODY = re.compile(
    r"(?im)^[^\w\n]*+(?:(?:quest |current )?status[*_ ]*+::?(?P<status>.{1,60})$"
    rf"|(?<=#)(?:[\w/-]++ ++#)*?(?:\w+/)?(?:{_OVER})(?: ++#[\w/-]++)*+\s*?$)"
)
_TOP = 4000  # characters; further down, a status is more likely that of one step


def says_finished(words: str) -> bool:
    """As a status, a tag, a heading or a folder's name."""
    return bool(_FINISHED.fullmatch(keyword(re.split(r"[(,;]| [-–—] ", words[:200])[0])))


def sign_of_being_finished(note: Note) -> tuple[int, str] | None:
    """Its line, and the sign in words."""
    for key, (found, *_) in note.properties.items():
        for value in as_items(found.value):
            named = _STATUS_KEY.fullmatch(heading_key(key)) or key in ("tags", "tag")
            flagged = _FLAG_KEY.fullmatch(heading_key(key)) and keyword(value) not in _NOT_YET
            if flagged or (named and says_finished(value.rpartition("/")[2])):
                return note.line_of_property(found), f"it says {quoted(f'{found.key}: {value}')}"
    for said in _IN_THE_BODY.finditer(note.view[note.body_start : note.body_start + _TOP]):
        if not said["status"] or says_finished(said["status"]):
            return note.line_at(note.body_start + said.start()), f"it says {quoted(said[0])}"
    if folder := next(filter(says_finished, note.path.split("/")[:-1]), None):
        return 1, f"it lies in the folder {quoted(folder)}"
    return (1, "its name is ticked") if note.name.startswith(("✓", "✔", "✅")) else None
