"""Putting a note in play, whether it is new or the GM's own: which one, and what it must gain."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from vaultfate.core import registry
from vaultfate.core.steps.arguments import refuse_several
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.descriptions import marked
from vaultfate.ground.markdown.escaping import inert, one_line
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.links import LINK, Link, read_link
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Refusal, Unreadable, quoted
from vaultfate.play.pieces.rumours.note import KEYS as RUMOUR_KEYS
from vaultfate.vault.fields import keyword
from vaultfate.vault.publishing import why_public
from vaultfate.vault.sorter import BLANK_ABOVE, has_our_status, require_intact


class New(NamedTuple):
    kind: str
    name: str
    values: Mapping[str, NewValue] = {}  # those that the GM gave
    description: str = ""
    body: str = ""  # in place of its kind's


def usable_name(title: str) -> str:
    name = file_name(title.removesuffix(".md"))
    if not name:
        message = f"{quoted(title)} leaves nothing that a file may be called. Add a word."
        raise Refusal(message, field="name")
    return name


def starting_text(tx: Transaction, path: str, asked: New) -> str:
    starter, title = registry.starters(tx.world)[asked.kind], one_line(asked.name)
    title = title.removesuffix(".md")
    named: dict[str, NewValue] = {} if title == name_of(path) else {"title": title}
    if named and "plays" not in asked.values:  # or the alias would compete with that note
        named["aliases"] = (title,)
    properties = {"fate": asked.kind, **named, **starter.defaults, **asked.values, **SECRET}
    described = inert(asked.description.replace("\r\n", "\n").strip())
    if described and asked.kind == "thread":  # so that a twist knows it among the GM's later notes
        described = marked(described)
    return new_note(properties, "\n\n".join(filter(None, (described, asked.body or starter.body))))


def note_meant(tx: Transaction, name: str, kind: str) -> str | None:
    """The note in this world that has just that name, or any that has that path."""
    source, world_of = tx.source, tx.catalog.world_of
    if source.names.has_path(name):
        return name
    typed = read_link(name).target if LINK.fullmatch(name) else name.removesuffix(".md")
    typed = typed.replace("\\", "/").strip()
    if in_place := source.names.in_folder(tx.world.settings.folders[kind], file_name(typed)):
        return in_place
    # Editors curl the apostrophes that terminals leave straight.
    spellings = (typed, typed.replace("'", "’"), typed.replace("’", "'"))
    named = next(filter(None, (source.names.resolve(Link(s), tx.path) for s in spellings)), [])
    fits = [path for path in named if world_of(path) == tx.path and path not in source.excluded]
    if not fits and ("/" in typed or LINK.fullmatch(name)):
        fits = named[:1]
    refuse_several(fits)
    return next(iter(fits), None)


def is_ours(tx: Transaction, path: str) -> bool:
    """Not if it only lies among the threads, with a status that is the GM's own."""
    if path not in tx.catalog.kinds:
        return bool(piece_for(tx, path))
    note = tx.draft.note(path)
    return bool(note.value("fate")) or has_our_status(note)


def piece_for(tx: Transaction, path: str) -> str | None:
    """The piece that is played in a note's stead, so that no log is written in that."""
    notes = (tx.draft.note(p) for kind in tx.catalog.played for p in tx.reading.paths[kind])
    links = ((note.path, read_link(note.value("plays"))) for note in notes if note.value("plays"))
    return next((p for p, link in links if path in tx.source.names.resolve(link, p)[:1]), None)


def plan_adoption(tx: Transaction, plan: Plan, path: str, asked: New) -> str:
    """Gives the piece's path. A public note is left as it is, and a new piece links to it."""
    note = tx.draft.note(path)
    if re.match(r"\ufeff?\s+---\s*\n[\w -]+:", require_intact(note).view):
        raise Unreadable(path, 1, BLANK_ABOVE)
    if path not in tx.catalog.kinds and why_public(tx.source, note):
        return plan_linked_piece(tx, plan, note, asked)
    defaults = registry.starters(tx.world)[asked.kind].defaults
    wanted = {"fate": asked.kind, **defaults, **asked.values}
    if asked.description:
        wanted["description"] = asked.description
    plan[path].values = {**_properties_to_add(note, wanted, asked.values)}
    return path


def plan_linked_piece(tx: Transaction, plan: Plan, note: Note, asked: New) -> str:
    names, folder = tx.source.names, tx.world.settings.folders[asked.kind]
    name = names.free_name(usable_name(f"{note.name} in play"), [*map(name_of, plan)])
    asked = asked._replace(
        name=note.value("title") or note.name,
        values={**asked.values, "plays": names.link(note.path)},
        description=asked.description or description(note),
    )
    path = f"{folder}{name}.md"
    plan[path].created = starting_text(tx, path, asked)
    return path


def our_keys(kind: str) -> list[str]:
    """The properties that this type of note is played by."""
    own = (mechanic := registry.kind_of(kind)) and mechanic.keys
    return [*(own or ("every", "last_check")), *RUMOUR_KEYS]


def _properties_to_add(
    note: Note, wanted: Mapping[str, NewValue], given: Container[str]
) -> dict[str, NewValue]:
    """Each has the prefix if the GM already uses its name. `given` are those that they typed."""
    kind = str(wanted["fate"])
    # A near miss already has our properties, and means by them what we do.
    shared = our_keys(kind) if kind == "thread" and has_our_status(note) else ()
    added: dict[str, NewValue] = {}
    for key in dict.fromkeys((*wanted, *our_keys(kind))):
        found = note.find(key)
        opted_out = key == "fate" and keyword(note.value(key)) in ("", "false")
        if found and key in shared and key not in given:
            continue
        if found and not opted_out:
            added[f"fate_{key}"] = wanted.get(key, "")
        elif key in wanted:
            added[key] = wanted[key]
    if kind == "thread" and note.find("title"):  # a twist may change ours
        added["fate_title"] = note.value("title") or note.name
    return added
