"""One entry of a list: its name, its status and other fields, and the rest as its description."""

import re
from collections.abc import Container, Iterator
from textwrap import dedent

from vaultfate.ground.markdown.tables import unformatted
from vaultfate.ground.problems import closest, did_you_mean, quoted
from vaultfate.ground.vocabulary import Vocabulary
from vaultfate.play.importers.finished import is_struck, says_finished
from vaultfate.play.importers.names import name_and_rest
from vaultfate.play.importers.sections import ITEM, Line, Section
from vaultfate.vault.fields import keyword

RULE = re.compile(r"(?:[-*_] *){3,}")
NO_HEADING = "this status has no heading of its own. Put one above it: ## Thread: Name"
_ABOUT_A_DEADLINE = re.compile(r"(?i)[\W\d_]*+deadline\b.*?(?:[\d:]|\b(?:week|month|day)s?\b)")
_STATUSES = ("great", "good", "neutral", "stable", "bad", "dire")
_FIELD = re.compile(
    r"(?:[^\w*|]|\*(?=\s)|\d+\.)*+[*_]*([^\W_]+(?:\s[^\W_]+)?)"  # bullets and emoji, then the name
    r"(?:[*_\s]*(?:::?|=|(?<=\s)[-–—]\s)(?:[*_]+(?=\s|$))?|[*_]{2}\s)(.*)"
)
_ASIDE = re.compile(
    r" ?[(\[]([^()\[\]]{1,100})[)\]]|(?: [-–—|]|[,;]) ([^()\[\],;|–—]{1,60})(?=$|[,;|–—])"
    r"|(?<=[.!?]) ([*_]*\w+[*_]*:[^.()]{1,60})(?:\.|$)"
)
_STRESSED_ASIDE = re.compile(r"(?<= )([*_]{1,2})([(\[][^()\[\]]{1,100}:[^()\[\]]{1,100}[)\]])\1")


def field_of(text: str, words: Vocabulary) -> tuple[str, str]:
    """Its key and value, from a line such as "- **Status**: Dire". An unknown key is blank."""
    label, value = typed.groups() if (typed := _FIELD.fullmatch(text)) else ("", "")
    key = words.means(label, "status", "deadline", "description", "summary") or ""
    counter = keyword(label) * (keyword(label) in ("successes", "failures"))
    return key.replace("summary", "description") or counter, value.strip()


class Entry:
    def __init__(
        self, lines: list[Line], words: Vocabulary, section: Section | None = None
    ) -> None:
        """The first line opens it. With a `section`, that is its heading."""
        self.line, self.section, self.words = lines[0].number, section, words
        self.announced = bool(section and section.announced)
        text = lines[0].whole.strip()
        item = None if section else ITEM.match(text)
        self.lines = lines[:1]
        text = _STRESSED_ASIDE.sub(r"\2", text[item.end() if item else 0 :])
        text = _ASIDE.sub(self._as_lines, text)
        self.lines += lines[1:]
        self.name, rest = name_and_rest(f"**{text.strip('*_ ')}**" if section else text, words)
        self.opening = text if section and rest else rest
        self.fields: dict[str, tuple[str, list[Line]]] = {}  # each value, and the lines it takes
        self._read_fields()
        ticked = bool(item and (item["box"] or " ") in "xX✓✔-")
        self.done = ticked or is_struck(text, words) or says_finished(self.typed("status"), words)

    def typed(self, key: str) -> str:
        return unformatted(self.fields[key][0]) if key in self.fields else ""

    @property
    def status_is_ours(self) -> bool:
        """A slip such as "Dier" is one of our statuses still. "Active" is the GM's own."""
        return bool(closest(keyword(self.typed("status")), _STATUSES, 0.7))

    def told(self, played: Container[str]) -> str:
        """All that it says, but for its name and the fields that become properties."""
        keys = (key for key in self.fields if key in played or key == "description")
        taken = [line for key in keys for line in self.fields[key][1]]
        kept = (x.whole for x in self.lines[1:] if x not in taken and not RULE.fullmatch(x.visible))
        told, rest = self.fields.get("description", ("",))[0], dedent("\n".join(kept))
        first = "\n\n".join(filter(None, [self.opening, re.sub(r"(?i)<br ?/?>", "\n", told)]))
        gap = "\n\n" if ITEM.match(rest) else "\n"
        return re.sub(r"\n{3,}", "\n\n", first + gap + rest).strip()

    def slips(self) -> Iterator[tuple[int, str, bool]]:
        """Lines that look meant for us and are not read, and whether that is sure."""
        taken = [line for _, lines in self.fields.values() for line in lines]
        for line in (line for line in self.lines[1:] if line not in taken):
            typed, key = _FIELD.fullmatch(line.visible), field_of(line.visible, self.words)[0]
            if key == "status":
                yield line.number, NO_HEADING, True
            elif "deadline" not in self.fields and _ABOUT_A_DEADLINE.match(line.visible):
                fix = 'Write "Deadline: 4 weeks" or "Deadline: none".'
                yield line.number, f"this is not read as a deadline. {fix}", True
            elif typed and not key and (hint := did_you_mean(typed[1], ["Deadline"], 0.8)):
                yield line.number, f"{quoted(typed[1])} goes into the description.{hint}", False

    def _as_lines(self, aside: re.Match[str]) -> str:
        """Fields on the opening line, as in "Flood (Status: Dire)", are read as if below it."""
        parts = re.split(r"[,;|] (?=[*_]*\w+(?: \w+)?[*_]*:)", aside[aside.lastindex or 0])
        if aside[1] and keyword(aside[1]) in _STATUSES:
            parts = [f"Status: {aside[1]}"]
        if not any(field_of(part, self.words)[0] for part in parts):
            return aside[0]
        self.lines += [Line(self.line, f"- {part}", f"- {part}") for part in parts]
        # What follows a bold name is still set apart from it.
        before, after = aside.string[: aside.start()], aside.string[aside.end() :]
        return ":" * bool(before.endswith(("**", "__")) and re.match(r" \w", after))

    def _read_fields(self) -> None:
        awaited = ""  # a field with no value, which may be indented on the next line
        for line in self.lines[1:]:
            key, value = field_of(line.visible, self.words)
            if key and key not in self.fields:
                whole = field_of(line.whole, self.words)[1] if key == "description" else ""
                self.fields[key] = whole or value, [line]
            elif awaited and line.indent:
                value = ITEM.sub("", line.visible.lstrip(), count=1)
                self.fields[awaited] = value, [*self.fields[awaited][1], line]
            awaited = key if key != "description" and not self.typed(key) else ""
