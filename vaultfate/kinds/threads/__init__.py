"""Threads of Fate."""

from vaultfate.game.threads import Thread
from vaultfate.kinds.kind import Kind
from vaultfate.kinds.threads import lines, read, view, write
from vaultfate.reading.folders import NoteType

KIND = Kind(
    Thread,
    (NoteType("thread", "threads_folder", "Threads"),),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    view.panel,
    view.todos,
    view.ODDS,
    read.KEYS,
)
