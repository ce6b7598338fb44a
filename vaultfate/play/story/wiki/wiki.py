"""Who is in each story, and where things are, as the GM's notes and the Chronicle leave them."""

import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.layout import LOG, TRIGGERS
from vaultfate.ground.markdown.links import LINK, as_words, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.paths import fold_name
from vaultfate.play.changes import Change, changes_in, party_of
from vaultfate.play.story.wiki.library import NOT_WORDS, Library, split_key
from vaultfate.play.story.wiki.pages import Page, Sort
from vaultfate.vault.catalog import Catalog

HERE, NEAR, UNKNOWN, ELSEWHERE = range(4)
MAX_CAST = 12
_ORDER = {"person": 0, "faction": 0, "place": 1, "other": 2}
_SIDES = ("side_3", "side_18")


class Subject(NamedTuple):
    key: str  # the same for every mention of it
    name: str
    path: str  # empty if there is no such note yet
    link: str  # Markdown
    sort: Sort = "other"
    facts: Mapping[str, tuple[str, ...]] = {}  # Markdown in which only links work
    dead: bool = False
    exposed: bool = False
    at: str = ""

    @property
    def has_motives(self) -> bool:
        return self.sort in ("person", "faction") and not self.dead

    @property
    def want(self) -> str:
        return "".join(self.facts.get("wants", ())) * self.has_motives

    @property
    def secret(self) -> str:
        return "".join(self.facts.get("secret", ())) * (not self.exposed)

    @property
    def known(self) -> str:
        return "".join(self.facts.get("secret", ())) * self.exposed


class Wiki(Library):
    """Make a new one after notes change. It follows the events of its world by itself."""

    def __init__(
        self, catalog: Catalog, world: World, read: Callable[[str], Note] | None = None
    ) -> None:
        super().__init__(catalog, world.path, read)
        self.world = world
        self.leads, self._within = cache(self._leads), cache(self._reach)
        self.written = cache(self._written)

    @property
    def changes(self) -> list[Change]:
        """In the order of their days."""
        return sorted([*self._recorded, *party_of(self.world).changes], key=lambda each: each.day)

    @cached_property
    def _chronicle(self) -> Note:
        paths = (p for p, kind in self.catalog.kinds.items() if kind == "chronicle")
        path = next((p for p in paths if self.catalog.world_of(p) == self.world.path), "")
        return self.catalog.draft.note(path) if path else Note("", "")

    @cached_property
    def _recorded(self) -> list[Change]:
        key = cache(lambda link: self._key(link, self._chronicle.path))
        found = changes_in(self._chronicle.body, self.world.calendar)
        return [each._replace(who=key(each.who), place=key(each.place)) for each in found]

    def _key(self, link: str, source: str) -> str:
        """Even of a note that has yet to be written."""
        return link and (self.resolve(link, source, is_side=True) or f"{read_link(link).name}.md")

    def _written(self, key: str) -> Subject:
        (path, heading), page, facts = split_key(key), self.page(key), {}
        for topic in ("about", "wants", "fears", "secret"):
            quoted = (self.quote(typed, path) for typed in islice(page.facts(topic), 12))
            if fact := next((each for each in quoted if each and not each.endswith("?")), ""):
                facts[topic] = (fact,)
        name, at = heading or page.title, "".join(self.holders(key)[:1])
        return Subject(key, name, path, self.link(key), self.sort(key), facts, page.is_dead, at=at)

    def subject(self, key: str) -> Subject:
        now = written = self.written(key)
        for _, what, _, place in (each for each in self.changes if each.who == key):
            if what == "returned":  # from the grave, or else from wherever they went
                now = now._replace(dead=False, at=now.at if now.dead else written.at)
            dead, exposed = now.dead or what == "died", now.exposed or what == "exposed"
            now = now._replace(dead=dead, exposed=exposed, at=place if what == "moved" else now.at)
        return now

    def side(self, typed: str, source: str) -> Subject:
        """One side of a conflict, which may have no note."""
        if key := self.resolve(typed, source, is_side=True):
            subject = self.subject(key)
            return subject._replace(sort="faction") if subject.sort == "other" else subject
        return Subject(fold_name(name := as_words(typed)), name, "", literal(name), "faction")

    def named(self, words: str, source: str) -> list[Subject]:
        return [self.subject(key) for key in dict.fromkeys(self.keys_in(words, source))]

    def cast(self, path: str, words: str = "") -> list[Subject]:
        """Of a note, and of any further `words` about it: people and factions, then the rest."""
        note = self.page(path).note
        sides = [self.side(note.value(key), path) for key in _SIDES if note.value(key)]
        keys = [*self.keys_in(words, path), *self.leads(path)]
        keys += self.keys_in("".join(links_in(self.page(path))), path)
        cast = {subject.key: subject for subject in sides}
        for subject in map(self.subject, list(dict.fromkeys(keys))[: 3 * MAX_CAST]):
            if subject.sort != "other" or subject.path not in self.catalog.kinds:
                cast.setdefault(subject.key, subject)
        return sorted(cast.values(), key=lambda subject: _ORDER[subject.sort])[:MAX_CAST]

    def _leads(self, path: str) -> list[str]:
        """The people, factions and places that a piece is about."""
        page = self.page(path)
        sides = [self.resolve(page.note.value(key), path, is_side=True) for key in _SIDES]
        own = [path] * (self.sort(path) in ("person", "faction") and path in self.catalog.kinds)
        keys = [*own, *filter(None, sides), *self._sorted(description(page.note), path)]
        # A rewrite says what happened next, and seldom says again to whom, or where.
        has_who = any(self.sort(key) != "place" for key in keys)
        has_where = any(self.sort(key) == "place" or self.holders(key) for key in keys)
        if not (has_who and has_where):
            opening = re.escape(self.names.target(path))
            told = re.findall(rf": \[\[{opening}(?:\|.*?)?\]\] · (.*)", self._chronicle.text)
            earlier = self._sorted("\n".join(told[:1] + told[-5:]), path)
            keys += [k for k in earlier if not (has_where if self.sort(k) == "place" else has_who)]
        return list(dict.fromkeys(keys or self._sorted(page.title, path)))

    def _sorted(self, text: str, source: str) -> list[str]:
        keys = self.keys_in(text, source)
        return [key for key in keys if self.sort(key) != "other" and key not in self.catalog.kinds]

    @property
    def party_at(self) -> str:
        typed = party_of(self.world).at
        return self._key(typed, self.world.path)

    def around(self, place: str) -> list[str]:
        """A place, the one that it lies in, and so on outwards."""
        outer = sorted(self._within(place)[1:], key=lambda each: -len(self._within(each)))
        return [place, *outer] if place else []

    def _reach(self, place: str) -> list[str]:
        found = [place]
        for each in found:
            found += [holder for holder in self.holders(each) if holder not in found]
        return found

    def lies_in(self, inner: str, outer: str) -> bool:
        return bool(inner) and outer in self._within(inner)

    def places_of(self, path: str) -> list[str]:
        """Of a piece, a stub, a person or a place."""
        stub = self.world.find(Stub, path)
        path = stub.source if stub and stub.source else path
        if path == self.world.path:
            return []
        if path not in self.catalog.kinds or self.sort(path) == "place":
            subject = self.subject(path)
            return [path] if subject.sort == "place" else list(filter(None, [subject.at]))
        note = self.page(path).note
        if where := [key for typed in note.items("where") for key in self.find(typed)[:1]]:
            return where
        cast = [subject for subject in map(self.subject, self.leads(path)) if not subject.dead]
        places = [s.key if s.sort == "place" else s.at for s in cast if s.sort != "faction"]
        board = self.resolve(note.value("board"), path)
        if not any(places) and self.catalog.kinds.get(board) == "jobs" != self.catalog.kinds[path]:
            return self.places_of(board)
        places = places if any(places) else [each.at for each in cast] + self.holders(path)
        return list(dict.fromkeys(filter(None, places)))

    def distance(self, path: str, place: str = "") -> int:
        """From a place, or else from the party."""
        ours = self.around(place or self.party_at)
        distances = []
        for theirs in map(self.around, self.places_of(path) if ours else ()):
            is_here = ours[0] in theirs or theirs[0] in ours[:2]
            is_near = {*ours[:2]} & {*theirs} or {*theirs[:2]} & {*ours}
            distances.append(HERE if is_here else NEAR if is_near else ELSEWHERE)
        return min(distances, default=UNKNOWN)

    def left(self, place: str) -> Day | None:
        """When the party last went out of a place. A move within it doesn't count."""
        moves = [each for each in self.changes if each.what in ("left", "reached")]
        inside = [self.lies_in(each.place, place) for each in moves] + [False]
        exits = (each for at, each in enumerate(moves) if inside[at] and not inside[at + 1])
        return max((each.day for each in exits if each.what == "left"), default=None)

    def came_back(self, place: str) -> bool:
        """Whether the party's last move brought it here from outside, for a second time."""
        origin = next((c.place for c in reversed(self.changes) if c.what == "left"), "")
        is_back = self.lies_in(self.party_at, place) and not self.lies_in(origin, place)
        return is_back and self.left(place) is not None


def links_in(page: Page) -> list[str]:
    """The GM's own, as typed: not those in our sections, which lead to other pieces."""
    own = (e for e in page.entries if {LOG, TRIGGERS}.isdisjoint(e.under))
    own = (e for e in own if e.label.removeprefix("fate_") not in ("rule", "imported_from"))
    text = re.sub(NOT_WORDS, "", "\n".join(entry.line or entry.value for entry in own))
    links = (found for found in LINK.finditer(text) if not found["embed"] and "://" not in found[0])
    return list(dict.fromkeys(found[0].replace("\\|", "|") for found in links))
