"""Job boards, which grow new quests."""

from vaultfate.core.kind import Kind
from vaultfate.play.pieces.boards import lines, read, view, write
from vaultfate.play.pieces.boards.rules import Board
from vaultfate.vault.folders import NoteType

KIND = Kind(
    Board,
    (NoteType("jobs", "jobs_folder", "Job boards"),),
    read.read,
    write.properties,
    write.WRITERS,
    lines.LINES,
    view.summary,
    view.panel,
    odds=view.ODDS,
)
