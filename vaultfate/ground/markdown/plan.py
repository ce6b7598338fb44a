"""What a run means to do to notes, gathered before anything is written."""

from collections import defaultdict
from dataclasses import dataclass, field

from vaultfate.ground.markdown.edits import Edit, LinesEdit, PassageEdit, PropertyEdit, line_edits
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import NewValue, Written, fold_key, spell, with_item


@dataclass
class NotePlan:
    created: str | None = None
    values: dict[str, NewValue | None] = field(default_factory=dict)  # None removes
    new_aliases: list[str] = field(default_factory=list)
    lines: dict[str, list[str]] = field(default_factory=dict)  # by heading
    above: dict[str, str] = field(default_factory=dict)  # new headings, and those they go above
    passages: list[Edit] = field(default_factory=list)
    rewritten: dict[int, str] = field(default_factory=dict)  # whole lines, by number

    def edits(self, note: Note) -> list[Edit]:
        """The plan as conditional edits, which expect the note as it is now."""
        edits: list[Edit] = []
        for key, value in self.values.items():
            found = note.find(fold_key(key))
            old = note.written(found) if found else None
            new = None if value is None else spell(value, old.source if old else "")
            if old != new:
                edits.append(PropertyEdit(found.key if found else key, old, new))
        if self.new_aliases:
            edits.append(_add_aliases(note, self.new_aliases))
        edits += line_edits(note, self.rewritten) + self.passages
        for heading, below in self.above.items():
            edits.append(PassageEdit(f"## {below}", f"## {heading}\n\n## {below}"))
        headings = sorted(self.lines, key=lambda heading: heading != TRIGGERS)
        return edits + [LinesEdit(heading, tuple(self.lines[heading])) for heading in headings]


class Plan(defaultdict[str, NotePlan]):
    """By path."""

    def __init__(self) -> None:
        super().__init__(NotePlan)


def _add_aliases(note: Note, aliases: list[str]) -> PropertyEdit:
    found = note.properties.get("aliases", [None])[0]
    old = note.written(found) if found else None
    new = old or Written("", "")
    for alias in aliases:
        new = with_item(new, alias)
    return PropertyEdit(found.key if found else "aliases", old, new)
