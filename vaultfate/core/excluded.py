"""What Obsidian's template folders and excluded files keep out of play, so that the GM is told."""

from collections.abc import Iterator

from vaultfate.core.world import ENDED, World
from vaultfate.ground.paths import fold_name
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.catalog import Catalog, WorldNotes
from vaultfate.vault.detect import Sign
from vaultfate.vault.fields import keyword
from vaultfate.vault.sorter import kind_named

_AT_REST = {*ENDED, "paused"}
_FILLED_BY = {"twist": ("thread", "conflict", "clock"), "quest": ("jobs",)}
"""The kinds of note whose play makes new notes in each folder."""


def excluded_from_play(notes: WorldNotes, world: World) -> Iterator[Problem]:
    yield from _folders(notes, world)
    yield from _live_notes(notes, world)


def _folders(notes: WorldNotes, world: World) -> Iterator[Problem]:
    source, note = notes.catalog.draft.source, notes.fields(world.path).note
    for kind, folder in world.settings.folders.items():
        needed = any(notes.paths[maker] for maker in _FILLED_BY.get(kind, ()))
        if folder in source.excluded and (needed or source.folders.get(folder)):
            setting = notes.catalog.types[kind].setting
            message = (
                f"{folder} is excluded in Obsidian's settings, so none of it is played. "
                f"Change that, or set {setting} to another folder."
            )
            yield Problem(world.path, note.line_of(setting), message, blocking=needed)


def _live_notes(notes: WorldNotes, world: World) -> Iterator[Problem]:
    catalog, source = notes.catalog, notes.catalog.draft.source
    folders = {kind: fold_name(folder) for kind, folder in world.settings.folders.items()}
    homes = tuple(folder for folder in folders.values() if folder not in source.excluded)
    for path, sign in source.filtered.items():
        folded = fold_name(path)
        at_home = folded.startswith(homes)
        among_threads = at_home and folded.startswith(folders["thread"])
        if not (sign is Sign.MARKED or among_threads) or catalog.world_of(path) != world.path:
            continue
        excluder = source.excluded.filter_of(path)
        if excluder and _is_live(path, catalog, at_home, among_threads):
            message = (
                f"this is not played, as {excluder.typed} is among Obsidian's excluded files "
                f'({excluder.file}). Take that out, or set fate_state to "paused" or "closed".'
            )
            yield Problem(path, 1, message, blocking=False)


def _is_live(path: str, catalog: Catalog, at_home: bool, among_threads: bool) -> bool:
    try:
        note = catalog.draft.source.note(path)
        kind = kind_named(note.value("fate"))
    except Unreadable:
        return at_home
    if kind == "brief":  # nothing in one is played
        return False
    is_piece = kind in catalog.types or (among_threads and not kind and note.find("status"))
    # One that lies elsewhere and was never played may well be a template.
    is_meant = at_home or note.value("last_check") or note.value("game_date")
    return bool(is_piece and is_meant) and keyword(note.value("fate_state")) not in _AT_REST
