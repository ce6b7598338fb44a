"""One world's notes, as each mechanic's reader sees them."""

from typing import Any

from vaultfate.notes.links import read_link
from vaultfate.reading.catalog import Catalog
from vaultfate.reading.fields import Fields


class WorldNotes:
    def __init__(self, catalog: Catalog, world: str) -> None:
        self.catalog = catalog
        self.paths = catalog.notes_of(world)
        self.opened: dict[str, Fields] = {}  # these hold the problems found so far
        self.readers: dict[type, Any] = {}  # those that several kinds share

    def fields(self, path: str) -> Fields:
        if path not in self.opened:
            self.opened[path] = Fields(self.catalog.draft.note(path))
        return self.opened[path]

    def of_kind(self, *kinds: str) -> list[Fields]:
        return [self.fields(path) for kind in kinds for path in self.paths[kind]]

    def linked(self, typed: str, source: str, *kinds: str) -> str | None:
        return self.catalog.resolve(read_link(typed), source, *kinds)
