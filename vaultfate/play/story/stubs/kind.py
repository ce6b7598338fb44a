"""Stubs: the notes that wait for the GM's imagination."""

from vaultfate.core.kind import Kind
from vaultfate.core.stubs import Stub
from vaultfate.play.story.stubs import lines, read, view, write
from vaultfate.vault.folders import NoteType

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
