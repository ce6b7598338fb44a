"""The GM's own rules, and the clocks that play them."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.clocks import lines, read, view, write
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.vault.folders import NoteType

KIND = Kind(
    Clock,
    (NoteType("rule", "rules_folder", "Rules"), NoteType("clock", "clocks_folder", "Clocks")),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    view.panel,
    odds=view.ODDS,
    check=read.check,
)
