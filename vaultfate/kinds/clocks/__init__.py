"""The GM's own rules, and the clocks that play them."""

from vaultfate.game.clocks import Clock
from vaultfate.kinds.clocks import lines, read, view, write
from vaultfate.kinds.kind import Kind
from vaultfate.reading.folders import NoteType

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
