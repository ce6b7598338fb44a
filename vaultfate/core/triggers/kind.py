"""Triggers, and the effects that they and the party's deeds have."""

from vaultfate.core.effects import lines as effect_lines
from vaultfate.core.effects import write as effects
from vaultfate.core.kind import Kind
from vaultfate.core.triggers import read, view, write
from vaultfate.core.triggers.triggers import Triggers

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
