"""Format 1 copied log lines into the chronicle, dice and all. This gives them in words."""

import re

from vaultfate.core.log.lines import read_line
from vaultfate.core.registry import LINES
from vaultfate.play.story.chronicle.telling import BEGAN, GONE, TAKEN, TURNS
from vaultfate.play.story.stubs import lines as stub_lines

REWRITTEN = "**Rewritten.**"
_STUB = re.compile(r"\*\*Stub\*\*: (?:(.+?) See )??(\[\[[^\[\]]+\]\])\.")
_IN_PLACE_OF = {
    "check": "",
    "conflict": "",
    "job": "",
    "opened": BEGAN,
    "quest": GONE,
    "taken": TAKEN,
}
_NUMBERS = re.compile(
    r"(?:^|(?<=[.!?] ))(?:[^.!?]+ -?\d+ → -?\d+|[^.!?]*d[\dF%][^.!?]*: -?\d+)"
    r"(?: \((?:rolled|from) [-\d, ]+\))?\. ?"
)


def in_words(text: str) -> str:
    """Empty for a line that says no more than a roll."""
    line = read_line(text, LINES)
    if line is None:
        return text
    kind, fields = line.kind.name, line.fields
    if kind == "twist":
        return TURNS[fields["cause"]] + f" See {fields.get('stub')}." * ("stub" in fields)
    if kind == "rule":
        said = _NUMBERS.sub("", fields.get("led_to", ""))
        return _STUB.sub(lambda stub: f"{stub[1] or ''} See {stub[2]}.", said).strip()
    if line.kind is stub_lines.REWRITTEN:
        return REWRITTEN
    if kind == "closed" and fields["ending"] == "Gone":
        return fields.get("reason", "")
    return _IN_PLACE_OF.get(kind, text)
