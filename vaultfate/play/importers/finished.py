"""The GM's own ways of saying that a quest or a hook is over, or that a note is none."""

import re

from vaultfate.ground.markdown.descriptions import find_description
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import as_items
from vaultfate.ground.problems import quoted
from vaultfate.ground.vocabulary import SHIPPED, Vocabulary, words_in

_BESIDE = ("list", "quest", "hook", "thread", "status", "and", "or", "filler")
_STRUCK = re.compile(r"[*_\s]*(?:~~|<(?:s|del|strike)>|[✓✔✅☑])")
_REMARKS = (r"^\W*(\w+)[*_]*(?::|\s[-–—]\s|[\])]\s)", r"(?:\s[(\[#]|\s[-–—] )[*_]*(\w+)\W*$")
_LABELLED = re.compile(r"(?m)^[^\w\n]*+([\w ]{1,30}+)[*_ ]*+::?(.{1,60})$")
_TAGS = re.compile(r"(?m)^[^\w\n]*+(?<=#)(?:[\w/-]++ ++#)*+[\w/-]++\s*?$")
_QUERY = re.compile(r"(?im)^[ >]*(?:```|~~~)+ ?(?:dataview|base|query|tasks)|!\[\[[^\]]*\.base\b")
_TOP = 4000  # characters; further down, a status is more likely that of one step


def says_finished(label: str, words: Vocabulary) -> bool:
    """As a status, a tag, a heading or a folder's name, such as "z_Completed quests"."""
    label = re.split(r"[(,;]| [-–—] ", re.sub(r"^(?:[zZ]|\d+)[\W_]+", "", label[:200]))[0]
    return "finished" in words.made_of(label, "finished", *_BESIDE)


def is_struck(line: str, words: Vocabulary) -> bool:
    """Or marked as in "SOLVED - Geese" and "Geese (done)"."""
    remarks = (re.search(remark, line[:500]) for remark in _REMARKS)
    return bool(_STRUCK.match(line)) or any(r and says_finished(r[1], words) for r in remarks)


def sign_of_being_finished(note: Note, words: Vocabulary = SHIPPED) -> tuple[int, str] | None:
    """Its line, and the sign in words."""
    for key, (found, *_) in note.properties.items():
        for value in as_items(found.value):
            named = words.means(key, "status") or key in ("tags", "tag")
            flagged = says_finished(found.key, words) and value.strip("0nN ")
            if (flagged and not words.means(value, "none")) or (
                named and says_finished(value.rpartition("/")[2], words)
            ):
                return note.line_of_property(found), f"it says {quoted(f'{found.key}: {value}')}"
    top = note.view[note.body_start : note.body_start + _TOP]
    said = [(x, x[2]) for x in _LABELLED.finditer(top) if words.means(x[1], "status")]
    said *= all(says_finished(value, words) for _, value in said)  # or they are of its steps
    said += [(x, tag.rpartition("/")[2]) for x in _TAGS.finditer(top) for tag in x[0].split()]
    for line, value in said:
        if says_finished(value, words):
            return note.line_at(note.body_start + line.start()), f"it says {quoted(line[0])}"
    for folder in note.path.split("/")[:-1]:
        if says_finished(folder, words):
            return 1, f"it lies in the folder {quoted(folder)}"
    return (1, "its name is ticked") if note.name.startswith(("✓", "✔", "✅")) else None


def reason_to_leave(note: Note, words: Vocabulary, *, alone: bool = False) -> str | None:
    """Why a note among quests or plots is none to play. `alone` is in a folder of its own."""
    folder = note.path.rpartition("/")[0].rpartition("/")[2]
    named = words.made_of(note.name, "index", "list", "quest", "filler")
    if words_in(note.value("fate")) == ("false",):
        return "it says fate: false"
    if (words_in(note.name) == words_in(folder) and not alone) or named & {"index", "list"}:
        return "it is named like an index"
    if note.find("excalidraw_plugin") or note.find("kanban_plugin"):
        return "it is a plugin's drawing or board"
    tells = any(words.means(key, "status", "reward", "part") for key in note.properties)
    if _QUERY.search(note.body) and not tells and not find_description(note, words).text:
        return "it holds only a query"
    finished = sign_of_being_finished(note, words)
    return finished and f"it looks finished, as {finished[1]}"
