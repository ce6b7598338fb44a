"""One world's notes, as each mechanic's reader sees them."""

from typing import Any

from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.fields import Fields


class WorldNotes:
    def __init__(self, catalog: Catalog, world: str) -> None:
        self.catalog = catalog
        self.paths = catalog.notes_of(world)
        self.opened: dict[str, Fields] = {}
        self.shared: dict[type, Any] = {}  # by type, what is read once for several kinds
        self._linked: dict[object, str | None] = {}  # a board's jobs all hold the same link

    @property
    def problems(self) -> list[Problem]:
        """Those found so far."""
        return [problem for fields in self.opened.values() for problem in fields.problems]

    def fields(self, path: str) -> Fields:
        if path not in self.opened:
            self.opened[path] = Fields(self.catalog.draft.note(path))
        return self.opened[path]

    def of_kind(self, *kinds: str) -> list[Fields]:
        paths = (path for kind in kinds for path in self.paths[kind])
        return [self.opened.get(path) or self.fields(path) for path in paths]

    def linked(self, typed: str, source: str, *kinds: str) -> str | None:
        key = typed, folder_of(source), kinds
        if key not in self._linked:
            self._linked[key] = self.catalog.resolve(read_link(typed), source, *kinds)
        return self._linked[key]
