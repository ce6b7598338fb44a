"""Log lines as data. One template both writes a kind of line and reads it back.

A line is plain words with no hidden payload, so that a git diff reads as a story.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from string import Formatter
from typing import Literal, NamedTuple, TypeAlias

Tone: TypeAlias = Literal["", "good", "bad", "notable"]

OUR_LINK = r"(?:\[\[[^\[\]]+\]\]|\[(?:\\.|[^\]\\])*\]\([^\s)]+\))"

_FIELDS = {
    "": ".+",
    "number": r"-?\d+",
    "date": r"(?:Day )?-?\d\S*",
    "sum": r"\d+(?: \+ \d+)+ = \d+",
    "link": OUR_LINK,
}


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
        found = self._pattern.fullmatch(text)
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
