"""What one note of the wiki says: what it is of, whether they live, and its few plain facts.

A wrong fact is worse than none, so a line counts only under a label that we know.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.vocabulary import Vocabulary, words_in
from vaultfate.play.story.wiki.entries import Entry, entries_in

Sort: TypeAlias = Literal["person", "faction", "place", "other"]

# The first that fits wins, so a note tagged both "npc" and "guild" is a person's. The party's own
# characters are "other": what they want is not for the GM to say.
SORTS: dict[str, Sort] = {"player": "other", "person": "person", "faction": "faction"}
SORTS |= {"place": "place"} | dict.fromkeys(("thing", "write up", "quest", "thread"), "other")
_TOPICS = {"goals": "wants", "purpose": "wants", "hidden": "secret", "lies in": "where"}
_AT_THE_END = ("goals", "fears", "secret", "leader", "allies", "rivals")  # "Long-term goals"
_WHOLE = (*_AT_THE_END, "hidden", "purpose", "serves", "where", "lies in")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_HTML = re.compile(r"</?[a-zA-Z][^<>]*>")
SLUG = re.compile(r"[^\sA-Z]*[a-z][^\sA-Z]*")
_OPENING = 12  # entries


class Page:
    def __init__(self, note: Note, words: Vocabulary) -> None:
        self.note, self._words = note, words

    @cached_property
    def entries(self) -> list[Entry]:
        return list(entries_in(self.note))

    @cached_property
    def title(self) -> str:
        """Its file's name, unless it has a title, or that name is a slug."""
        note = self.note
        names = [note.value("title")]
        if SLUG.fullmatch(note.name):
            top = re.match(r"\s*# +(.*)", note.body)
            names += [note.value("name"), top[1] if top else "", *note.items("aliases")]
            names.append(re.sub("[-_]+", " ", note.name).title())
        fit = (as_words(name).strip("*_ \r") for name in names if not re.search("[`<{]", name))
        return next(filter(None, fit), note.name.replace("_", " "))

    @cached_property
    def tags(self) -> list[list[str]]:
        """Each in its parts. One beside a link is likely about what that leads to."""
        listed = re.findall(r"[^\s,#]+", f"{self.note.value('tags')} {self.note.value('tag')}")
        inline = (t for e in self.entries if "[[" not in e.line for t in _TAG.findall(e.line))
        return [tag.split("/") for tag in (*listed, *inline)]

    @cached_property
    def facts(self) -> list[tuple[str, str]]:
        """Topics and Markdown. Many will prove to be blank."""
        found = []
        for entry in self.entries:
            # "Short term" under "Goals" is still a goal. "Alignment" under it is not.
            labels = (each for each in (entry.label, *entry.under) if each)
            label = next((each for each in labels if not self._words.means(each, "rank")), "")
            if not entry.value or entry.shape == "done" or not (topic := self._topic(label)):
                continue
            if topic == "secret" and self._words.mentions(label, "details"):
                # "GM notes" are about anything, unless there is just the one.
                is_sure = sum(label in each.under for each in self.entries) == 1
                found += [("aside", entry.value)] * is_sure
            elif entry.label or topic not in ("where", "serves") or self._is_short(entry.value):
                found.append((topic, entry.value))
        asides = [("secret", value) for topic, value in found if topic == "aside"]
        return [fact for fact in found if fact[0] != "aside"] + asides

    @staticmethod
    def _is_short(value: str) -> bool:
        return len(as_words(value).split()) <= 4 and not value.endswith(".")

    def _topic(self, label: str) -> str | None:
        """Also of two labels in one, such as "Goals & Motivations"."""
        means, topics = self._words.means, []
        for part in re.split(r"[&/,]| (?:and|und|et|y|e|en|i) ", label[:200]):
            words = words_in(part)
            if 0 < len(words) <= 4 and "`" not in part and not means(words[0], "former", "public"):
                concept = means(part, *_WHOLE) or means(words[-1], *_AT_THE_END)
                topics += [_TOPICS.get(concept, concept)] if concept else []
        return None if {"allies", "rivals"} <= set(topics) else next(iter(topics), None)

    def own_sorts(self) -> list[Sort]:
        """By its type or its tags, the likeliest first."""
        typed = (e.value for e in self.entries if e.shape == "property" and self._is(e, "type"))
        types = [part for each in typed for part in (as_words(each), *words_in(each)[-1:])]
        # "npc/merchant" says what the note is, but "location/saltmere" may just say where.
        heads = [tag[0] for tag in self.tags if self._words.means(tag[0], "person")]
        return self._sorts(types) or self._sorts([tag[-1] for tag in self.tags] + heads)

    @property
    def is_a_players(self) -> bool:
        labels = (*self.note.path.split("/")[-2:-1], *(tag[-1] for tag in self.tags))
        return any(self._words.means(label, "player") for label in labels)

    def apparent_sort(self) -> Sort | None:
        """By what it takes the trouble to tell."""
        parts = {part for e in self.entries if not e.under[2:] for part in e.label.split("/")}
        told = [self._words.means(part, "trait", "place trait") for part in parts]
        return "place" if "place trait" in told else "person" if told.count("trait") > 1 else None

    def motivated_sort(self) -> Sort | None:
        """A quest has goals too, but further down, or with a reward."""
        topics = {self._topic(entry.label) for entry in self.entries[:_OPENING]}
        if topics.isdisjoint(("wants", "fears")) or any(
            self._is(e, "reward") for e in self.entries
        ):
            return None
        return "faction" if "leader" in topics else "person"

    def _is(self, entry: Entry, concept: str) -> bool:
        return bool(self._words.means(entry.label, concept))

    def _sorts(self, labels: Sequence[str]) -> list[Sort]:
        found = {self._words.means(label, *SORTS) for label in labels}
        return [sort for concept, sort in SORTS.items() if concept in found]

    @cached_property
    def is_dead(self) -> bool:
        """By a mark, and never by prose."""
        means = self._words.means
        if any(means(tag[-1], "dead") for tag in self.tags):
            return True
        for entry in self.entries:
            if entry.shape == "detail" or any(self._is_of_others(each) for each in entry.under):
                continue
            label, typed = _HTML.sub("", entry.label), _HTML.sub("", entry.value)
            value = re.split(r"[(,;]| [-–—] ", as_words(typed))[0]
            if means(" ".join(words_in(label)[-1:]), "status") or means(label, "status"):
                if state := means(value, "dead", "alive"):
                    return state == "dead"
            elif (
                (entry.shape == "callout" and any(means(p, "dead") for p in label.split("/")))
                or (not label and typed != entry.value and means(typed, "dead"))
                or (means(label, "dead", "died") and means(value, "yes"))
                or (means(label, "died") and re.search(r"\d", typed) and "`" not in typed)
                or (means(label, "alive") and value.lower() in ("false", "no"))
            ):
                return True
        return False

    def _is_of_others(self, label: str) -> bool:
        return "[[" in label or bool(self._words.mentions(label, "ties", "allies", "rivals"))
