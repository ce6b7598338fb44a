"""Telling whether a note is of a person, a faction or a place."""

import re
from collections.abc import Callable, Container, Iterator
from typing import Literal, TypeAlias

from vaultfate.ground.markdown.note import Note
from vaultfate.vault.fields import keyword
from vaultfate.vault.lookup import loosely

Sort: TypeAlias = Literal["person", "faction", "place", "other"]

# The first that fits wins, so a note tagged both "npc" and "guild" is a person's. The party's own
# characters are "other": what they want is not for the GM to say.
_WORDS: tuple[tuple[Sort, str], ...] = (
    ("other", "pc player party"),
    (
        "person",
        "npc person people character villain cast personae deity god patron individual "
        "nsc personen charaktere pnj personnage personaje personagem personagens",
    ),
    (
        "faction",
        "faction organization organisation org group guild cult order gang clan family "
        "government religion company fraktion fraktionen organisationen faccion facciones faccao",
    ),
    (
        "place",
        "place location settlement city town village region subregion district poi interest "
        "landmark building shop tavern inn dungeon site realm kingdom nation country continent "
        "castle tower manor temple grove "
        "geography atlas gazetteer ort orte lieu lieux lugar lugares locais",
    ),
    (
        "other",
        "spell item artifact artefact loot event session lore history monster bestiary race "
        "rule quest thread plot conflict clock twist board calendar handout template",
    ),
)
_RANKED = [(sort, frozenset(words.split())) for sort, words in _WORDS]
_TYPE_KEYS = ("type", "note_type", "notetype", "category", "kind", "fileclass", "typ", "tipo")
_COLLECTIVE = {"people", "personae", "geography", "atlas", "interest", "lore", "history"}
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_NUMBERING = re.compile(r"^\d[\W\d_]*")
_DEAD = {"dead", "deceased", "killed", "slain", "destroyed", "disbanded", "defunct"}


def sort_of(
    note: Note, topics: Container[str], exists: Callable[[str], bool] = lambda _: False
) -> Sort | None:
    """By its type, its tags, its nearest folder, or what it tells of. None if nothing says."""
    for words in _clues(note, exists):
        if sort := _sort(words):
            return sort
    if any(topic in topics for topic in ("wants", "fears")):
        return "faction" if "leader" in topics else "person"
    return None


def is_dead(note: Note) -> bool:
    states = (note.value(key) for key in note.properties if key.endswith(("status", "condition")))
    return any(keyword(state) in _DEAD for state in states)


def _sort(words: list[str]) -> Sort | None:
    forms = {form for word in words for form in (word, *_singulars(word))}
    return next((sort for sort, known in _RANKED if forms & known), None)


def _clues(note: Note, exists: Callable[[str], bool]) -> Iterator[list[str]]:
    yield [word for key in _TYPE_KEYS for item in note.items(key) for word in _words(item)[-1:]]
    listed = (tag for key in ("tags", "tag") for tag in re.split(r"[\s,]+", note.value(key)))
    tags = [
        [_words(part) for part in tag.split("/")] for tag in (*listed, *_TAG.findall(note.body))
    ]
    yield [tag[-1][0] for tag in tags if len(tag[-1]) == 1]
    # "npc/merchant" says what the note is, but "location/saltmere" may just say where.
    heads = [word for tag in tags if len(tag) > 1 for word in tag[0]]
    yield [word for word in heads if word in ("npc", "character", "person")]
    folders, owner = note.path.split("/")[:-1], ""
    for depth, folder in reversed(list(enumerate(folders, 1))):
        # "Secret Factions" holds factions, but "Salters Guild" may hold its members.
        words = [word for word in _words(folder) if word.isalpha()]
        clue = [w for w in words[-1:] if len(words) == 1 or w.endswith("s") or w in _COLLECTIVE]
        if owner not in ("", note.path) and _sort(clue) == "faction":
            # Filed with one faction's own note: a member, unless named like a branch or a hall.
            yield _words(note.name) if _sort(_words(note.name)) in ("faction", "place") else []
            yield ["person"]
        yield clue
        own = "/".join([*folders[:depth], f"{_NUMBERING.sub('', folder)}.md"])
        owner = owner or own * exists(own)
    yield heads


def _words(text: str) -> list[str]:
    return keyword(loosely(text)).split()


def _singulars(word: str) -> tuple[str, str]:
    return word.removesuffix("s"), re.sub("ies$", "y", word)
