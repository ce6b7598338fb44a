"""Rumours, which any of our notes may carry."""

from vaultfate.game.rumours import Rumour
from vaultfate.kinds.kind import Kind
from vaultfate.kinds.rumours import lines, read, view, write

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
