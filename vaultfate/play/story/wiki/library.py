"""The GM's notes of people, factions and places, as they are written. Each is read once, if ever.

A subject's key is its note's path, with "#" and a heading where one note holds several.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import NamedTuple

from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.links import LINK, Link, link_from, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.paths import fold_name, folder_of, name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.ground.vocabulary import words_in
from vaultfate.play.story.wiki.excerpts import excerpt, plain
from vaultfate.play.story.wiki.names import Mention, NameIndex
from vaultfate.play.story.wiki.pages import SLUG, SORTS, Page, Sort
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.vocabulary import vocabulary_of

MAX_READ = 100_000  # characters of each note's text
RULEBOOK = 2000  # notes in one top folder
_SUBJECTS = ("person", "faction", "place")
_MAX_FACTS = 5  # on one topic
_MAX_NAMESAKES = 12
_NEIGHBOURS = 3  # on each side
_MAX_TEMPLATES = 60
_LIST = r"(?i)\b(?:list|names|people|npcs|characters)$"
_PROMPT = r"(?is)\[.*\]|<.*>|\(.*\)|(?:describe|insert|lorem ipsum) .*"


class Subject(NamedTuple):
    name: str
    path: str  # empty if there is no such note yet
    link: str  # Markdown
    sort: Sort = "other"
    facts: Mapping[str, tuple[str, ...]] = {}  # Markdown in which only links work; none empty
    dead: bool = False
    exposed: bool = False
    at: str = ""
    heading: str = ""  # where one note holds several

    @property
    def key(self) -> str:
        """The same for every mention of it."""
        return self.path + f"#{self.heading}" * bool(self.heading) or fold_name(self.name)

    @property
    def has_motives(self) -> bool:
        return self.sort in ("person", "faction") and not self.dead

    @property
    def want(self) -> str:
        return self.facts.get("wants", ("",))[0] * self.has_motives

    @property
    def secret(self) -> str:
        return self.facts.get("secret", ("",))[0] * (not self.exposed)

    @property
    def known(self) -> str:
        return self.facts.get("secret", ("",))[0] * self.exposed


class Library:
    def __init__(self, catalog: Catalog, world: str, read: Callable[[str], Note] | None) -> None:
        self.catalog, self._world, self._read = catalog, world, read or catalog.draft.note
        self.source = catalog.draft.source
        self.names, self.words = self.source.names, vocabulary_of(self.source)
        self.page, self.sort = cache(self._page), cache(self._sort)
        self.written, self.holders = cache(self._written), cache(self._holders)

    def _page(self, key: str) -> Page:
        """As much as can be read of it."""
        path, heading = split_key(key)
        try:
            note = self._read(path) if path else Note("", "")
        except Unreadable:
            note = Note(path, "")
        if heading:
            under = rf"(?ims)^(#+) +\W*{re.escape(heading)}\W*?$(.*?)(?=^(?!\1#)#+ |\Z)"
            found = re.search(under, note.body)
            note = Note(path, found[2] if found else "")
        if len(note.text) > note.body_start + MAX_READ:
            note = Note(path, note.text[: note.body_start + MAX_READ])
        try:
            _ = note.properties
        except Unreadable:
            note = Note(path, f"\n{note.body}")
        return Page(note, self.words)

    def _sort(self, key: str) -> Sort:
        """By its type or tags, then by what it tells of, then by its folders."""
        (path, heading), page = split_key(key), self.page(key)
        if heading:
            return self._listing(name_of(path)) or "faction"
        if self._is_index(path):
            return "other"
        own, filed = page.own_sorts(), self._filed_as(path)
        if own and own[0] != "other":  # a country may be tagged as both a faction and a place
            return filed if filed == "place" and filed in own and "person" not in own else own[0]
        if own or filed == "other" or path in self.catalog.kinds:
            return "other" if own else filed or "other"
        if filed == "person" and re.search(_LIST, name_of(path)):
            return "other"
        apparent = page.apparent_sort()
        found = apparent if apparent == "person" else filed or apparent
        return found or ("place" if self._has_people(path) else page.motivated_sort()) or "other"

    def _has_people(self, path: str) -> bool:
        """As a town's own note has, with a folder of them beside it."""
        folder = folder_of(path)
        is_a_campaign = re.search("(?i)[ck]ampa[gnñ]|campaign", "/".join(path.split("/")[-3:]))
        if is_a_campaign or not fold_name(f"/{folder}").endswith(fold_name(f"/{name_of(path)}/")):
            return False
        inside = (each[len(folder) : -1] for each in self.source.folders if each.startswith(folder))
        return any(self._listing(name) in ("person", "place") for name in inside)

    def _filed_as(self, path: str) -> Sort | None:
        folders, is_with_another = path.split("/")[:-1], False
        for depth in range(len(folders), 0, -1):
            name = re.sub(r"^\d[\W\d_]*", "", folders[depth - 1])
            sort = self._listing(name)
            if sort == "faction" and is_with_another and folders[-1] != name_of(path):
                # Filed with one faction's own note: a member, unless named like a branch or a hall.
                named = self.words.mentions(name_of(path), "faction", "place")
                return SORTS[named or "person"]
            if sort:
                return sort
            own = "/".join([*folders[:depth], f"{name}.md"])
            is_with_another |= own != path and self.names.has_path(own)
        return None

    def _listing(self, name: str) -> Sort | None:
        """What a folder holds: "Secret Factions" has factions, but "Salters Guild" its members."""
        words = [word for word in words_in(name) if word.isalpha()]
        plurals = filter(self._is_plural, (*words[-1:], *words[:1]))
        found = (self.words.means(each, *SORTS) for each in (name, *plurals))
        return next((SORTS[concept] for concept in found if concept), None)

    def _is_plural(self, word: str) -> bool:
        singulars = (word[:-1], word[:-2], f"{word[:-3]}y")
        return word == "people" or any(self.words.means(each, *SORTS) for each in singulars)

    def _is_index(self, path: str) -> bool:
        """As "Taverns" is, and "Tavern" is not."""
        name = "".join(words_in(name_of(path)))
        return bool(self.words.means(name, *SORTS)) and self._is_plural(name)

    def _written(self, key: str) -> Subject:
        (path, heading), page, sort = split_key(key), self.page(key), self.sort(key)
        facts: dict[str, tuple[str, ...]] = {}
        about = description(page.note)
        is_labelled = any(
            entry.label and entry.line in about for entry in page.entries if entry.line
        )
        for topic, typed in (*page.facts, ("about", "" if is_labelled else about)):
            known = facts.get(topic, ())
            text = self.quote(typed, path, topic) if len(known) < _MAX_FACTS else ""
            if text and text not in known and not text.endswith("?"):
                facts[topic] = (*known, text)
        name, link = heading or page.title, self.link(key)
        at = next(iter(self.holders(key)), "")
        return Subject(name, path, link, sort, facts, page.is_dead, at=at, heading=heading)

    def link(self, key: str) -> str:
        path, heading = split_key(key)
        if heading:
            return f"[[{self.names.target(path)}#{heading}|{heading}]]"
        return self.names.link(path, self.page(path).title)

    def _link(self, source: str, link: Link) -> str:
        paths = self.names.resolve(link, source)
        if not paths:
            return literal(link.words)
        is_slug = not link.alias and SLUG.fullmatch(link.name)
        return self.link(paths[0]) if is_slug else self.names.link(paths[0], link.alias)

    def quote(self, typed: str, path: str, topic: str = "about", room: int = 0) -> str:
        """An excerpt, but none of a placeholder, or of a prompt that a template has left."""
        text = excerpt(typed, partial(self._link, path), room)
        said, means = plain(text), self.words.means
        words = words_in(said)
        is_none = 0 < len(words) <= 5 and len(words[0]) > 2 and means(words[0], "none")
        if not words or is_none or means(said, "none", "yes") or re.fullmatch(_PROMPT, said):
            return ""
        if len(words) < 3 or topic not in ("about", "wants", "fears", "secret"):
            return text  # these may well be shared
        beside = sorted(self.source.folders.get(folder_of(path), set()) | {path})
        at = beside.index(path)
        around = beside[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        copies = sum(typed in self.page(other).note.text for other in around if other != path)
        is_prompt = copies > 1 or any(typed in self.page(p).note.text for p in self._templates)
        return "" if is_prompt else text

    @cached_property
    def _templates(self) -> list[str]:
        folders = self.source.folders.items()
        inside = (p for folder, paths in folders if "template" in folder.lower() for p in paths)
        return sorted(inside)[:_MAX_TEMPLATES]

    def _holders(self, key: str) -> list[str]:
        """The places that its note says it is in, or else the nearest that it is filed under."""
        path, found = split_key(key)[0], []
        for typed in (typed for topic, typed in self.page(key).facts if topic == "where"):
            named = self.keys_in(typed, path) or self.find(typed, parts=False)[:1]
            found += [each for each in named if self.may_be_place(each)]
        for folder in () if found else reversed(path.split("/")[:-1]):
            paths = self.names.resolve(Link(re.sub(r"^\d[\W\d_]*", "", folder)), path)[:1]
            found += [each for each in paths if each != key and self.sort(each) == "place"]
        return [each for each in dict.fromkeys(found) if each != key]

    def may_be_place(self, key: str) -> bool:
        is_ours = key in self.catalog.kinds
        return self.sort(key) == "place" or (self.sort(key) == "other" and not is_ours)

    def resolve(self, typed: str, source: str, *, is_side: bool = False) -> str:
        """A link's key. One with an outdated folder, or to an alias, is still plain enough."""
        link = read_link(typed)
        paths = self.names.resolve(link, source) or self.names.resolve(Link(link.name), source)
        if not paths:
            called = self._index.called(link.name) if link.name else []
            return called[0] if len(called) == 1 else ""
        path = min(paths, key=lambda path: not self.is_in_world(path))
        heading = re.match(r"!?\[\[[^#|]*#([^#|^\\\]]+)", typed.strip())
        is_its_own = heading and (is_side or self._listing(name_of(path)) in _SUBJECTS)
        return f"{path}#{heading[1].strip()}" if heading and is_its_own else path

    def find(self, name: str, *, parts: bool = True) -> list[str]:
        """Whom a typed name may mean: by a link, a whole name, or else part of one."""
        if key := self.resolve(name, self._world):
            return [key]
        name = read_link(name).name
        keys = self._index.called(name) or (self._index.holding(name) if parts else [])
        return keys[:_MAX_NAMESAKES]

    def keys_in(self, text: str, source: str) -> list[str]:
        """The keys of all that a text links or names, in its order, as often as it does."""
        text, keys, done = re.sub("`[^`\n]*`|~~[^~]*~~", "", blank_comments(text)), [], 0
        for found in (*LINK.finditer(text), None):
            prose = text[done : found.start() if found else None]
            if prose.strip():
                keys += [key for each in self._index.mentions(prose) for key in self._meant(each)]
            if found and not found["embed"] and "://" not in link_from(found).target:
                keys.append(self.resolve(found[0], source))
            done = found.end() if found else 0
        return [key for key in keys if key and key != source]

    def _meant(self, mention: Mention) -> list[str]:
        """Only a person, a faction or a place, and only when it is clear which."""
        sorts = _SUBJECTS if mention.whole else ("person",)
        keys = mention.keys if len(mention.keys) <= _MAX_NAMESAKES else []
        fits = [key for key in keys if self.sort(key) in sorts]
        is_a_players = any(self.page(key).is_a_players for key in keys)
        if len(fits) != 1 or is_a_players:
            return []
        # A word that its own note writes in lower case is a common one, and no name.
        common = rf"\w {re.escape(mention.words.lower())}\b"
        return (
            []
            if " " not in mention.words and re.search(common, self.page(fits[0]).note.body)
            else fits
        )

    def is_in_world(self, path: str) -> bool:
        """A wiki may lie outside every world's folder, but not in another's."""
        return self.catalog.world_of(path) in (None, self._world)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._known_names(), self.words)

    @cached_property
    def paths(self) -> list[str]:
        """All that are worth opening. Of a rulebook, that is only its people and places."""
        folders, sizes = self.source.folders, Counter[str]()
        for folder, inside in folders.items():
            sizes[folder.partition("/")[0]] += len(inside)
        return [
            path
            for folder, inside in folders.items()
            if sizes[folder.partition("/")[0]] <= RULEBOOK
            or self._filed_as(f"{folder}.md") in _SUBJECTS
            if self.is_in_world(folder) and "template" not in folder.lower()
            for path in self.source.excluded.others(folder, list(inside))
        ]

    def _known_names(self) -> Iterator[tuple[str, str]]:
        paths = (
            p for p in self.paths if p not in self.catalog.kinds or self._filed_as(p) in _SUBJECTS
        )
        for path, aliases in self.source.aliases(paths).items():
            name = name_of(path)
            yield from ((path, each) for each in (name, *aliases))
            if self._is_index(path) and self._listing(name) in _SUBJECTS:
                headings = re.findall(r"(?m)^##+ +([^#|^\[\]\r\n]+)$", self.page(path).note.body)
                yield from ((f"{path}#{each.strip()}", each) for each in headings)
            elif SLUG.fullmatch(name) and self._filed_as(path) in _SUBJECTS:
                yield path, self.page(path).title


def split_key(key: str) -> tuple[str, str]:
    path, ending, heading = key.partition(".md#")
    return (f"{path}.md", heading) if ending else (key, "")
