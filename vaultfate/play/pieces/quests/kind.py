"""Quests, which complete themselves."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.quests import lines, read, view, write
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.vault.folders import NoteType

KIND = Kind(
    Quest,
    (NoteType("quest", "quests_folder", "Quests"),),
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
