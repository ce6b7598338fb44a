"""Faction conflicts."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.conflicts import lines, read, view, write
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.vault.folders import NoteType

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
