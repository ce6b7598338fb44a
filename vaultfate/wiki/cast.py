"""The cast of a note: whom it links to or names, and what their own notes say."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, partial

from vaultfate.notes.escaping import literal
from vaultfate.notes.layout import LOG
from vaultfate.notes.links import LINK, Link, Names, link_from, read_link
from vaultfate.notes.note import Note
from vaultfate.notes.outline import blank_comments, heading_key, outline
from vaultfate.notes.problems import Unreadable
from vaultfate.notes.prose import description
from vaultfate.paths import name_of
from vaultfate.wiki.excerpts import excerpt
from vaultfate.wiki.facts import Fact, facts_in
from vaultfate.wiki.labels import Topic, topic_of
from vaultfate.wiki.mentions import NameIndex
from vaultfate.wiki.sorts import Sort, is_dead, sort_of
from vaultfate.wiki.subjects import Subject

MAX_CAST = 12
MAX_READ = 100_000  # characters of each note's text
_MAX_FACTS = 5  # on one topic
_MAX_NAMESAKES = 4
_MAX_FOLLOWED = 3
_NEIGHBOURS = 3  # on each side
_OUR_SECTIONS = {heading_key(LOG), heading_key("Fate triggers")}
_SIDES = ("side_3", "side_18")
_ATTACHMENT = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg|pdf|mp[34]|canvas|base)$")
_CODE_SPAN = re.compile(r"`[^`\n]*`")


class Wiki:
    """Reads each note once, and only when asked about it. Make a new one after notes change."""

    def __init__(
        self,
        names: Names,
        read: Callable[[str], Note],
        aliases: Callable[[], Mapping[str, Sequence[str]]],
        ours: Container[str],
    ) -> None:
        """`aliases` has an entry for every note that isn't excluded. `ours` holds paths."""
        self._names, self._read, self._aliases, self._ours = names, read, aliases, ours
        self._subjects: dict[str, Subject] = {}
        self._named: dict[tuple[str, str], dict[str, Subject]] = {}

    def cast(self, path: str, words: str = "") -> list[Subject]:
        """Of a note, and of any further `words` about it: people and factions, then the rest."""
        cast = []
        for named in list(self._named_in(path, words).values())[: 3 * MAX_CAST]:
            known = self.subject(named.path) if named.path else named
            if known.sort == "other":
                known = known._replace(sort=named.sort)
            if known.sort != "other" or known.path not in self._ours:
                cast.append(known)
        if "wants" in (own := self.subject(path)).facts and own.has_motives and self._is_own(path):
            cast.insert(0, own)
        cast.sort(key=lambda subject: (not subject.has_motives, subject.sort == "other"))
        return cast[:MAX_CAST]

    def nearby(self, cast: Sequence[Subject]) -> list[Subject]:
        """People and factions that the notes of a cast lead to, those with a motive first."""
        found = {
            other.key: other._replace(through=member.link)
            for member in reversed(cast[:_MAX_FOLLOWED])
            if member.path and member.sort != "other"
            for other in self.cast(member.path)
            if other.has_motives and all(other.key != known.key for known in cast)
        }
        return sorted(found.values(), key=lambda other: "wants" not in other.facts)

    def keys(self, path: str) -> Container[str]:
        """The `key` of everybody in a note's cast. This seldom has to read their notes."""
        return self._named_in(path, "")

    def named(self, words: str, source: str) -> list[Subject]:
        """The notes that some words link to or name, as if they stood in the note at `source`."""
        found = (*self._linked(words, source), *self._mentioned(words))
        return [self.subject(path) for path in dict.fromkeys(s.path for s in found) if path]

    def subject(self, path: str) -> Subject:
        if path not in self._subjects:
            self._subjects[path] = self._read_subject(path)
        return self._subjects[path]

    def _is_own(self, path: str) -> bool:
        """Whether a note in play is also somebody's own page."""
        return sort_of(self._note(path)[0], ()) is not None

    def _named_in(self, path: str, words: str) -> dict[str, Subject]:
        if (path, words) not in self._named:
            note, named = self._note(path)[0], dict[str, Subject]()
            found = (
                *self._linked(words, path),
                *self._in_properties(note),
                *self._linked(description(note), path),
                *self._mentioned(f"{words}\n.\n{description(note)}"),
                *self._linked(_own_text(note), path),
            )
            for subject in found:
                if subject.path != path:
                    named.setdefault(subject.key, subject)
            self._named[path, words] = named
        return self._named[path, words]

    def _in_properties(self, note: Note) -> Iterator[Subject]:
        for key in (key for key in note.ours if key.removeprefix("fate_") != "rule"):
            sort: Sort = "place" if topic_of(key) == "where" else "other"
            for item in note.items(key):
                found = list(self._linked(item, note.path))
                if key in _SIDES:
                    sort, found = "faction", found or [self._side(item, note.path)]
                yield from (subject._replace(sort=sort) for subject in found)

    def _side(self, typed: str, source: str) -> Subject:
        path = self._resolve(read_link(typed), source)
        return self._unread(path) if path else Subject(typed, "", literal(typed))

    def _linked(self, text: str, source: str) -> Iterator[Subject]:
        for found in LINK.finditer(_CODE_SPAN.sub("", blank_comments(text))):
            link = link_from(found)
            if found["embed"] or not link.name or "://" in link.target:
                continue
            if path := self._resolve(link, source):
                yield self._unread(path)
            elif not _ATTACHMENT.search(link.target):
                yield Subject(link.name, "", self._names.link(f"{link.name}.md", link.alias))

    def _mentioned(self, text: str) -> Iterator[Subject]:
        """Only a person, a faction or a place, and only when it is clear which."""
        for paths, whole in self._index.mentions(LINK.sub(".", blank_comments(text))):
            sorts = ("person", "faction", "place") if whole else ("person",)
            others = [path for path in paths if whole or path not in self._ours]
            if len(others) <= _MAX_NAMESAKES:
                fits = [subject for subject in map(self.subject, others) if subject.sort in sorts]
                yield from fits if len(fits) == 1 else ()

    def _resolve(self, link: Link, source: str) -> str:
        """A link with an outdated folder, or to an alias, is still plain to a reader."""
        paths = self._names.resolve(link, source) or self._names.resolve(Link(link.name), source)
        called = paths or self._index.called(link.name)
        return called[0] if paths or len(called) == 1 else ""

    def _unread(self, path: str) -> Subject:
        return Subject(name_of(path), path, self._names.link(path))

    def _read_subject(self, path: str) -> Subject:
        note, unreadable = self._note(path)
        facts: dict[Topic, tuple[str, ...]] = {}
        for fact in facts_in(note):
            known = facts.get(fact.topic, ())
            text = excerpt(fact.text, partial(self._link, path)) if len(known) < _MAX_FACTS else ""
            if text and text not in known and not self._left_by_a_template(fact, path):
                facts[fact.topic] = (*known, text)
        sort = sort_of(note, () if path in self._ours else facts) or "other"
        return self._unread(path)._replace(
            sort=sort, facts=facts, dead=is_dead(note), unreadable=unreadable
        )

    def _link(self, source: str, link: Link) -> str:
        paths = self._names.resolve(link, source)
        return self._names.link(paths[0], link.alias) if paths else literal(link.alias or link.name)

    def _left_by_a_template(self, fact: Fact, path: str) -> bool:
        """A template's prompt reads like an answer, but the notes around have the same one."""
        if not fact.in_section or len(fact.text.split()) < 4 or path in self._ours:
            return False
        at = bisect_left(self._paths, path)
        around = self._paths[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        return sum(fact.text in self._note(other)[0].text for other in around if other != path) > 1

    def _note(self, path: str) -> tuple[Note, bool]:
        """As much as can be read of it, and whether some could not."""
        try:
            note = self._read(path)
        except Unreadable:
            return Note(path, ""), True
        if len(note.text) > note.body_start + MAX_READ:
            note = Note(path, note.text[: note.body_start + MAX_READ])
        try:
            note.find("tags")
        except Unreadable:
            return Note(path, f"\n{note.body}"), True
        return note, False

    @cached_property
    def _known(self) -> Mapping[str, Sequence[str]]:
        return self._aliases()

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._known)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(path for path in self._known if path not in self._ours)


def _own_text(note: Note) -> str:
    """Without code, and without the sections whose links lead to other pieces."""
    kept, ours = [], False
    for block in outline(note):
        if block.kind == "heading":
            ours = heading_key(block.text) in _OUR_SECTIONS
        if not ours and block.kind != "code":
            kept.append(block.text)
    return "\n".join(kept)
