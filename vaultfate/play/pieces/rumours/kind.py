"""Rumours, which any of our notes may carry."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.rumours import lines, read, view, write
from vaultfate.play.pieces.rumours.rules import Rumour

KIND = Kind(
    Rumour,
    (),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    todos=view.todos,
    stage=2,
)
