"""The cast of a note: whom it links to or names, and what their own notes say."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

from vaultfate.core.stubs import Stub
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.layout import WHAT_IT_WAS
from vaultfate.ground.markdown.links import LINK, Link, link_from, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.ground.markdown.prose import description, quotation
from vaultfate.ground.paths import name_of
from vaultfate.play.story.wiki.labels import topic_of
from vaultfate.play.story.wiki.linked import own_text
from vaultfate.play.story.wiki.mentions import NameIndex
from vaultfate.play.story.wiki.reader import Reader
from vaultfate.play.story.wiki.sorts import Sort, sort_of
from vaultfate.play.story.wiki.subjects import Subject

MAX_CAST = 12
_MAX_NAMESAKES = 4
_MAX_FOLLOWED = 3
_MAX_RECALLED = 5  # of a thread's earlier descriptions
_ENOUGH = 2  # names in a description
_SIDES = ("side_3", "side_18")
_ATTACHMENT = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg|pdf|mp[34]|canvas|base)$")
_CODE_SPAN = re.compile(r"`[^`\n]*`")


class Wiki(Reader):
    def recalling(self, stubs: Iterable[Stub]) -> Self:
        """A twist's stub keeps its thread's old description, and so whom the thread was about."""
        for stub in sorted(
            (s for s in stubs if s.twist and s.state != "open"), key=lambda s: s.day
        ):
            self._twists[stub.source].append(stub.path)
        return self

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
        """People and factions that the notes of a cast lead to."""
        found = {
            other.key: other._replace(through=member.link)
            for member in reversed(cast[:_MAX_FOLLOWED])
            if member.path and member.sort != "other"
            for other in self.cast(member.path)
            if other.has_motives and all(other.key != known.key for known in cast)
        }
        return list(found.values())

    def keys(self, path: str) -> Container[str]:
        """The `key` of everybody in a note's cast. This seldom has to read their notes."""
        return self._named_in(path, "")

    def named(self, words: str, source: str) -> list[Subject]:
        """The notes that some words link to or name, as if they stood in the note at `source`."""
        found = (*self._linked(words, source), *self._mentioned(words))
        return [self.subject(path) for path in dict.fromkeys(s.path for s in found) if path]

    def side(self, typed: str, source: str) -> Subject:
        """One side of a conflict, which may have no note."""
        path = self._resolve(read_link(typed), source)
        return self._unread(path) if path else Subject(typed, "", literal(typed))

    def story(self, path: str) -> str:
        """What a piece's note says is going on."""
        return description(self._note(path)[0])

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
                *self._linked(own_text(note), path),
            )
            for subject in found:
                if subject.path != path:
                    named.setdefault(subject.key, subject)
            self._named[path, words] = self._with_earlier(named, path) or self._in_title(path)
        return self._named[path, words]

    def _with_earlier(self, named: dict[str, Subject], path: str) -> dict[str, Subject]:
        """A rewrite says what happened next, and seldom says again to whom."""
        for stub in reversed(self._twists[path][-_MAX_RECALLED:]):
            if sum(subject.path not in self._ours for subject in named.values()) >= _ENOUGH:
                break
            was = quotation(self._note(stub)[0], WHAT_IT_WAS)
            for subject in (*self._linked(was, path), *self._mentioned(was)):
                if subject.path != path:
                    named.setdefault(subject.key, subject)
        return named

    def _in_title(self, path: str) -> dict[str, Subject]:
        """A last resort, as a title's capitals don't show which of its words are names."""
        title = name_of(path) if path in self._ours else ""
        return {s.key: s for s in self._mentioned(title, is_a_name=True) if s.path != path}

    def _in_properties(self, note: Note) -> Iterator[Subject]:
        for key in (key for key in note.ours if key.removeprefix("fate_") != "rule"):
            sort: Sort = "place" if topic_of(key) == "where" else "other"
            for item in note.items(key):
                found = list(self._linked(item, note.path))
                if key in _SIDES:
                    sort, found = "faction", found or [self.side(item, note.path)]
                yield from (subject._replace(sort=sort) for subject in found)

    def _linked(self, text: str, source: str) -> Iterator[Subject]:
        for found in LINK.finditer(_CODE_SPAN.sub("", blank_comments(text))):
            link = link_from(found)
            if found["embed"] or not link.name or "://" in link.target:
                continue
            if path := self._resolve(link, source):
                yield self._unread(path)
            elif not _ATTACHMENT.search(link.target):
                yield Subject(link.name, "", self._names.link(f"{link.name}.md", link.alias))

    def _mentioned(self, text: str, *, is_a_name: bool = False) -> Iterator[Subject]:
        """Only a person, a faction or a place, and only when it is clear which."""
        unlinked = LINK.sub(".", blank_comments(text))
        for paths, whole in self._index.mentions(unlinked, is_a_name=is_a_name):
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

    @cached_property
    def _named(self) -> dict[tuple[str, str], dict[str, Subject]]:
        return {}

    @cached_property
    def _twists(self) -> defaultdict[str, list[str]]:
        return defaultdict(list)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._known)
