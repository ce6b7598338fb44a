"""A list's lines, grouped under its headings."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from vaultfate.ground.markdown.layout import LOG, TRIGGERS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key, visible_lines
from vaultfate.ground.problems import Problem, Refusal, did_you_mean, quoted
from vaultfate.play.importers.finished import says_finished

BOLD = re.compile(r"[^\w*\[>]*+(\*\*|__)\S.{0,200}?\1")
BELOW_HEADINGS = 7

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_LABEL = re.compile(r"[^:]{1,40}:(?!/)|[\W\d]{0,20}?\*\*[^*]{1,40}\*\*")
_TAGS = re.compile(r"(?i)[*_]*+tags?[*_:]++(?:[\s,]*+#[^\s,]++)*+\s*+")  # a label, but no entry's
_MAX_HEADINGS_NAMED = 8
_PART = re.compile(
    r"(?:current|quest|key|possible|gm|dm)?(?:status|deadline|due(?:date)?|timelimit|description"
    r"|summary|details|notes?|successes|failures|rewards?|locations?|destination|patron|giver"
    r"|npcs?|objectives?|background|stakes|twists?|complications?|clues|level|tier|nextsteps)"
)


class Line(NamedTuple):
    number: int
    visible: str
    whole: str  # with comments and code, which are the GM's words too
    part: bool = False  # labelled as a part of an entry, such as its reward

    @property
    def indent(self) -> int:
        wide = self.visible.expandtabs(4)
        return len(wide) - len(wide.lstrip())


@dataclass
class Section:
    level: int
    heading: Line
    title: str
    lines: list[Line] = field(default_factory=list)
    below: list["Section"] = field(default_factory=list)

    def all_lines(self) -> list[Line]:
        return self.lines + [line for s in self.below for line in (s.heading, *s.all_lines())]

    def all_below(self) -> list["Section"]:
        return [deeper for section in self.below for deeper in (section, *section.all_below())]


def lines_of(note: Note) -> list[Line]:
    both = zip(visible_lines(note), note.body.split("\n"), strict=True)
    return [
        Line(number, "" if _TAGS.fullmatch(visible) else visible, whole.rstrip())
        for (number, visible), whole in both
    ]


def is_part(label: str) -> bool:
    return bool(_PART.fullmatch(heading_key(label)))


def is_state(title: str) -> bool:
    """Such as a board's columns have."""
    going = ("current", "active", "open", "ongoing", "inprogress", "todo", "pending", "unresolved")
    return heading_key(title) in going or says_finished(title)


def sections(note: Note) -> Section:
    """A line that is all in bold counts as a heading, and so does one such as "Completed:"."""
    top = Section(0, Line(0, "", ""), "")
    path = [top]
    for line in lines_of(note):
        heading = _HEADING.fullmatch(line.visible)
        bold = BOLD.fullmatch(line.visible.rstrip(":")) and line.visible.startswith(("**", "__"))
        state = line.visible[:1].isalpha() and line.visible.endswith(":") and is_state(line.visible)
        if (
            heading
            or state
            or (bold and not is_part(line.visible) and line.visible.count("**") < 3)
        ):
            level = len(heading[1]) if heading else BELOW_HEADINGS
            while path[-1].level >= level:
                path.pop()
            section = Section(level, line, heading[2].rstrip("# ") if heading else line.visible)
            if heading_key(section.title) not in map(heading_key, (LOG, TRIGGERS)):
                path[-1].below.append(section)
            path.append(section)
        else:
            path[-1].lines.append(line)
    _mark_parts([top, *top.all_below()])
    return top


def only_under(note: Note, headings: list[str], problems: list[Problem]) -> Note:
    """The note with all else left blank, so that its lines keep their numbers."""
    found = sections(note)
    for typed in headings:
        known = found.all_below()
        fits = [section for section in known if heading_key(section.title) == heading_key(typed)]
        if not fits:
            raise Refusal(f"{note.path} has no heading {quoted(typed)}.{_hint(typed, known)}")
        found = fits[0]
        inside = {section.heading.number for section in found.all_below()}
        if later := [s.heading.number for s in fits[1:] if s.heading.number not in inside]:
            message = f"only the first {quoted(typed)} is read. For this, give NOTE#Upper#Lower."
            problems.append(Problem(note.path, later[0], message, blocking=False))
    kept = (line.whole for line in (found.heading, *found.all_lines()))
    return Note(note.path, "\n" * (found.heading.number - 1) + "\n".join(kept))


def _hint(typed: str, known: list[Section]) -> str:
    titles = list(dict.fromkeys(section.title for section in known))
    holders = [title for title in titles if heading_key(typed) in heading_key(title)]
    hint = did_you_mean(typed, holders, 0) or did_you_mean(typed, titles, 0.5)
    named = ", ".join(map(quoted, titles[:_MAX_HEADINGS_NAMED]))
    more = " and more" * (len(titles) > _MAX_HEADINGS_NAMED)
    return hint or f" It has {named or 'none'}{more}."


def _mark_parts(every: list[Section]) -> None:
    """The usual labels, and any that comes once under each of several headings."""
    counts = [Counter(map(_label, section.lines)) for section in every]
    repeated = {label for count in counts for label, times in count.items() if times > 1}
    spread = Counter(label for count in counts for label in count if label not in repeated)
    parts = {x for x in repeated | set(spread) if x and (spread[x] > 1 or is_part(x))}
    for section in every:
        section.lines = [x._replace(part=_label(x) in parts) for x in section.lines]


def _label(line: Line) -> str:
    label = _LABEL.match(line.visible)
    return heading_key(label[0]) if label else ""
