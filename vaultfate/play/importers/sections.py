"""A list's lines, grouped under its headings."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from vaultfate.core.tables.listings import NUMBER, boxed_lines
from vaultfate.ground.markdown.layout import LOG, TRIGGERS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key, visible_lines
from vaultfate.ground.problems import Problem, Refusal, did_you_mean, quoted
from vaultfate.ground.vocabulary import Vocabulary
from vaultfate.play.importers.finished import says_finished

BOLD = re.compile(r"[^\w*\[>]*+(\*\*|__)\S.{0,200}?\1")
ITEM = re.compile(
    rf"(?!\*\*[^*]* )(?:[-*+•·●◦▪]|(?P<number>{NUMBER}))(?:\s+|$)(?:\[(?P<box>.?)\](?:\s+|$))?"
)
BELOW_HEADINGS = 7

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_THREAD = re.compile(r"(?i)(?:[^\w|]|[\d_])*+thread(?:\s?#?\d+)?[*_\s]*(?::|[-–—]\s)[*_\s]*(.*)")
_CALLOUT = re.compile(r"\[!([^\]|]*)[^\]]*\][+-]?\s*(.*)")
_LABEL = re.compile(r"[^:]{1,40}:(?!/)|[\W\d]{0,20}?\*\*[^*]{1,40}\*\*")
_TAGS = re.compile(r"(?i)[*_]*+tags?[*_:]++(?:[\s,]*+#[^\s,]++)*+\s*+")  # a label, but no entry's
_PARTS = ("status", "deadline", "description", "summary", "details", "background", "goals")
_MAX_HEADINGS_NAMED = 8


class Line(NamedTuple):
    number: int
    visible: str
    whole: str  # with comments and code, which are the GM's words too
    part: bool = False  # labelled as a part of an entry, such as its reward

    @property
    def indent(self) -> int:
        wide = self.visible.expandtabs(4)
        return len(wide) - len(wide.lstrip())


@dataclass(eq=False)
class Section:
    level: int
    heading: Line
    title: str
    announced: bool = False  # headed "Thread:"
    lines: list[Line] = field(default_factory=list)
    below: list["Section"] = field(default_factory=list)

    def all_lines(self) -> list[Line]:
        return self.lines + [line for s in self.below for line in (s.heading, *s.all_lines())]

    def all_below(self) -> list["Section"]:
        return [deeper for section in self.below for deeper in (section, *section.all_below())]


def is_part(label: str, words: Vocabulary) -> bool:
    found = words.made_of(label, *_PARTS, "part", "reward", "where", "level", "quest", "filler")
    return bool(found - {"quest", "filler"})


def is_state(title: str, words: Vocabulary) -> bool:
    """Such as a board's columns have."""
    return bool(words.means(title, "ongoing")) or says_finished(title, words)


def sections(note: Note, words: Vocabulary) -> Section:
    """A line that is all in bold counts as a heading, and so does one such as "Completed:"."""
    path = [top := Section(0, Line(0, "", ""), "")]
    lines = list(zip(visible_lines(note), note.body.split("\n"), strict=True))
    if not any(text for (_, text), _ in lines):  # it may all stand in a plugin's columns
        lines = [(line, line[1]) for line in boxed_lines(note)]
    for (number, text), whole in lines:
        line = _unquoted(Line(number, "" if _TAGS.fullmatch(text) else text, whole.rstrip()), words)
        text = line.visible
        heading, thread = _HEADING.fullmatch(text), _THREAD.fullmatch(text[:1000])
        bold = BOLD.fullmatch(text.rstrip(":")) and text[0] in "*_" and text[1] != " "
        state = text[:1].isalpha() and text.endswith(":") and is_state(text, words)
        if not (heading or thread or state or (bold and _is_title(text, words))):
            path[-1].lines.append(line)
            continue
        level = len(heading[1]) if heading else BELOW_HEADINGS
        while path[-1].level >= level:
            path.pop()
        title = thread[1] if thread else heading[2] if heading else text
        path.append(Section(level, line, title.rstrip("# "), bool(thread)))
        if heading_key(title) not in map(heading_key, (LOG, TRIGGERS)):
            path[-2].below.append(path[-1])
    return top


def section_at(found: Section, headings: list[str], path: str, problems: list[Problem]) -> Section:
    for typed in headings:
        known = found.all_below()
        fits = [s for s in known if heading_key(typed) == heading_key(s.title)]
        fits = fits or [s for s in known if heading_key(typed) == heading_key(s.heading.visible)]
        if not fits:
            titles = list(dict.fromkeys(section.title for section in known))
            holders = [title for title in titles if heading_key(typed) in heading_key(title)]
            hint = did_you_mean(typed, holders, 0) or did_you_mean(typed, titles, 0.5)
            named = ", ".join(map(quoted, titles[:_MAX_HEADINGS_NAMED])) or "none"
            hint = hint or f" It has {named}{' and more' * (len(titles) > _MAX_HEADINGS_NAMED)}."
            raise Refusal(f"{path} has no heading {quoted(typed)}.{hint}")
        found = fits[0]
        inside = {section.heading.number for section in found.all_below()}
        if later := [s.heading.number for s in fits[1:] if s.heading.number not in inside]:
            message = f"only the first {quoted(typed)} is read. For this, give NOTE#Upper#Lower."
            problems.append(Problem(path, later[0], message, blocking=False))
    return found


def _is_title(bold: str, words: Vocabulary) -> bool:
    return bold.count("**") < 3 and not is_part(bold, words)


def _unquoted(line: Line, words: Vocabulary) -> Line:
    """A list may stand in a callout, and a callout may be a hook."""
    if not line.visible.startswith(">"):
        return line
    visible, whole = (re.sub(r"^(?:> ?)+", "", text) for text in (line.visible, line.whole))
    if callout := _CALLOUT.fullmatch(visible):
        is_hook = words.means(callout[1], "hook", "quest", "thread") or _THREAD.match(callout[2])
        if not (is_hook and callout[2]):
            return line._replace(visible="")
        visible = whole = f"**{callout[2].strip('*')}**"
    elif not ITEM.match(visible.lstrip()):
        return line
    return line._replace(visible=visible, whole=whole)


def mark_parts(top: Section, words: Vocabulary) -> None:
    """The usual labels, and any that comes once under each of several headings."""
    every = [top, *top.all_below()]
    counts = [Counter(map(_label, section.lines)) for section in every]
    repeated = {label for count in counts for label, times in count.items() if times > 1}
    spread = Counter(label for count in counts for label in count if label not in repeated)
    parts = {x for x in repeated | set(spread) if x and (spread[x] > 1 or is_part(x, words))}
    for section in every:
        section.lines = [x._replace(part=_label(x) in parts) for x in section.lines]


def _label(line: Line) -> str:
    label = _LABEL.match(line.visible)
    return " ".join(re.findall(r"[^\W_]+", label[0])).casefold() if label else ""
