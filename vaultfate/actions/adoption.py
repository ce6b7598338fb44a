"""Adopting a note that the GM already has: which one, and what it must gain."""

import re
from collections.abc import Container, Mapping

from vaultfate.actions.run import Run, refuse_several
from vaultfate.game.world import name_of
from vaultfate.notes.links import LINK, Link, file_name, read_link
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Refusal, Unreadable
from vaultfate.notes.values import NewValue
from vaultfate.reading import conflicts, quests, rumours, threads
from vaultfate.reading.catalog import BLANK_ABOVE, has_our_status, sound
from vaultfate.reading.fields import keyword
from vaultfate.reading.lookup import loosely

_OUR_KEYS = {"thread": threads.KEYS, "quest": quests.KEYS, "conflict": conflicts.KEYS}


def note_meant(run: Run, name: str, kind: str) -> str | None:
    """The note to adopt, if one in this world has just that name or path."""
    fits = _notes_named(run, name, kind)
    refuse_several(fits)
    if not fits:
        return None
    path = fits[0]
    if ours := run.catalog.kinds.get(path):
        note = run.draft.note(path)
        if not note.value("fate") and not has_our_status(note):
            return path  # it lies among the threads, but its status is the GM's own
        raise Refusal(
            f"{path} already exists, as one of vaultfate's notes ({ours}). Choose another name."
        )
    if errors := run.reading.errors_in(path):
        raise Refusal(f"{path} already exists.", errors)
    if kind == "rule":
        raise Refusal(f"{path} already exists. Choose another name, or mark it fate: rule.")
    return path


def _notes_named(run: Run, name: str, kind: str) -> list[str]:
    index = run.draft.index
    typed = read_link(name).target if LINK.fullmatch(name) else name.removesuffix(".md")
    typed = typed.replace("\\", "/").strip()
    if in_place := index.names.in_folder(run.world.settings.folders[kind], file_name(typed)):
        return [in_place]
    # Editors curl the apostrophes that terminals leave straight.
    spellings = (typed, typed.replace("'", "’"), typed.replace("’", "'"))
    found = (index.names.resolve(Link(spelling), run.path) for spelling in spellings)
    named = next(filter(None, found), [])
    fits = [p for p in named if run.catalog.world_of(p) == run.path and p not in index.excluded]
    if named and not fits and ("/" in typed or LINK.fullmatch(name)):
        raise Refusal(
            f"{named[0]} is outside the world of {run.path}, or among Obsidian's templates or "
            "excluded files. Move it into that world's folder, then try again."
        )
    return fits


def near_misses(run: Run, path: str) -> list[str]:
    """What to say of a note that the GM may have meant to adopt, rather than make this one."""
    index, name = run.draft.index, loosely(name_of(path))
    others = sorted(
        other
        for paths in index.folders.values()
        for other in paths
        if _is_most_of(name, other) and other not in run.catalog.kinds
        if other not in index.excluded
    )
    if not others:
        return []
    outside = run.catalog.world_of(others[0]) != run.path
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
    keys = (*wanted, *_OUR_KEYS.get(kind, ("every", "last_check")), "title", *rumours.KEYS)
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
    return added


def _refuse_unread_properties(note: Note) -> None:
    if re.match(r"\ufeff?\s+---\s*\n[\w -]+:", sound(note).view):
        raise Unreadable(note.path, 1, BLANK_ABOVE)
