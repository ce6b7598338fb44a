"""What one note of the wiki says: what it is of, whether they live, and its few plain facts.

A wrong fact is worse than none, so a line counts only under a label that we know.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeAlias

from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.vocabulary import Vocabulary, words_in
from vaultfate.play.story.wiki.entries import HTML, TAG, entries_in

Sort: TypeAlias = Literal["person", "faction", "place", "other"]

# The first that fits wins, so a note tagged both "npc" and "guild" is a person's. The party's own
# characters are "other": what they want is not for the GM to say.
SORTS: dict[str, Sort] = {"player": "other", "person": "person", "faction": "faction"}
SORTS |= {"place": "place", "thing": "other", "write up": "other"}
SORTS |= {"quest": "other", "thread": "other"}
TOPICS = {"goals": "wants", "fears": "fears", "secret": "secret", "purpose": "wants"}
TOPICS |= {"hidden": "secret", "where": "where", "lies in": "where"}
TOPICS |= {"description": "about", "summary": "about"}
SLUG = re.compile(r"[^\sA-Z]*[a-z][^\sA-Z]*")
_OPENING = 16  # entries


class Page:
    def __init__(self, note: Note, words: Vocabulary) -> None:
        self.note, self._means, self._mentions = note, words.means, words.mentions
        self.entries = list(entries_in(note))
        listed = re.findall(r"[^\s,#]+", f"{note.value('tags')} {note.value('tag')}")
        # A tag beside a link is likely about what that leads to.
        inline = (tag for e in self.entries if "[[" not in e.line for tag in TAG.findall(e.line))
        self.tags = [tag.split("/") for tag in (*listed, *inline)]

    @cached_property
    def title(self) -> str:
        """Its file's name, unless that is a slug. Elsewhere a `title` may be a rank."""
        note, names = self.note, []
        if SLUG.fullmatch(note.name):
            names += [
                note.value("title"),
                note.value("name"),
                *re.findall(r"\A\s*# +(.*)", note.body),
            ]
            names += [*note.items("aliases"), re.sub("[-_]+", " ", note.name).title()]
        fit = (as_words(name).strip("*_ \r") for name in names if not re.search("[`<{]", name))
        return next(filter(None, fit), note.name.replace("_", " "))

    def facts(self, topic: str) -> Iterator[str]:
        """As typed, the surest first. Many will prove to be blank."""
        asides, sizes = [], Counter(label for entry in self.entries for label in entry.under)
        told = (e for e in self.entries if e.value and e.shape not in ("done", "columns"))
        for entry in (each for each in told if not self._is_of_others(each.under)):
            # "Short term" under "Goals" is still a goal. "Alignment" under it is not.
            labels = (each for each in (entry.label, *entry.under) if each)
            label = next((each for each in labels if not self._means(each, "rank")), "")
            is_opening = not entry.label and entry.shape == "text" and label in ("", self.title)
            if (self._topic(label) or "about" * is_opening) != topic:
                continue
            if topic == "secret" and self._mentions(label, "details"):
                # "GM notes" are about anything, unless there is just the one.
                asides += [entry.value] * (sizes[label] == 1)
            elif entry.label or topic != "where" or len(as_words(entry.value).split()) < 5:
                yield entry.value
        yield from asides

    def _is_of_others(self, labels: Iterable[str]) -> bool:
        own = (each for each in labels if each != self.title)
        return any(self._mentions(each, "ties", "allies", "rivals") for each in own)

    def _topic(self, label: str) -> str | None:
        """Also of two labels in one, such as "Goals & Motivations"."""
        for part in re.split(r"[&/,]| (?:and|und|et|y|e|en|i) ", label[:200]):
            words = words_in(part) if "`" not in part else ()
            if 0 < len(words) <= 4 and not self._means(words[0], "former", "public"):
                last = self._means(words[-1], "goals", "fears", "secret")
                if concept := self._means(part, *TOPICS) or last:
                    return TOPICS[concept]
        return None

    @cached_property
    def kind(self) -> str | None:
        """One of SORTS, by its type or else its tags."""
        typed = (e.value for e in self.entries if self._means(e.label, "type") and not e.line)
        # "Art" is German for a type, and "PNG" Italian for a person, but art.png is a picture.
        typed = (each for each in typed if not re.search(r"\.\w", each))
        types = [part for each in typed for part in (as_words(each), *words_in(each)[-1:])]
        # "npc/merchant" says what the note is, but "location/saltmere" may just say where.
        heads = [tag[0] for tag in self.tags if self._means(tag[0], "person")]
        return self._first(types) or self._first([tag[-1] for tag in self.tags] + heads)

    def _first(self, labels: Iterable[str]) -> str | None:
        found = {self._means(label, *SORTS) for label in labels}
        return next((concept for concept in SORTS if concept in found), None)

    def apparent_sort(self, filed: Sort | None) -> Sort | None:
        """By what it takes the trouble to tell. A quest has goals too, but further down."""
        top = self.entries[:_OPENING]
        parts = [part for entry in self.entries for part in entry.label.split("/")]
        told = {self._means(part, "place trait", "leader", "reward") for part in parts}
        # Those further down, or given again, are of the people who live there.
        own = (e for e in top if filed != "faction" or {*e.under} <= {self.title})
        traits = {p for e in own for p in e.label.split("/") if self._means(p, "trait")}
        if "place trait" in told or sum(parts.count(trait) == 1 for trait in traits) > 1:
            return (filed or "place") if "place trait" in told else "person"
        if (
            filed
            or "reward" in told
            or {"wants", "fears"}.isdisjoint(self._topic(e.label) for e in top)
        ):
            return filed
        return "faction" if "leader" in told else "person"

    @cached_property
    def is_dead(self) -> bool:
        """By a mark, and never by prose."""
        means = self._means
        top = re.findall(r"\A\s*# +(.*)", self.note.body)
        for entry in self.entries:
            # Under a heading within another, or one of relations, it is somebody else's.
            under = [each for each in entry.under if "/" not in each and each not in top]
            of_others = self._is_of_others(under)
            if entry.shape == "detail" or of_others or under[1:] or "[[" in "".join(under):
                continue
            label, typed = HTML.sub("", entry.label), HTML.sub("", entry.value)
            value = re.split(r"[(,;]| [-–—] ", as_words(re.sub("~~.*?~~", "", typed)))[0]
            value = "" if "?" in value or self._mentions(typed, "doubt") else value
            is_status = means("".join(words_in(label)[-1:]), "status")
            if is_status and means(value, "alive"):
                break
            if (
                ((is_status or (not label and typed != entry.value)) and means(value, "dead"))
                or (entry.shape == "callout" and any(means(p, "dead") for p in label.split("/")))
                or (means(label, "dead", "died") and means(value, "yes"))
                or (means(label, "died") and re.search(r"\d", typed) and "`" not in typed)
                or (means(label, "alive") and value.lower() in ("false", "no"))
            ):
                return True
        own = (tag for tag in self.tags if not tag[1:] or means(tag[0], "person", "status"))
        return any(means(tag[-1], "dead") for tag in own)
