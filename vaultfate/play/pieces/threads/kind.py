"""Threads of Fate."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.threads import lines, read, view, write
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.folders import NoteType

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
