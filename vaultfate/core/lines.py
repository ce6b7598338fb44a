"""Log lines as data. One template both writes a kind of line and reads it back.

A line is plain words with no hidden payload, so that a git diff reads as a story.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from string import Formatter
from typing import Literal, NamedTuple, TypeAlias

from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.words import unlinted

Tone: TypeAlias = Literal["", "good", "bad", "notable"]

OUR_LINK = r"(?:\[\[[^\[\]]+\]\]|\[(?:\\.|[^\]\\])*\]\([^\s)]+\))"
_FIELDS = {
    "": ".+",
    "number": r"-?\d+",
    "date": r"(?:Day )?-?\d\S*",
    "sum": r"\d+(?: \+ \d+)+ = \d+",
    "link": OUR_LINK,
}
_ENTRY = r"\n[-*+] +((?:Day )?-?\d[^\s:]*): ([^\r\n]*)"
_RECENT_CHARACTERS = 3000


class LineKind:
    """`parts` are format strings. One that starts with ? is left out when its fields are blank.

    A field is `{name}` for any words, or `{name:shape}` with a shape from _FIELDS or a pattern.
    """

    def __init__(
        self, name: str, *parts: str, tone: Tone = "", verb: str = "Update", exact: bool = False
    ) -> None:
        self.name = name  # an event's `kind` in the JSON
        self.parts = [(p[0] == "?", [*Formatter().parse(p.removeprefix("?"))]) for p in parts]
        self.tone = tone
        self.verb = verb  # names a step that begins with such a line
        self.exact = exact  # so plain that, with a remark after it, it may be the GM's own

    def write(self, **values: object) -> "Line":
        fields = {name: str(value) for name, value in values.items() if value not in ("", None)}
        text = "".join(
            words + (fields.get(name, "") if name else "")
            for optional, part in self.parts
            if not optional or any(name in fields for _, name, _, _ in part)
            for words, name, _, _ in part
        )
        return Line(self, text, fields)

    def read(self, text: str) -> "Line | None":
        """The GM may have added a remark at the end, but nothing before."""
        found = self._pattern.fullmatch(unlinted(text))
        fields = (
            {name: value for name, value in found.groupdict().items() if value} if found else {}
        )
        return found and Line(self, text, fields)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def field(name: str | None, shape: str | None) -> str:
            return f"(?P<{name}>{_FIELDS.get(shape or '', shape)})" if name else ""

        parts = (
            f"(?:{''.join(re.escape(w) + field(n, s) for w, n, s, _ in part)}){'?' * optional}"
            for optional, part in self.parts
        )
        return re.compile("".join(parts) + "(?: (?P<remark>.+))?" * (not self.exact))


class Line(NamedTuple):
    kind: LineKind
    text: str  # Markdown
    fields: Mapping[str, str]


def read_line(text: str, kinds: Iterable[LineKind]) -> Line | None:
    """None for a line of another kind, or of the GM's own."""
    return next(filter(None, (kind.read(text) for kind in kinds)), None)


def recent_entries(note: Note) -> list[tuple[str, str]]:
    """The dates and texts that end its log, at a cost that doesn't grow with the campaign."""
    start = note.view.find(f"# {LOG}")
    if start < 0:
        return []
    end = note.view.find("\n#", note.view.rfind(f"# {LOG}"))  # a merge may double the heading
    end = len(note.view) if end < 0 else end
    return re.findall(_ENTRY, note.view[max(start, end - _RECENT_CHARACTERS) : end])


def with_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", '"', "”", "…")) else text + "."


# The lines that any piece may have.
OPENED = LineKind("opened", "Opened.", verb="Open", exact=True)
BY_HAND = LineKind("edited", "Changed by hand: {changes}.")
PARTY_LEVEL = LineKind("edited", "The party went from level {was:number} to {level:number}.")
CLOSED = LineKind("closed", "**{ending:Closed|Gone}**.")
CLOSED_BECAUSE = LineKind("closed", "**{ending:Closed|Gone}**: {reason}")
# In the note that it fell on there is no target, and in the one that it came from no source.
EFFECT = LineKind(
    "effect",
    *("**{by:Deed|Trigger|Rule}**", "? in {source:link}", "?: {cause:.+?}"),
    *(" → ", "?{target:link}: ", "{outcome}"),
    verb="Act on",
)

# The Chronicle's labels, which the brief reads back, and its own lines.
BEGAN = "**Began.**"
ON_OFFER = "**On offer.**"
TAKEN = "**The party took it on.**"
GONE = "**No longer on offer.**"
WHY = "**Why it went:**"
WRITTEN = "**What happened:**"
DEED = "**The party:**"
TURNS = {
    "3 successes": "**A turn for the better.**",
    "3 failures": "**A turn for the worse.**",
    "expired": "**Time ran out.**",
}
ABOUT = LineKind("about", "{note:.+?} · {line}")
PARTY = LineKind("party", "The party, until {until:date}: {doing}")
CORRECTED = LineKind("corrected", "The date was corrected from {was:date}, with no rolls.")
SKIPPED = LineKind("skipped", "Skipped on the way to {until:date}: it couldn't be read.")

SHARED = (EFFECT, BY_HAND, PARTY_LEVEL, OPENED, CLOSED, CLOSED_BECAUSE, PARTY, CORRECTED, SKIPPED)
