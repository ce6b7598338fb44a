"""Adopting a note that the GM already has: which one, and what it must gain."""

import re
from collections.abc import Callable, Container, Mapping
from typing import TypeAlias

from vaultfate.core.registry import KINDS
from vaultfate.core.steps.arguments import refuse_several
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.links import LINK, Link, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Problem, Refusal, Unreadable
from vaultfate.play.importers.finished import sign_of_being_finished
from vaultfate.play.pieces.rumours import read as rumours
from vaultfate.play.pieces.threads import read as threads
from vaultfate.vault.fields import keyword
from vaultfate.vault.lookup import loosely
from vaultfate.vault.sorter import BLANK_ABOVE, has_our_status, require_intact

Confirm: TypeAlias = Callable[[str], None]
"""Puts a question to the GM, and returns only if the answer is yes."""

_OUR_KEYS = {note.name: kind.keys for kind in KINDS for note in kind.notes if kind.keys}


def note_meant(tx: Transaction, name: str, kind: str) -> str | None:
    """The note to adopt, if one in this world has just that name or path."""
    fits = _notes_named(tx, name, kind)
    refuse_several(fits)
    if not fits:
        return None
    path = fits[0]
    if ours := tx.catalog.kinds.get(path):
        if not is_ours(tx, path):
            return path
        raise Refusal(
            f"{path} already exists, as one of vaultfate's notes ({ours}). Choose another name."
        )
    if errors := tx.reading.errors_in(path):
        raise Refusal(f"{path} already exists.", errors)
    if kind == "rule":
        raise Refusal(f"{path} already exists. Choose another name, or mark it fate: rule.")
    return path


def is_ours(tx: Transaction, path: str) -> bool:
    """Not if it only lies among the threads, with a status that is the GM's own."""
    if path not in tx.catalog.kinds:
        return False
    note = tx.draft.note(path)
    return bool(note.value("fate")) or has_our_status(note)


def announce(tx: Transaction, note: Note, kind: str, confirm: Confirm | None) -> None:
    """The GM may have meant a new note, and not known of this one."""
    kind, question = kind.replace("jobs", "job board"), f"You already have {note.path}."
    if finished := sign_of_being_finished(note):
        line, sign = finished
        question += f" It looks finished, as {sign}."
        message = f"this looks finished, as {sign}, but is in play now. If it is over, undo this."
        tx.warn(Problem(note.path, line, message, blocking=False))
    if confirm:
        confirm(f"{question} Adopt it as the {kind}?")
    tx.say(
        f"Adopted {note.path}, a note that you already had, as the {kind}. It has gained our "
        "properties and a log. For a new note instead, undo this and give another name."
    )


def _notes_named(tx: Transaction, name: str, kind: str) -> list[str]:
    source = tx.source
    typed = read_link(name).target if LINK.fullmatch(name) else name.removesuffix(".md")
    typed = typed.replace("\\", "/").strip()
    if in_place := source.names.in_folder(tx.world.settings.folders[kind], file_name(typed)):
        return [in_place]
    # Editors curl the apostrophes that terminals leave straight.
    spellings = (typed, typed.replace("'", "’"), typed.replace("’", "'"))
    found = (source.names.resolve(Link(spelling), tx.path) for spelling in spellings)
    named = next(filter(None, found), [])
    fits = [p for p in named if tx.catalog.world_of(p) == tx.path and p not in source.excluded]
    if named and not fits and ("/" in typed or LINK.fullmatch(name)):
        raise Refusal(
            f"{named[0]} is outside the world of {tx.path}, or among Obsidian's templates or "
            "excluded files. Move it into that world's folder, then try again."
        )
    return fits


def near_misses(tx: Transaction, path: str) -> list[str]:
    """What to say of a note that the GM may have meant to adopt, rather than make this one."""
    source, name = tx.source, loosely(name_of(path))
    others = sorted(
        other
        for paths in source.folders.values()
        for other in paths
        if _is_most_of(name, other) and other not in tx.catalog.kinds
        if other not in source.excluded
    )
    if not others:
        return []
    outside = tx.catalog.world_of(others[0]) != tx.path
    then = "move that into this world's folder" if outside else "give its whole name"
    return [f"If you meant to adopt {others[0]}, undo this and {then}."]


def _is_most_of(name: str, path: str) -> bool:
    other = name_of(path)
    return len(name) <= len(other) + 3 <= 2 * len(name) + 3 and name in loosely(other)


def properties_to_add(
    note: Note, wanted: Mapping[str, NewValue], given: Container[str]
) -> dict[str, NewValue]:
    """Each has the prefix if the GM already uses its name. `given` are those that they typed."""
    _refuse_unread_properties(note)
    kind = str(wanted["fate"])
    keys = (*wanted, *_OUR_KEYS.get(kind, ("every", "last_check")), *rumours.KEYS)
    # A near miss already has our properties, and means by them what we do.
    shared = (*threads.KEYS, *rumours.KEYS) if kind == "thread" and has_our_status(note) else ()
    added: dict[str, NewValue] = {}
    for key in dict.fromkeys(keys):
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


def _refuse_unread_properties(note: Note) -> None:
    if re.match(r"\ufeff?\s+---\s*\n[\w -]+:", require_intact(note).view):
        raise Unreadable(note.path, 1, BLANK_ABOVE)
