"""The Chronicle: the world's history, with no dice, and in the GM's own words if there are any.

Titles may be whole sentences and factions may be plural, so neither is ever given a verb.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from vaultfate.core.lines import ABOUT
from vaultfate.core.quoting import quote, quote_description
from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar, DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.links import LINK, Link, Names, link_from
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.ground.markdown.plan import NotePlan
from vaultfate.ground.paths import name_of
from vaultfate.vault.draft import Draft

CAST = " · *with* "
"""Ends a line, before links to those of its cast that its words leave out."""
MAX_CAST = 6
_ENTRY = r"[-*+] +([^:\n]{1,80}): (.*)"
_WORD = r"[^\W_]+(?:['’-](?!s\b)[^\W_]+)*|[^\w\s]"
_MAX_WORDS = 6


class Chronicle:
    """What one run adds to it."""

    def __init__(
        self, world: World, draft: Draft, so_far: str, planned: Callable[[], NotePlan]
    ) -> None:
        self._world, self._draft, self._so_far = world, draft, so_far
        self._names, self._planned = draft.source.names, planned
        self._played = world.played
        self._descriptions: dict[str, str] = {}
        self._introduced: set[str] = set()
        self._also: dict[str, Mapping[str, str]] = {}
        self._last: tuple[Day, str, tuple[str, ...], str] | None = None

    def add(self, day: Day, words: str) -> None:
        self._month(day).append(f"- {self._world.calendar.format(day)}: {words}")

    def tell(self, day: Day, path: str, *sentences: str) -> None:
        """Of a piece, or of the one that a stub came from. A cause and its effects share a line."""
        if not any(sentences):
            return
        stub, lines, last = self._world.find(Stub, path), self._month(day), self._last
        path = stub.source if stub and stub.source else path
        if last and last[:2] == (day, path) and lines[-1:] == [last[3]]:
            lines.pop()
            sentences = (*last[2], *sentences)
        words = " ".join(filter(None, dict.fromkeys(sentences)))
        if path != self._world.path:
            links = ", ".join(self._cast(path, words))
            note = self._names.link(path, self._world.title(path))
            words = ABOUT.write(note=note, line=words + (CAST + links) * bool(links)).text
        self.add(day, words)
        self._last = day, path, sentences, lines[-1]

    def also(self, path: str, cast: Mapping[str, str]) -> None:
        """Links, by path, to end that piece's next line with, from whoever has read the wiki."""
        self._also[path] = cast

    def began(self, path: str) -> list[str]:
        if not (beginning := self._world.player(path).beginning):
            return []
        self._introduced.add(self._description(path))
        return [beginning, self._description(path)]

    def ended(self, path: str, how: str = "**Ended.**") -> list[str]:
        return [self.introduce(path), how]

    def introduce(self, path: str) -> str:
        """Its description, if that was written or changed since the Chronicle last gave it."""
        words = self._description(path)
        if words in self._introduced or words in self._so_far:
            return ""
        self._introduced.add(words)
        return words

    def quote(self, words: str, source: str) -> str:
        return quote(words, source, self._names)

    def under(self, label: str, words: str, source: str) -> str:
        quoted = self.quote(words, source)
        return quoted and f"{label} {quoted}"

    def see(self, stub: str) -> str:
        return f"See {self._names.link(stub)}."

    def _month(self, day: Day) -> list[str]:
        """The lines that are planned under its heading. A past month goes in its place."""
        calendar, planned = self._world.calendar, self._planned()
        heading = month_heading(calendar, day)
        if (
            heading not in planned.lines
            and day < self._played
            and f"# {heading}" not in self._so_far
        ):
            later = (month_heading(calendar, each) for each in range(day, self._played + 1))
            if above := next((h for h in dict.fromkeys(later) if f"## {h}" in self._so_far), ""):
                planned.above[heading] = above
        return planned.lines.setdefault(heading, [])

    def _cast(self, path: str, words: str) -> list[str]:
        """Links to a piece's sides and to whoever it names, but for those that `words` link."""
        piece, names = self._world.players().get(path), self._names
        typed = " and ".join(("", *(piece.sides if piece else ()))) + f". {self._description(path)}"
        known = self._also.pop(path, {})
        # With no note opened, one word may as well be a page of the rules as a person.
        sure = (each for each in named(f"{typed} {words}", path, names) if " " in name_of(each))
        cast = dict.fromkeys((*linked(typed, path, names), *known, *sure))
        told = {path, *linked(words, path, names)}
        return [known.get(each) or names.link(each) for each in cast if each not in told][:MAX_CAST]

    def _description(self, path: str) -> str:
        if path not in self._descriptions:
            note = self._draft.note(path) if self._draft.exists(path) else None
            self._descriptions[path] = quote_description(note, self._draft.source) if note else ""
        return self._descriptions[path]


def linked(words: str, source: str, names: Names) -> Iterator[str]:
    """Paths. That of a note which has yet to be written is just its name."""
    for found in LINK.finditer(words):
        link = link_from(found)
        if link.target and not found["embed"] and "://" not in link.target:
            yield next(iter(names.resolve(link, source)), f"{link.name}.md")


def named(text: str, source: str, names: Names) -> Iterator[str]:
    """A name of one word counts only in mid-sentence, where its capital shows it to be one."""
    words, at = re.findall(_WORD, LINK.sub("·", text)), 0
    while at < len(words):
        shortest = 1 if at and (words[at - 1].isalnum() or words[at - 1] == ",") else 2
        lengths = range(min(_MAX_WORDS, len(words) - at), shortest - 1, -1)
        tried = (" ".join(words[at : at + n]) for n in lengths if words[at][0].isupper())
        fits = ((name, each) for name in tried for each in (name, f"The {name}") if each in names)
        name, note = next(fits, ("", ""))
        yield from names.resolve(Link(note), source)[:1] if note else ()
        at += name.count(" ") + 1


def month_heading(calendar: Calendar, day: Day) -> str:
    year, month, _ = calendar.date(day)
    if calendar.style == "day count":
        days = calendar.days_of(year, month)
        return f"Days {days[0] + 1} to {days[-1] + 1}"
    return f"{calendar.months[month].name} {year}"


class Dated(NamedTuple):
    day: Day
    text: str


def entries_from(note: Note, calendar: Calendar, start: Day) -> list[Dated]:
    """Those on or after a day, by date. Months come in order, so earlier ones are never read."""
    entries: list[Dated] = []
    too_early = None
    for line in lines_from_the_end(blank_comments(note.body)):
        if line.startswith("#"):
            if too_early is not None and line.lstrip("# ") == month_heading(calendar, too_early):
                break
        elif (entry := dated(line, calendar)) and entry.day < start:
            too_early = entry.day
        elif entry:
            entries.append(entry)
    entries.reverse()
    return sorted(entries, key=lambda entry: entry.day)


def dated(line: str, calendar: Calendar) -> Dated | None:
    """None unless it is a list item that begins with a date."""
    found = re.match(_ENTRY, line)
    try:
        return found and Dated(read_date(found[1], calendar), found[2].strip())
    except DateError:
        return None


def lines_from_the_end(text: str) -> Iterator[str]:
    """An item that a formatter has wrapped is one line."""
    end, rest = len(text), ""
    while end >= 0:
        start = text.rfind("\n", 0, end)
        line, end = text[start + 1 : end].rstrip(), start
        if re.match(r" +(?![-*+] )\S", line):
            rest = f" {line.lstrip()}{rest}"
        else:
            yield line + rest * bool(line)
            rest = ""
