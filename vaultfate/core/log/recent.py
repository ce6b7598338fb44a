"""The end of a note's log, at a cost that doesn't grow with the campaign."""

import re

from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note

_ENTRY = re.compile(r"\n[-*+] ((?:Day )?-?\d[^\s:]*): ([^\r\n]*)")
_CHARACTERS = 3000


def recent_entries(note: Note) -> list[tuple[str, str]]:
    """Each one's date, as written, and its text."""
    start = note.view.find(f"# {LOG}")
    if start < 0:
        return []
    end = note.view.find("\n#", note.view.rfind(f"# {LOG}"))  # a merge may double the heading
    end = len(note.view) if end < 0 else end
    return _ENTRY.findall(note.view, max(start, end - _CHARACTERS), end)
