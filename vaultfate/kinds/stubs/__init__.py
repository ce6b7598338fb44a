"""Stubs: the notes that wait for the GM's imagination."""

from vaultfate.game.stubs import Stub
from vaultfate.kinds.kind import Kind
from vaultfate.kinds.stubs import lines, read, view, write
from vaultfate.reading.folders import NoteType

KIND = Kind(
    Stub,
    (NoteType("twist", "twists_folder", "Twists", played=False), NoteType("stub", played=False)),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    todos=view.todos,
    stage=1,
)
