"""Dated lists that grow at the end of their own section."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import coarse_outline, heading_key, section

_ENTRY = re.compile(r"[-*+] ([^:\n]*\d[^:\n]*): (.*)")
_ITEM = re.compile(r"\r?\n[-*+]( [^\r\n]*)")
# These open with a line break, as a search for ^ is far slower.
_CODE_OR_HTML = re.compile(r"\n[ \t]*(?:```|~~~|<)")
_HEADING = re.compile(r"\n[ \t]*#{1,6}[ \t](.*)")


def log_entries(note: Note, heading: str = LOG) -> list[tuple[str, str]]:
    """Each entry's date, as written, and its text."""
    lines = _closing_log(note, heading)
    if lines is None:
        lines = [block.text for block in section(note, heading) if block.kind == "item"]
    return [(entry[1], entry[2].rstrip()) for line in lines if (entry := _ENTRY.match(line))]


def add_lines(note: Note, heading: str, lines: Sequence[str]) -> Note:
    added = "\n".join(lines)
    closing = _closing_log(note, heading)
    if closing:
        end = note.line_end(len(note.view.rstrip()))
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
    end = (entries or blocks[:1])[-1].end
    # With no entry yet, a blank line keeps the GM's text below from joining ours.
    gap = "\n" * (not entries and bool(re.match(r"\r?\n[ \t]*[^\s#]", note.view[end : end + 80])))
    return note.spliced((end, end, "\n" + added + gap))


def append_block(note: Note, text: str) -> Note:
    """Add at the very end, after a blank line, leaving the final newline as it was."""
    end, tail = len(note.text), note.view[-4:].replace("\r", "")
    if end == note.body_start and (tail.endswith("\n") or not note.has_head):
        return note.spliced((end, end, text + "\n"))
    if not tail.endswith("\n"):
        return note.spliced((end, end, "\n\n" + text))
    return note.spliced((end, end, "\n" * (not tail.endswith("\n\n")) + text + "\n"))


def remove_lines(note: Note, heading: str, lines: Sequence[str]) -> tuple[Note, list[str]]:
    """Take out the last unchanged copy of each line. Also gives those that weren't found."""
    wanted = Counter(lines)
    spans, at = list[tuple[int, int, str]](), len(note.view)
    while len(spans) < len(lines) and (at := note.view.rfind("\n", 0, at)) >= 0:
        line = _ITEM.match(note.view, at - (note.view[at - 1 : at] == "\r"))
        if line and wanted[text := "-" + line[1].rstrip()]:
            wanted[text] -= 1
            spans.append((line.start(), line.end(), ""))
    note = note.spliced(*spans)
    ending = rf"(?=(\r?\n)?\Z|(\r?\n){{2}}## {LOG})"
    pattern = re.compile(rf"(\r?\n)?\r?\n## {re.escape(heading)}{ending}")
    bare = pattern.search(note.view, max(note.view.find(f"\n## {heading}") - 3, 0))
    if spans and bare:
        note = note.spliced((bare.start(), bare.end(), ""))
    return note, list(wanted.elements())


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
