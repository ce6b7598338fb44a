"""Faction conflicts."""

from vaultfate.game.conflicts import Conflict
from vaultfate.kinds.conflicts import lines, read, view, write
from vaultfate.kinds.kind import Kind
from vaultfate.reading.folders import NoteType

KIND = Kind(
    Conflict,
    (NoteType("conflict", "conflicts_folder", "Conflicts"),),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    view.panel,
    odds=view.ODDS,
    keys=read.KEYS,
)
