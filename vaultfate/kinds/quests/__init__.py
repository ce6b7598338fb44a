"""Quests, which complete themselves."""

from vaultfate.game.quests import Quest
from vaultfate.kinds.kind import Kind
from vaultfate.kinds.quests import lines, read, view, write
from vaultfate.reading.folders import NoteType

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
