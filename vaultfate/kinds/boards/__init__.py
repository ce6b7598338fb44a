"""Job boards, which grow new quests."""

from vaultfate.game.boards import Board
from vaultfate.kinds.boards import lines, read, view, write
from vaultfate.kinds.kind import Kind
from vaultfate.reading.folders import NoteType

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
