"""Reading a list of hooks as a GM jots it down: bullets, boxes, headings or bold openings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.ground.markdown.note import Note
from vaultfate.play.importers.finished import says_finished
from vaultfate.play.importers.lists.hook_names import bold_label, name_and_rest, words_of
from vaultfate.play.importers.lists.sections import (
    BELOW_HEADINGS,
    BOLD,
    Line,
    Section,
    is_part,
    is_state,
    sections,
)

_CALLOUT = re.compile(r"(?i)\[!(?P<type>hook|quest|thread|plot|idea|rumou?r)?[^\]]*\][+-]?\s*(.*)")
_ITEM = re.compile(r"(?:[-*+•·●◦▪]|(?P<number>\d{1,9})[.)])(?:\s+|$)(?:\[(?P<box>.?)\](?:\s+|$))?")
_RULE = re.compile(r"(?:[-*_] *){3,}")
_STRUCK = re.compile(r"[*_\s]*(?:~~|<(?:s|del|strike)>|[✓✔✅☑])")
_REMARKS = (
    re.compile(r"^\W*(\w+)[*_]*(?::|\s[-–—]\s|[\])]\s)"),
    re.compile(r"(?:\s[(\[#]|\s[-–—] )[*_]*(\w+)\W*$"),
)
_REFERS_BACK = re.compile(r"(?i)[-*+] (?:he|she|his|her|their|it(?! is said)|they(?! say))\b")
# A heading over several hooks.
_GROUP = re.compile(
    r"(?i)\b(?:hooks|quests|sidequests|threads|plots|ideas|rumou?rs|seeds|leads|jobs|missions"
    r"|adventures|mysteries|loose ends)\b|^\W*(?:act|arc|chapter|session|levels?|tier) \d+\W*$"
    r"|^\W*(?:act|arc|chapter) \d"
)
_LEAD_IN = re.compile(".{0,80}:")
_LONGER_THAN_A_JOTTING = 300  # characters


class Hook(NamedTuple):
    name: str
    lines: list[Line]  # the first holds what is left of its opening line
    done: bool  # ticked, struck out, or under a heading such as "Completed"


def read_hooks(note: Note) -> list[Hook]:
    top = sections(note)
    # A lone heading over everything is the list's title.
    lone = len(top.below) == 1 and not any(_hooks_in(top.lines))
    hooks = list(_under(top.below[0] if lone else top, done=False))
    if not hooks and lone and top.below[0].level > 1:  # or else its only entry
        hooks = list(_under(top, done=False))
    if not any(line.visible for s in (top, *top.all_below()) for line in s.lines):
        leaves = (s for s in top.all_below() if not s.below and not _GROUP.search(s.title))
        return [_headed(section, done=False) for section in leaves if not is_part(section.title)]
    loose = _paragraphs(top.all_lines())
    return hooks or (loose if len(loose) > 1 else [])


def is_struck(text: str) -> bool:
    """Or marked as in "SOLVED - Geese" and "Geese (done)"."""
    remarks = (remark.search(text[:500]) for remark in _REMARKS)
    return bool(_STRUCK.match(text)) or any(r and says_finished(r[1]) for r in remarks)


def _under(group: Section, *, done: bool) -> Iterator[Hook]:
    done = done or says_finished(group.title) or is_struck(group.title)
    hooks = list(_hooks_in(group.lines))
    used = {line.number for hook in hooks for line in hook.lines}
    loose = _paragraphs([line for line in group.lines if line.number not in used])
    # A few paragraphs beside a list introduce it; more than it has are hooks themselves.
    if (hooks and len(loose) > max(len(hooks), 2)) or is_state(group.title):
        hooks += loose
    yield from (hook._replace(done=hook.done or done) for hook in hooks)
    verdicts = [_is_hook(section) for section in group.below]
    usually = verdicts.count(True) > verdicts.count(False)
    for section, verdict in zip(group.below, verdicts, strict=True):
        if verdict or (verdict is None and usually):
            yield _headed(section, done=done)
        else:
            yield from _under(section, done=done)


def _headed(section: Section, *, done: bool) -> Hook:
    name, rest = name_and_rest(f"**{section.title.strip('*_ ')}**")
    opening = section.title if rest else ""  # a name that was cut, or held a link
    lines = [Line(section.heading.number, "", opening), *section.all_lines()]
    return Hook(name, lines, done or is_struck(section.title))


def _is_hook(section: Section) -> bool | None:
    """Or else it heads a group of them. None if only its neighbours can tell."""
    written = [line for line in section.lines if words_of(line.visible) and not line.indent]
    if _GROUP.search(section.title) or is_state(section.title):
        return False
    if any(line.part for line in written):
        return not _is_labelled(written[0]) and not _is_box(written[0])
    prose = bool(written) and not re.match(
        rf"{_ITEM.pattern}|{BOLD.pattern}|\|", written[0].visible
    )
    prose = prose and not _LEAD_IN.fullmatch(written[0].visible)
    if any(is_part(s.title) and any(x.visible for x in s.lines) for s in section.below):
        return True
    if any(s.level < BELOW_HEADINGS for s in section.below):
        return None if prose else False
    if prose or section.below:
        return prose
    if not written:
        return None
    if 2 * sum(bool(_REFERS_BACK.match(line.visible)) for line in written) >= len(written):
        return True
    plain_bullet = _ITEM.match(written[0].visible) and not _is_box(written[0])
    return None if plain_bullet and not _is_labelled(written[0]) else False


def _hooks_in(lines: list[Line]) -> Iterator[Hook]:
    lines = [_out_of_callout(line) for line in lines]
    last_bold = max((x.number for x in lines if _opens_in_bold(x)), default=0)
    hook, indent, bold, gap = None, 0, False, False
    for line in lines:
        text = line.visible.lstrip()
        item = None if _RULE.fullmatch(text) else _ITEM.match(text)
        if not text:
            belongs = True
        elif _RULE.fullmatch(text):
            belongs = False
        elif line.indent > indent + 1 or line.part:
            belongs = True
        elif item:
            belongs = bold and item["box"] is None and (not gap or line.number < last_bold)
        else:
            belongs = not _opens_in_bold(line) and (bold or not gap)
        if hook and belongs:
            hook.lines.append(line)
        elif text:
            yield from filter(None, [hook])
            hook = _opened(line, item) if item or _opens_in_bold(line) else None
            indent, bold = line.indent, not item
        gap = not text
    yield from filter(None, [hook])


def _opened(line: Line, item: re.Match[str] | None) -> Hook:
    box = (item and item["box"]) or " "
    whole = line.whole.lstrip()
    typed = _ITEM.match(whole) if item else None
    text = whole[typed.end() if typed else 0 :]
    name, rest = name_and_rest(text)
    return Hook(name, [Line(line.number, "", rest)], box in "xX✓✔-" or is_struck(text))


def _paragraphs(lines: list[Line]) -> list[Hook]:
    """Short paragraphs and nothing else are a list without its bullets."""
    written = [x for x in lines if re.search(r"\w", words_of(x.visible))]
    written = [x for x in written if not re.match("#+ |>", x.visible)]
    more = any(len(x.visible) > _LONGER_THAN_A_JOTTING or x.visible[0] == "|" for x in written)
    return [] if more else [_opened(line, None) for line in written]


def _out_of_callout(line: Line) -> Line:
    """A list may stand in a callout, and a callout may be a hook."""
    if not line.visible.startswith(">"):
        return line
    visible, whole = (re.sub(r"^(?:> ?)+", "", text) for text in (line.visible, line.whole))
    if callout := _CALLOUT.fullmatch(visible):
        if not (callout["type"] and callout[2]) or _GROUP.search(callout[2]):
            return line._replace(visible="")
        visible = whole = f"**{callout[2].strip('*')}**"
    elif not _ITEM.match(visible.lstrip()):
        return line
    return line._replace(visible=visible, whole=whole)


def _is_box(line: Line) -> bool:
    item = _ITEM.match(line.visible)
    return bool(item and (item["box"] is not None or item["number"]))


def _opens_in_bold(line: Line) -> bool:
    return bool(BOLD.match(line.visible)) and not line.part and not _ITEM.match(line.visible)


def _is_labelled(line: Line) -> bool:
    return not line.part and bool(bold_label(_ITEM.sub("", line.visible, count=1)))
