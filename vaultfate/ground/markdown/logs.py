"""Dated lists that grow at the end of their own section, and what has become of their lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import coarse_outline, heading_key, section
from vaultfate.ground.markdown.words import words

LINK_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\\\n]+")
_ENTRY = re.compile(r"[-*+] +([^:\n]*\d[^:\n]*): (.*)")
_DATE = re.compile(r"[-*+] +((?:Day )?-?\d[^\s:]*):")
_RUNS_ON = r"[ \t]+(?![-*+] |\d+[.)] )\S"  # the rest of an item that a linter has wrapped
# These open with a line break, as a search for ^ is far slower.
_CODE_OR_HTML = re.compile(r"\n[ \t]*(?:```|~~~|<)")
_HEADING = re.compile(r"\n[ \t]*#{1,6}[ \t](.*)")


def log_entries(note: Note, heading: str = LOG) -> list[tuple[str, str]]:
    """Each entry's date, as written, and its text."""
    lines = _closing_log(note, heading)
    if lines is None:
        items = (block for block in section(note, heading) if block.kind == "item")
        lines = [re.sub(rf"\s*\n(?={_RUNS_ON})\s+", " ", block.text) for block in items]
    return [(entry[1], entry[2].rstrip()) for line in lines if (entry := _ENTRY.match(line))]


def add_lines(note: Note, heading: str, lines: Sequence[str]) -> Note:
    added = "\n".join(lines)
    closing = _closing_log(note, heading)
    if closing:
        end = _in_order(note, note.line_end(len(note.view.rstrip())), added)
        return note.spliced((end, end, "\n" + added))
    if closing is not None:
        return append_block(note, f"## {heading}\n{added}")
    return add_lines_by_outline(note, heading, added)


def add_to_sections(note: Note, sections: Mapping[str, Sequence[str]]) -> Note:
    """As `add_lines` for each heading, but in one pass for the months of a long jump."""
    present = {heading_key(heading) for heading in _HEADING.findall("\n" + note.body)}
    for is_there, group in groupby(sections, lambda heading: heading_key(heading) in present):
        first, *rest = group
        if is_there:
            for heading in (first, *rest):
                note = add_lines(note, heading, sections[heading])
        else:
            more = (line for each in rest for line in ("", f"## {each}", *sections[each]))
            note = add_lines(note, first, [*sections[first], *more])
    return note


def add_lines_by_outline(note: Note, heading: str, added: str) -> Note:
    blocks = section(note, heading)
    if not blocks:
        # A fence or a comment that never ends would swallow whatever came after it.
        endless = (b.start for b in coarse_outline(note) if b.unclosed or b.text.startswith("%%"))
        if (start := next(endless, None)) is not None:
            return note.spliced((start, start, f"## {heading}\n{added}\n\n"))
        return append_block(note, f"## {heading}\n{added}")
    entries = [block for block in blocks if block.kind == "item" and _ENTRY.match(block.text)]
    end = _in_order(note, (entries or blocks[:1])[-1].end, added)
    # With no entry yet, a blank line keeps the GM's text below from joining ours.
    gap = "\n" * (not entries and bool(re.match(r"\r?\n[ \t]*[^\s#]", note.view[end : end + 80])))
    return note.spliced((end, end, "\n" + added + gap))


def _in_order(note: Note, end: int, added: str) -> int:
    """Back from a list's end, past the entries for later days of the same month."""
    day = re.compile(r"(.*?)(\d{1,9})")
    ours = day.fullmatch(date_of(added.rpartition("\n")[2]))
    while ours and (start := note.view.rfind("\n", 0, end)) > 0:
        last = day.fullmatch(date_of(note.view[start + 1 : end]))
        if not last or last[1] != ours[1] or int(last[2]) <= int(ours[2]) or last[1] == "Day -":
            break
        end = start - (note.view[start - 1] == "\r")
    return end


def append_block(note: Note, text: str) -> Note:
    """Add at the very end, after a blank line, leaving the final newline as it was."""
    end, tail = len(note.text), note.view[-4:].replace("\r", "")
    if end == note.body_start and (tail.endswith("\n") or not note.has_head):
        return note.spliced((end, end, text + "\n"))
    if not tail.endswith("\n"):
        return note.spliced((end, end, "\n\n" + text))
    return note.spliced((end, end, "\n" * (not tail.endswith("\n\n")) + text + "\n"))


def remove_lines(note: Note, lines: Sequence[str]) -> tuple[Note, list[str]]:
    """Take out the last copy of each line. Also gives those that weren't found."""
    wanted, spans, end = Counter(lines), list[tuple[int, int, str]](), len(note.view)
    at = end
    while len(spans) < len(lines) and (at := note.view.rfind("\n", 0, at)) >= 0:
        if wanted[line := note.source(at + 1, end).rstrip()]:
            wanted[line] -= 1
            spans.append((at - (note.view[at - 1 : at] == "\r"), note.line_end(end), ""))
        elif re.match(_RUNS_ON, line):
            continue
        end = at
    return note.spliced(*spans), list(wanted.elements())


def without_bare_heading(note: Note, heading: str) -> Note:
    """What the GM has typed at the end of a note is no part of its log, so keeps no heading."""
    follows = "" if heading == LOG else r"(?=\s*(?:#|\Z))"
    title = rf"(?:\r?\n){{1,2}}## {re.escape(heading)}[ \t]*(?![^\r\n])"
    start = max(note.view.rfind(f"\n## {heading}") - 3, note.body_start - 1, 0)
    bare = re.compile(title + follows).search(note.view, start)
    if not bare or (heading == LOG and any(map(_ENTRY.match, note.view[bare.end() :].split("\n")))):
        return note
    return note.spliced((*bare.span(), ""))


def date_of(line: str) -> str:
    """Blank unless it begins as our entries do."""
    found = _DATE.match(line)
    return found[1] if found else ""


def line_key(line: str) -> str:
    """Obsidian mends a link to a note that is renamed, so a link's target doesn't count."""
    return words(LINK_TARGET.sub("", line))


class Trace(NamedTuple):
    same: dict[str, str]  # by line, as it now is but for its markup
    reworded: dict[str, str]  # by line, what stands in its place
    later: list[str]  # dated lines that are new, below all of those

    @property
    def rivals(self) -> list[str]:
        """Those of `reworded` that have other numbers, so tell of another roll."""
        numbers = {
            x: Counter(re.findall(r"\d+", line_key(x))) for x in chain(*self.reworded.items())
        }
        pairs = ((numbers[ours], numbers[theirs], theirs) for ours, theirs in self.reworded.items())
        return [line for ours, theirs, line in pairs if ours - theirs and theirs - ours]

    def has(self, line: str) -> bool:
        return line in self.same or line in self.reworded


def trace(was: str, now: str) -> Trace:
    """What has become of the lines of `was`, which may be just the end of an earlier `now`.

    One that is gone was reworded if a new line has its date, or has no date and half its words.
    """
    lines, places = _items(now), defaultdict(list)
    for at, line in enumerate(lines):
        places[line_key(line)].append(at)
    known = [line for line in reversed(_items(was)) if line]
    same: dict[str, int] = {}
    for line in known:
        if twins := places[line_key(line)]:
            same.setdefault(line, twins.pop())
    strangers = defaultdict(list)
    for at in sorted(at for key, twins in places.items() if key for at in twins):
        strangers[date_of(lines[at])].append(at)
    reworded: dict[str, int] = {}
    gone = [line for line in known if line not in same and line.startswith(("- ", "* ", "+ "))]
    pairs = (
        (share, line, at)
        for line in gone
        for at in {*strangers[date_of(line)], *strangers[""][-50:]}
        if (share := _share(_DATE.sub("", line), lines[at])) > 0.5
        or date_of(lines[at])
        or _respells(lines[at], date_of(line))
    )
    for _, line, at in sorted(pairs, reverse=True):
        if line not in reworded and at not in reworded.values():
            reworded[line] = at
    last = max((at for line, at in (same | reworded).items() if date_of(line)), default=-1)
    new = sorted(at for date, each in strangers.items() if date for at in each if at > last)
    kept, changed = ({line: lines[at] for line, at in each.items()} for each in (same, reworded))
    return Trace(kept, changed, [lines[at] for at in new])


def _items(text: str) -> list[str]:
    return [line.rstrip() for line in re.split(rf"\n(?!{_RUNS_ON})", text.replace("\r", ""))]


def _respells(line: str, date: str) -> bool:
    """Whether it is an entry for that date, as "11 Mirtul" is for 1491-Mirtul-11."""
    entry = _ENTRY.match(line)
    typed, ours = (
        {part.lstrip("0") for part in re.findall(r"[^\W_]+", each.casefold())}
        for each in (entry[1] if entry else "", date)
    )
    return len(typed) > 1 and typed <= ours


def _share(line: str, other: str) -> float:
    ours, theirs = (set(re.findall(r"[^\W_]+", each.casefold())) for each in (line, other))
    return len(ours & theirs) / (len(ours) or 1)


def _closing_log(note: Note, heading: str) -> list[str] | None:
    """The log's lines in the usual case, where they end a note with nothing tricky above.

    Empty if such a note has no log yet, and None if it takes a real parse to tell.
    This spares most runs markdown-it. A test holds the two to the same answers.
    """
    body, start = (note.view, note.body_start - 1) if note.has_head else ("\n" + note.body, 0)
    if body.find("%%", start) >= 0 or _CODE_OR_HTML.search(body, start):
        return None
    key = heading_key(heading)
    found = next((m for m in _HEADING.finditer(body, start) if heading_key(m[1]) == key), None)
    if not found:
        return []
    lines = body[found.end() :].strip("\r\n").split("\n")
    return lines if found[0][1] == "#" and all(map(_ENTRY.match, lines)) else None
