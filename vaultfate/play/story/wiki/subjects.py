"""Somebody or something in the wiki, and a line that says who they are."""

from collections.abc import Mapping
from typing import NamedTuple

from vaultfate.ground.paths import fold_name
from vaultfate.play.story.wiki.labels import Topic
from vaultfate.play.story.wiki.sorts import Sort

# What a line shows, in order, and how many of each.
_SHOWN: dict[Topic, tuple[str, int]] = {
    "wants": ("Wants", 1),
    "fears": ("Fears", 1),
    "secret": ("Secret", 1),
    "owes": ("Owes", 1),
    "serves": ("Serves", 2),
    "leader": ("Led by", 1),
    "allies": ("Allies", 2),
    "rivals": ("Rivals", 2),
    "ties": ("Ties", 1),
    "where": ("Where", 1),
}
_FULL = 4  # a line with this many facts does without the note's opening words


class Subject(NamedTuple):
    name: str
    path: str  # empty if there is no such note yet
    link: str  # Markdown
    sort: Sort = "other"
    facts: Mapping[Topic, tuple[str, ...]] = {}  # Markdown in which only links work; none empty
    dead: bool = False
    unreadable: bool = False  # its note, or just that note's properties
    through: str = ""  # who or what brings them near a story that doesn't name them

    @property
    def key(self) -> str:
        """The same for every mention of it."""
        return self.path or fold_name(self.name)

    @property
    def has_motives(self) -> bool:
        return self.sort in ("person", "faction") and not self.dead

    @property
    def line(self) -> str:
        """Its link, and what a GM needs in order to play it."""
        said = [
            f"*{label}:* {_sentence(', '.join(self.facts[topic][:most]))}"
            for topic, (label, most) in _SHOWN.items()
            if topic in self.facts
        ]
        if "about" in self.facts and len(said) < _FULL:
            said.insert(0, _sentence(self.facts["about"][0]))
        if self.dead:
            said.insert(0, "Dead." if self.sort == "person" else "No more.")
        if self.unreadable:
            said.append("(Not all of its note could be read.)")
        who = self.link + f", through {self.through}" * bool(self.through)
        return f"{who} · {' '.join(said)}" if said else who


def _sentence(text: str) -> str:
    return text if text.rstrip('"”').endswith((".", "!", "?", "…")) else f"{text}."
