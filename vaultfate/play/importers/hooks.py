"""Reading a list of hooks or threads as a GM jots it down: bullets, headings, bold or a table."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import zip_longest

from vaultfate.core.tables.grid import grid_of
from vaultfate.core.tables.listings import listings
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.tables import is_dashes
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem
from vaultfate.ground.vocabulary import Vocabulary
from vaultfate.play.importers.entries import RULE, Entry, field_of
from vaultfate.play.importers.finished import is_struck, says_finished
from vaultfate.play.importers.names import label_and_rest, words_of
from vaultfate.play.importers.sections import (
    BELOW_HEADINGS,
    BOLD,
    ITEM,
    Line,
    Section,
    is_part,
    is_state,
    mark_parts,
    section_at,
    sections,
)
from vaultfate.vault.lookup import loosely

_REFERS_BACK = re.compile(r"(?i)[-*+] (?:he|she|his|her|their|it(?! is said)|they(?! say))\b")
_EMBEDDED_NOTE = re.compile(r"!\[\[[^\[\]#|]*+(?<!\.\w{3})(?<!\.\w{4})")
_COLUMNS = ("name", "thread", "quest", "hook", "event", "description", "summary", "details")
_LONGER_THAN_A_JOTTING = 300  # characters


class Reading:
    """`each` says which are the hooks where a title stands over bullets: "title" or "bullet".

    Left blank, it is judged title by title, and `doubts` are those that could be either.
    """

    def __init__(self, note: Note, headings: list[str], words: Vocabulary, each: str = "") -> None:
        self.note, self.words, self.each = note, words, each
        self.problems: list[Problem] = []
        self.doubts: list[Section] = []
        part = section_at(sections(note, words), headings, note.path, self.problems)
        mark_parts(part, words)
        lines = part.all_lines()
        listed = self._listed(part, lone=not headings)
        listed = [entry for entry in listed if file_name(entry.name) or entry.announced]
        # Among threads, a heading such as "Loot" is none.
        headed = [entry for entry in listed if entry.section]
        if any(e.announced for e in headed) or 2 * sum(e.status_is_ours for e in headed) > len(
            headed
        ):
            listed = [e for e in listed if not e.section or e.announced or e.fields]
        used = {line.number for entry in listed for line in entry.lines}
        listed += self._rows({line.number for line in lines} - used, any_table=not listed)
        listed.sort(key=lambda entry: entry.line)
        seen: Counter[str] = Counter()
        for entry in listed:  # those that are over too, so that ticking one doesn't rename another
            seen[name := loosely(entry.name)] += 1
            entry.name += f" ({seen[name]})" * (seen[name] > 1)
        self.listed: list[Entry] = listed
        self.have_statuses = any(entry.status_is_ours for entry in listed)
        nameless = (entry for entry in listed if not file_name(entry.name))
        self.problems += (
            Problem(note.path, e.line, "this has no name. Give it one.") for e in nameless
        )
        self.entries = [entry for entry in listed if not entry.done]
        titles = {section.heading.number for section in part.all_below() if _heads(section)}
        self.passed_over = self._passed_over(
            lines, used | {entry.line for entry in listed} | titles
        )

    def _listed(self, top: Section, *, lone: bool) -> list[Entry]:
        # A lone heading over everything is the list's title, or else its only entry.
        lone = lone and len(top.below) == 1 and not any(self._items(top.lines))
        inner = top.below[0] if lone and not self._is_thread(top.below[0]) else top
        unsure = self.each == "title" or (inner.level > 1 and self._is_hook(inner) is None)
        if unsure and self._may_be_either(inner):
            inner = top
        found = self._under(inner) or (self._under(top) if inner.level > 1 else [])
        if not any(line.visible for s in (top, *top.all_below()) for line in s.lines):
            leaves = (s for s in top.all_below() if not s.below and not self._is_group(s.title))
            return [self._headed(s) for s in leaves if not is_part(s.title, self.words)]
        loose = self._paragraphs(top.all_lines())
        return found or (loose if len(loose) > 1 else [self._headed(top)] * self._is_thread(top))

    def _under(self, group: Section) -> list[Entry]:
        found = list(self._items(group.lines))
        used = {line.number for entry in found for line in entry.lines}
        loose = self._paragraphs([line for line in group.lines if line.number not in used])
        # A few paragraphs beside a list introduce it; more than it has are hooks themselves.
        if (found and len(loose) > max(len(found), 2)) or is_state(group.title, self.words):
            found += loose
        verdicts = [self._is_hook(section) for section in group.below]
        usually = verdicts.count(True) > verdicts.count(False)
        for section, verdict in zip(group.below, verdicts, strict=True):
            unsure = not usually if verdict is None else not verdict and True in verdicts
            if unsure and self._may_be_either(section):
                self.doubts.append(section)
            if verdict or (verdict is None and usually):
                found += self._threads(section)
            else:
                found += self._under(section)
        for entry in found:
            entry.done |= says_finished(group.title, self.words) or is_struck(
                group.title, self.words
            )
        return found

    def _is_group(self, title: str) -> bool:
        chapter = self.words.made_of(title.partition(":")[0], "chapter", "level", "write up")
        return bool(self.words.mentions(title, "list") or chapter) or is_state(title, self.words)

    def _may_be_either(self, section: Section) -> bool:
        """The word in "Rumours of War" is a hint, where "Plot hooks" leaves no doubt."""
        named = self.words.made_of(section.title, "list", "hook", "ongoing", "chapter", "filler")
        plain = named or is_state(section.title, self.words)
        return bool(_bullets(section)) and not section.below and not plain

    def _is_thread(self, section: Section) -> bool:
        written = _written(section)
        keys = (field_of(line.visible, self.words)[0] for line in written)
        return section.announced or ("status" in keys and not _opens_an_entry(written[0]))

    def _is_hook(self, section: Section) -> bool | None:
        """Or else it heads a group of them. None if only its neighbours or the GM can tell."""
        written, below = _written(section), section.below
        if self._is_thread(section):
            return True
        if self.each and self._may_be_either(section):
            return self.each == "title"
        if self._is_group(section.title) or any(s.announced for s in below):
            return False
        if any(line.part for line in written):
            return not _opens_an_entry(written[0])
        if any(is_part(s.title, self.words) and _written(s) for s in below):
            return True
        first = written[0].visible if written else ""
        prose = bool(first) and not (ITEM.match(first) or BOLD.match(first) or first[0] == "|")
        prose = prose and not re.fullmatch(".{0,80}:", first)
        if any(s.level < BELOW_HEADINGS for s in below):
            return None if prose and not any(map(self._is_thread, below)) else False
        if prose or below:
            return prose
        if written and 2 * sum(bool(_REFERS_BACK.match(x.visible)) for x in written) >= len(
            written
        ):
            return True
        bullets = _bullets(section)
        return False if written and (not bullets or all(map(_opens_an_entry, bullets))) else None

    def _threads(self, section: Section) -> list[Entry]:
        """One, unless a subheading is plainly a thread of its own."""
        apart = [s for s in section.below if self._is_thread(s) and self._is_thread(section)]
        kept = [s for s in section.below if s not in apart]
        own = self._headed(replace(section, below=kept))
        return [own, *(entry for s in apart for entry in self._threads(s))]

    def _headed(self, section: Section) -> Entry:
        title = Line(section.heading.number, "", section.title)
        return Entry([title, *section.all_lines()], self.words, section)

    def _items(self, lines: list[Line]) -> Iterator[Entry]:
        last_bold = max((x.number for x in lines if _opens_in_bold(x)), default=0)
        found: list[list[Line]] = []
        is_open, indent, bold, gap = False, 0, False, False
        for line in lines:
            text = line.visible.lstrip()
            item = None if RULE.fullmatch(text) else ITEM.match(text)
            if not text or RULE.fullmatch(text):
                belongs = not text
            elif line.indent > indent + 1:
                belongs = True
            elif line.part:  # a bullet beside a bullet needs more than a label that recurs
                label = text.partition(":")[0]
                belongs = bold or not item or is_part(label, self.words)
            elif item:
                belongs = bold and item["box"] is None and (not gap or line.number < last_bold)
            else:
                belongs = not _opens_in_bold(line) and (bold or not gap)
            if is_open and belongs:
                found[-1].append(line)
            elif text:
                is_open, indent, bold = bool(item) or _opens_in_bold(line), line.indent, not item
                found += [[line]] * is_open
            gap = not text
        return (Entry(lines, self.words) for lines in found)

    def _paragraphs(self, lines: list[Line]) -> list[Entry]:
        """Short paragraphs and nothing else are a list without its bullets."""
        written = [x for x in lines if _says_something(x.visible) and x.visible[0] not in "#>!"]
        more = any(len(x.visible) > _LONGER_THAN_A_JOTTING or x.visible[0] == "|" for x in written)
        return [] if more else [Entry([line], self.words) for line in written if not line.part]

    def _rows(self, free: Container[int], *, any_table: bool) -> list[Entry]:
        """Beside other hooks, a table that doesn't say it holds any is of people or of loot."""
        sure: list[Entry] = []
        others: list[Entry] = []
        for grid in (grid_of(one, "", self.words) for one in listings(self.note) if one.is_table):
            heads = [re.sub(r" ?\([^()]*\)", "", words_of(head)) for head in grid.header.cells]
            means = [self.words.means(head, *_COLUMNS, "status") for head in heads]
            main, *telling = [means.index(m) for m in _COLUMNS if m in means] or [grid.numbered]
            if means[main : main + 1] == ["details"]:  # notes on whatever comes first
                main, telling = grid.numbered, [main] * (main > grid.numbered)
            says_so = {"thread", "quest", "hook"} & set(means) or {"name", "status"} <= set(means)
            heads = ["Description" if [n] == telling[:1] else head for n, head in enumerate(heads)]
            for number, cells in (row for row in grid.rows if row.line in free):
                named = list(zip_longest(heads, [*cells, "", ""], fillvalue=""))
                name = re.sub(r"(?i)<br ?/?>", " ", named.pop(main)[1])
                if telling and not name and "status" not in means:
                    name = named[telling[0] - (telling[0] > main)][1]
                elif name and (telling or "status" in means):
                    name = f"**{name.strip('*')}**"
                rest = (
                    f"- {f'{h}: ' * bool(h)}{cell}" for h, cell in named[grid.numbered :] if cell
                )
                entry = Entry([Line(number, text, text) for text in (name, *rest)], self.words)
                if file_name(entry.name) or entry.status_is_ours:
                    (sure if says_so else others).append(entry)
        return sure or others * any_table

    def _passed_over(self, lines: list[Line], used: set[int]) -> list[int]:
        """The first line of each stretch of text that is in no entry."""
        used = used | {line.number - 1 for line in lines if is_dashes(line.visible)}
        passed = {
            line.number
            for line in lines
            if line.number not in used
            if _says_something(line.visible) and not is_state(line.visible, self.words)
        }
        return sorted(number for number in passed if number - 1 not in passed)


def _written(section: Section) -> list[Line]:
    return [line for line in section.lines if words_of(line.visible) and not line.indent]


def _heads(section: Section) -> bool:
    """A bold line with nothing under it may be a hook that was missed."""
    return section.level < BELOW_HEADINGS or bool(_bullets(section))


def _bullets(section: Section) -> list[Line]:
    lines = (line for line in section.lines if words_of(line.visible).strip("-+ "))
    return [x for x in lines if ITEM.match(x.visible.lstrip()) and x.indent < 2]


def _says_something(line: str) -> bool:
    """An embedded note does, as it may hold more hooks."""
    return bool(re.search(r"[^\W\d_]", words_of(f" {line}")) or _EMBEDDED_NOTE.search(line))


def _opens_in_bold(line: Line) -> bool:
    return bool(BOLD.match(line.visible)) and not line.part and not ITEM.match(line.visible)


def _opens_an_entry(line: Line) -> bool:
    """A box, a number or a name in bold, where a plain bullet may be only a detail."""
    item = ITEM.match(line.visible)
    text = line.visible[item.end() if item else 0 :]
    labelled = not line.part and BOLD.match(text) and label_and_rest(text)[0]
    return bool(labelled or (item and (item["box"] is not None or item["number"])))
