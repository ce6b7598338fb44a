"""The GM's notes of people, factions and places, as they are written. Each is read once, if ever.

A subject's key is its note's path, with "#" and a heading where one note holds several.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property

from vaultfate.core.quoting import quote
from vaultfate.ground.markdown.escaping import literal, unescaped
from vaultfate.ground.markdown.links import LINK, Link, as_words, link_from, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.ground.paths import fold_name, folder_of, name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.ground.vocabulary import words_in
from vaultfate.play.story.wiki.entries import HTML, TAG
from vaultfate.play.story.wiki.names import NameIndex
from vaultfate.play.story.wiki.pages import SLUG, SORTS, Page, Sort
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.vocabulary import vocabulary_of

MAX_READ = 100_000  # characters of each note's text
RULEBOOK = 2000  # notes in one top folder
SUBJECTS = ("person", "faction", "place")
NOT_WORDS = "`[^`\n]*`|~~[^~]*~~"
_MAX_NAMESAKES = 12
_NEIGHBOURS = 3  # on each side
_MAX_TEMPLATES = 60
_IN_MID_SENTENCE = r"(?<=\w )\w+"
_NUMBERING = re.compile(r"^\d[\W\d_]*")
_PLUGIN_CODE = r"`\s*(?:\$?=|dice)|\b(?:INPUT|VIEW|BUTTON)\[|<%|\{\{"
_DECORATION = rf"{HTML.pattern}|{TAG.pattern}|~~.*?~~|\[(?:\^.*?|.)\]|(?<!\\)(?:[*`]|==|\b_+|_+\b)"
_PROMPT = r"(?is)\[.*\]|<.*>|\(.*\)|(?:describe|insert|lorem ipsum) .*"


class Library:
    def __init__(self, catalog: Catalog, world: str, read: Callable[[str], Note] | None) -> None:
        self.catalog, self._world, self._read = catalog, world, read or catalog.draft.note
        self.source = catalog.draft.source
        self.names, self.words = self.source.names, vocabulary_of(self.source)
        self.page, self.sort = cache(self._page), cache(self._sort)
        self.holders, self._listing = cache(self._holders), cache(self._listed)
        self._common = cache(lambda key: {*re.findall(_IN_MID_SENTENCE, self.page(key).note.body)})

    def _note(self, path: str) -> Note:
        with suppress(Unreadable):
            return self._read(path) if path else Note("", "")
        return Note(path, "")

    def _page(self, key: str) -> Page:
        """As much as can be read of it."""
        path, heading = split_key(key)
        note = self._note(path)
        if heading:
            under = rf"(?ims)^(#+) +\W*{re.escape(heading)}\W*?$(.*?)(?=^(?!\1#)#+ |\Z)"
            note = Note(path, "".join(text for _, text in re.findall(under, note.body)[:1]))
        elif len(note.text) > note.body_start + MAX_READ:
            note = Note(path, note.text[: note.body_start + MAX_READ])
        with suppress(Unreadable):
            return Page(note, self.words)
        return Page(Note(path, f"\n{note.body}"), self.words)

    def _sort(self, key: str) -> Sort:
        """By its type or tags, then by what it tells of, then by its folders."""
        (path, heading), page = split_key(key), self.page(key)
        if heading or self._is_index(path):
            return (self._listing(name_of(path)) or "faction") if heading else "other"
        if page.kind:
            return SORTS[page.kind]
        if (filed := self._filed_as(path)) == "other" or path in self.catalog.kinds:
            return filed or "other"
        return page.apparent_sort(filed) or ("place" if self._has_people(path) else "other")

    def _has_people(self, path: str) -> bool:
        """As a town's own note has, with a folder of them beside it. So has a campaign's."""
        folder = folder_of(path)
        is_its_own = fold_name(f"/{folder}").endswith(fold_name(f"/{name_of(path)}/"))
        inside = (each[len(folder) : -1] for each in self.source.folders if each.startswith(folder))
        is_a_campaign = re.search("(?i)[ck]ampa[ignñ]", "/".join(path.split("/")[-3:]))
        return is_its_own and not is_a_campaign and "person" in map(self._listing, inside)

    def _filed_as(self, path: str) -> Sort | None:
        folders, is_with_another = path.split("/")[:-1], False
        for depth in range(len(folders), 0, -1):
            sort = self._listing(name := _NUMBERING.sub("", folders[depth - 1]))
            if sort == "faction" and is_with_another and folders[-1] != name_of(path):
                # Filed with one faction's own note: a member, unless named like a branch or a hall.
                return SORTS[self.words.mentions(name_of(path), "faction", "place") or "person"]
            if sort:
                return sort
            own = "/".join([*folders[:depth], f"{name}.md"])
            is_with_another |= own != path and self.names.has_path(own)
        return None

    def _listed(self, name: str) -> Sort | None:
        """What a folder holds: "Secret Factions" has factions, but "Salters Guild" its members."""
        words = [word for word in words_in(name) if word.isalpha()]
        plurals = filter(self._is_plural, (*words[-1:], *words[:1]))
        found = (self.words.means(each, *SORTS) for each in (name, *plurals))
        return next((SORTS[concept] for concept in found if concept), None)

    def _is_plural(self, word: str) -> bool:
        return any(self.words.means(w, *SORTS) for w in (word[:-1], word[:-2], f"{word[:-3]}y"))

    def _is_index(self, path: str) -> bool:
        """As "Taverns" and "Minor NPCs" are, and "Tavern" is not."""
        name = " ".join(words_in(name_of(path)))
        is_a_list = re.search(r"\b(?:list|names|people|npcs|characters)$", name)
        return bool(is_a_list or (self.words.means(name, *SORTS) and self._is_plural(name)))

    def link(self, key: str) -> str:
        path, heading = split_key(key)
        if heading:
            return f"[[{self.names.target(path)}#{heading}|{heading}]]"
        return self.names.link(path, self.page(path).title)

    def quote(self, typed: str, path: str, length: int = 170) -> str:
        """Markdown in which only links work. Nothing of a placeholder, or a template's prompt."""

        def relinked(found: re.Match[str]) -> str:
            link, key = link_from(found), self.resolve(found[0], path)
            if link.alias or not key:
                return (
                    self.names.link(split_key(key)[0], link.alias) if key else literal(link.words)
                )
            return self.link(key)

        text, done = "", 0
        for found in (*LINK.finditer(typed, 0, 2000), None):
            text += re.sub(_DECORATION, "", typed[done : found.start() if found else 2000])
            text += relinked(found) if found and not found["embed"] else ""
            done = found.end() if found else 0
        text = quote(text, path, self.names, length).lstrip(":-–— ").rstrip(".,;: ")
        said = unescaped(as_words(text))
        words, means = words_in(said), self.words.means
        is_none = 0 < len(words) <= 5 and len(words[0]) > 2 and means(words[0], "none")
        is_blank = not words or is_none or means(said, "none", "yes") or re.fullmatch(_PROMPT, said)
        if is_blank or re.search(_PLUGIN_CODE, typed):
            return ""
        return "" if len(words) > 2 and self._is_copied(typed, path) else text

    def _is_copied(self, typed: str, path: str) -> bool:
        """A prompt reads like an answer, but a template has it, or the notes around do."""
        beside = sorted(self.source.folders.get(folder_of(path), set()) | {path})
        at = beside.index(path)
        around = beside[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        return sum(typed in self._note(p).text for p in around) > 2 or typed in self._templates

    @cached_property
    def _templates(self) -> str:
        folders = self.source.folders.items()
        inside = (p for folder, paths in folders if "template" in folder.lower() for p in paths)
        return "\n".join(self._note(path).text for path in sorted(inside)[:_MAX_TEMPLATES])

    def _holders(self, key: str) -> list[str]:
        """The places that its note says it is in, or else those that it is filed under."""
        path, found = split_key(key)[0], []
        for typed in self.page(key).facts("where"):
            named = self.keys_in(typed, path) or filter(None, [self.resolve(typed, path)])
            found += [each for each in named if self.sort(each) in ("place", "other")]
        for folder in () if found else reversed(path.split("/")[:-1]):
            paths = self.names.resolve(Link(_NUMBERING.sub("", folder)), path)[:1]
            found += [each for each in paths if self.sort(each) == "place"]
        return [each for each in dict.fromkeys(found) if each != key]

    def resolve(self, typed: str, source: str, *, is_side: bool = False) -> str:
        """A link's key. One with an outdated folder, or to an alias, is still plain enough."""
        link = read_link(typed)
        paths = self.names.resolve(link, source) or self.names.resolve(Link(link.name), source)
        if not paths:
            called = self._index.called(link.name) if link.name else []
            return called[0] if len(called) == 1 else ""
        path = min(paths, key=lambda path: not self.is_in_world(path))
        heading = re.match(r"!?\[\[[^#|]*#([^#|^\\\]]+)", typed.strip())
        is_its_own = heading and (is_side or self._listing(name_of(path)) in SUBJECTS)
        return f"{path}#{heading[1].strip()}" if heading and is_its_own else path

    def find(self, name: str) -> list[str]:
        """Whom a typed name may mean: by a link, a whole name, or else part of one."""
        key, name = self.resolve(name, self._world), read_link(name).name
        return [key] if key else (self._index.called(name) or self._index.holding(name))[:50]

    def keys_in(self, text: str, source: str) -> list[str]:
        """The keys of all that a text links or names, in its order, as often as it does."""
        text, keys, done = re.sub(NOT_WORDS, "", blank_comments(text)), [], 0
        common = set(re.findall(_IN_MID_SENTENCE, text))
        for found in (*LINK.finditer(text), None):
            if prose := text[done : found.start() if found else None].strip():
                keys += [self._meant(*each, common) for each in self._index.mentions(prose)]
            if found and not found["embed"] and "://" not in link_from(found).target:
                keys.append(self.resolve(found[0], source))
            done = found.end() if found else 0
        return [key for key in keys if key and key != source]

    def _meant(self, keys: list[str], words: str, is_whole: bool, common: set[str]) -> str:
        """Only a person, a faction or a place, and only when it is clear which."""
        keys = keys if len(keys) <= _MAX_NAMESAKES else []
        fits = [key for key in keys if self.sort(key) in (SUBJECTS if is_whole else ("person",))]
        filed = (self.page(key).kind or folder_of(key)[:-1].rpartition("/")[2] for key in keys)
        if len(fits) != 1 or any(self.words.means(each, "player") for each in filed):
            return ""
        # A word that either note writes in lower case is a common one, and no name.
        is_common = words.lower() in common or words.lower() in self._common(fits[0])
        return "" if is_common else fits[0]

    def is_in_world(self, path: str) -> bool:
        """A wiki may lie outside every world's folder, but not in another's."""
        return self.catalog.world_of(path) in (None, self._world) and "template" not in path.lower()

    @cached_property
    def paths(self) -> list[str]:
        """All that are worth opening. Of a rulebook, that is only its people and places."""
        folders, sizes, paths = self.source.folders, Counter[str](), []
        for folder, inside in folders.items():
            sizes[folder.partition("/")[0]] += len(inside)
        for folder in filter(self.is_in_world, folders):
            is_small = sizes[folder.partition("/")[0]] <= RULEBOOK
            if is_small or self._filed_as(f"{folder}.md") in SUBJECTS:
                paths += self.source.excluded.others(folder, list(folders[folder]))
        return paths

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._known_names(), self.words)

    def _known_names(self) -> Iterator[tuple[str, str]]:
        ours = self.catalog.kinds
        paths = (
            path for path in self.paths if path not in ours or self._filed_as(path) in SUBJECTS
        )
        for path, aliases in self.source.aliases(paths).items():
            yield from ((path, each) for each in (name_of(path), *aliases))
            if self._is_index(path) and self._listing(name_of(path)) in ("faction", "place"):
                headings = re.findall(r"(?m)^##+ +([^#|^\[\]\r\n]+)", self._note(path).body)
                yield from ((f"{path}#{each.strip()}", each) for each in headings)
            elif SLUG.fullmatch(name_of(path)) and self._filed_as(path) in SUBJECTS:
                yield path, self.page(path).title


def split_key(key: str) -> tuple[str, str]:
    path, ending, heading = key.partition(".md#")
    return (f"{path}.md", heading) if ending else (key, "")
