"""Triggers, and the effects that they and the party's deeds have."""

from vaultfate.game.triggers import Triggers
from vaultfate.kinds.effects import lines as effect_lines
from vaultfate.kinds.effects import write as effects
from vaultfate.kinds.kind import Kind
from vaultfate.kinds.triggers import read, view, write

KIND = Kind(
    Triggers,
    (),
    read.read,
    lambda triggers, recorder: {},
    write.WRITERS | effects.WRITERS,
    effect_lines.LINES,
    view.summary,
    view.panel,
    view.todos,
    stage=2,
)
