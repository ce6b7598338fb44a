"""Reading one note of the wiki as a Subject."""

from bisect import bisect_left
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property, partial

from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.links import Link, Names
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.play.story.wiki.excerpts import excerpt
from vaultfate.play.story.wiki.facts import Fact, facts_in
from vaultfate.play.story.wiki.labels import Topic
from vaultfate.play.story.wiki.sorts import is_dead, sort_of
from vaultfate.play.story.wiki.subjects import Subject

MAX_READ = 100_000  # characters of each note's text
_MAX_FACTS = 5  # on one topic
_ROOM = 190
_NEIGHBOURS = 3  # on each side


class Reader:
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

    def subject(self, path: str) -> Subject:
        if path not in self._subjects:
            self._subjects[path] = self._read_subject(path)
        return self._subjects[path]

    def _unread(self, path: str) -> Subject:
        return Subject(name_of(path), path, self._names.link(path))

    def _read_subject(self, path: str) -> Subject:
        note, unreadable = self._note(path)
        facts: dict[Topic, tuple[str, ...]] = {}
        link = partial(self._link, path)
        is_place = sort_of(note, ()) == "place"
        for fact in sorted(facts_in(note), key=lambda fact: fact.topic == "about"):
            if is_place and fact.topic == "serves" and fact.in_section:
                continue  # a town's "Factions" are those who live there
            known = facts.get(fact.topic, ())
            # Where a note gives no motive, its opening words are all that there is to go on.
            room = _ROOM * (fact.topic == "about" and "wants" not in facts)
            text = excerpt(fact.text, link, room) if len(known) < _MAX_FACTS else ""
            if text and text not in known and not self._left_by_a_template(fact, path):
                facts[fact.topic] = (*known, text)
        sort = sort_of(note, () if path in self._ours else facts, self._names.has_path) or "other"
        return self._unread(path)._replace(
            sort=sort, facts=facts, dead=is_dead(note), unreadable=unreadable
        )

    def _link(self, source: str, link: Link) -> str:
        paths = self._names.resolve(link, source)
        return self._names.link(paths[0], link.alias) if paths else literal(link.words)

    def _left_by_a_template(self, fact: Fact, path: str) -> bool:
        """A template's prompt reads like an answer, but the notes around have the same one."""
        if not fact.in_section or len(fact.text.split()) < 4 or path in self._ours:
            return False
        at = bisect_left(self._paths, path)
        around = self._paths[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        return sum(fact.text in self._text(other) for other in around if other != path) > 1

    def _text(self, path: str) -> str:
        try:
            return self._read(path).text
        except Unreadable:
            return ""

    def _note(self, path: str) -> tuple[Note, bool]:
        """As much as can be read of it, and whether some could not."""
        try:
            note = self._read(path) if path else Note("", "")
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
    def _paths(self) -> list[str]:
        return sorted(path for path in self._known if path not in self._ours)
