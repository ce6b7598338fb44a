"""Reading "[[Crake]] dies" and "When the party reaches [[Saltmere]]"."""

import re
from typing import TYPE_CHECKING

from vaultfate.core.effects import Effect
from vaultfate.core.world import World
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.play.pieces.people.rules import Befall, Travel
from vaultfate.vault.catalog import Catalog, WorldNotes
from vaultfate.vault.fields import BadValue

if TYPE_CHECKING:
    from vaultfate.core.scope import Phrase, Scope
    from vaultfate.play.story.wiki.wiki import Wiki

_MOVES = r"(?P<moved>(?:moves?|goes|travels) to) (?P<place>.+)"
_FATES = r"(?P<died>die[sd]|is dead)|(?P<returned>returns?)|(?P<exposed>(?:is )?exposed)"
_BEFALLS = rf"(?i:{_FATES}|{_MOVES})\.?"
_PERSON = r"(\[.+?[\])]+|[^\W\da-z][^\d,:\[]{0,60}?):? "  # a link, or a name with a capital


class NoSuchNote(BadValue):
    def __init__(self, name: str, hint: str) -> None:
        super().__init__(f"names {quoted(name)}, and no note is called that.{hint}")
        self.may_be_a_slip = bool(hint)


class Lookup:
    """The wiki is loaded only once a name is not a file's, or an effect comes about."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._wiki = catalog, list["Wiki"]()
        self.watched: set[str] = set()  # whose deaths a trigger waits for

    def __call__(self, world: World) -> "Wiki":
        from vaultfate.play.story.wiki.wiki import Wiki

        self._wiki = self._wiki or [Wiki(self._catalog, world)]
        self._wiki[0].world = world
        return self._wiki[0]

    def find(self, typed: str, source: str, world: World, wanted: str) -> str:
        """The key of a person, or of a place."""
        link = read_link(typed)
        keys = self._catalog.draft.source.names.resolve(link, source)
        if len(keys) != 1 or "#" in typed:
            wiki = self(world)
            keys = [key] if (key := wiki.resolve(typed, source)) else wiki.find(typed)
            is_whole = bool(key) or any(wiki.subject(k).name == link.name for k in keys)
            keys = [k for k in keys if wiki.sort(k) in (wanted, "other") or is_whole]
            keys = [k for k in keys if wiki.sort(k) == wanted] or keys
        if len(keys) > 1:
            listed = ", ".join(self(world).subject(key).name for key in keys)
            raise BadValue(f"names {quoted(link.name)}, which may be any of: {listed}. Say which.")
        if not keys:
            names = (path.rpartition("/")[2][:-3] for path in self(world).paths)
            raise NoSuchNote(link.name, did_you_mean(link.name, names))
        return keys[0]


def lookup_in(notes: WorldNotes) -> Lookup:
    lookup: Lookup = notes.shared.setdefault(Lookup, Lookup(notes.catalog))
    return lookup


def _bare(typed: str) -> str:
    return re.sub(r"(?<![^\s\]])[*_=]+|[*_=]+(?![^\s.:])", "", " ".join(typed.split()))


def read_effect(phrase: "Phrase", scope: "Scope") -> Effect | None:
    lookup, typed = lookup_in(scope.notes), _bare(phrase.typed).rstrip(".")
    if travels := re.fullmatch(rf"(?i)(?:the )?party:? {_MOVES}", typed):
        return Travel(lookup, lookup.find(travels["place"], scope.source, scope.world, "place"))
    if not (verb := re.fullmatch(_PERSON + _BEFALLS, typed)):
        return None
    who = lookup.find(verb[1], scope.source, scope.world, "person")
    if who in scope.notes.catalog.kinds and lookup(scope.world).sort(who) == "other":
        raise BadValue(f'has {quoted(typed)}, which is for a person. To end this, say "close".')
    place = verb["place"] and lookup.find(verb["place"], scope.source, scope.world, "place")
    what = next(name for name, words in verb.groupdict().items() if words)
    return Befall(lookup, what, who, place or "")


def read_when(typed: str, scope: "Scope") -> tuple[str, str] | None:
    lookup, typed = lookup_in(scope.notes), _bare(typed)
    if place := re.fullmatch(r"(?i)(?:the )?party (?:reaches|arrives (?:at|in)) (.+)", typed):
        return lookup.find(place[1], scope.source, scope.world, "place"), "is reached"
    if person := re.fullmatch(f"{_PERSON}(?i:dies)", typed):
        lookup.watched.add(who := lookup.find(person[1], scope.source, scope.world, "person"))
        return who, "dies"
    return None


def check(notes: WorldNotes, world: World) -> None:
    """A death that the GM has marked in a person's own note fires its triggers too."""
    if not (lookup := lookup_in(notes)).watched:
        return
    from vaultfate.ground.vocabulary import words_in
    from vaultfate.play.pieces.triggers.rules import Triggers
    from vaultfate.vault.vocabulary import vocabulary_of

    source = notes.catalog.draft.source
    signs = [vocabulary_of(source).words(concept) for concept in ("dead", "died", "alive")]

    def is_dead(key: str) -> bool:
        words = words_in(getattr(source.load(key), "text", "dead"))
        return any(not each.isdisjoint(words) for each in signs) and lookup(world).subject(key).dead

    dead = {(key, "dies") for key in lookup.watched if is_dead(key)}
    for waiting in world.live(Triggers) if dead else ():
        now = {"subject": "", "day": world.played}
        lines = (
            t._replace(**now) if (t.subject, t.happening) in dead else t for t in waiting.lines
        )
        world.put(waiting._replace(lines=tuple(lines)))


def as_effects(name: str, effects: str) -> str:
    """What "act Crake dies" means, as effects of the world's. Empty if it is for a piece."""
    parts = [part.strip() for part in effects.split(";")]
    if not re.fullmatch(_BEFALLS, _bare(parts[0])):
        return ""
    is_party = re.fullmatch("(?i)(the )?party", name.strip())
    who = "party" if is_party else name if "[[" in name else f"[[{name}]]"
    return "; ".join(f"{who} {p}" if re.fullmatch(_BEFALLS, _bare(p)) else p for p in parts)
