"""Which of a vault's worlds a command is for."""

from typing import NamedTuple

from vaultfate.ground.markdown.links import Link
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Refusal, Unreadable, quoted
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.lookup import loosely


class Place(NamedTuple):
    folder: str = ""  # where in the vault the GM stands
    world: str = ""  # the name that they gave, if any


def world_name(catalog: Catalog, path: str) -> str:
    """Its note's title, else its folder's name."""
    try:
        title = catalog.draft.note(path).value("title")
    except Unreadable:
        title = ""
    return title or folder_of(path)[:-1].rpartition("/")[2] or catalog.draft.source.name


def worlds_meant(catalog: Catalog, place: Place) -> list[str]:
    """The one that was named, else all."""
    if not catalog.worlds:
        raise Refusal(
            f"{catalog.draft.source.location} has no world yet. Start one with `vaultfate init`.",
            _near_misses(catalog),
        )
    if not place.world:
        return catalog.worlds
    wanted = loosely(place.world).strip("/")
    names = {
        path: {loosely(name) for name in (world_name(catalog, path), folder_of(path)[:-1], path)}
        for path in catalog.worlds
    }
    fits = [path for path in names if wanted in names[path]]
    fits = fits or [path for path in names if any(wanted in name for name in names[path])]
    if len(fits) != 1:
        how_many = "several worlds" if fits else "no world"
        listed = _listed(catalog, fits or catalog.worlds)
        raise Refusal(f"--world {quoted(place.world)} fits {how_many}. Choose from: {listed}.")
    return fits


def choose_world(catalog: Catalog, place: Place) -> str:
    """The one that was named, else the only one, else the one that the GM stands in."""
    worlds = worlds_meant(catalog, place)
    chosen = worlds[0] if len(worlds) == 1 else catalog.world_of(place.folder)
    if chosen is None:
        listed = _listed(catalog, worlds)
        raise Refusal(f"This vault has several worlds. Choose one with --world: {listed}.")
    return chosen


def _near_misses(catalog: Catalog) -> list[Problem]:
    """What keeps each note called Fate from being a world note."""
    unmarked = 'this has no "fate: world" property. If it is your world note, add that.'
    problems: list[Problem] = []
    for path in catalog.draft.source.names.resolve(Link("Fate"), ""):
        known = [problem for problem in catalog.problems if problem.path == path]
        if not known and path in catalog.draft.source.excluded:
            known = [
                Problem(path, 1, "this is among Obsidian's templates or excluded files.", False)
            ]
        problems += known or [Problem(path, 1, unmarked, blocking=False)]
    return problems


def _listed(catalog: Catalog, worlds: list[str]) -> str:
    return ", ".join(f"{world_name(catalog, path)} ({path})" for path in worlds)
