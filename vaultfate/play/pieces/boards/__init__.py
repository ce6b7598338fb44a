"""Job boards, which grow new quests."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.boards import card, jobs, note, rules

    return gather(rules.Board, rules, note, jobs, card)


# It follows quests in a dawn, so that no job is gone on the day that it appears.
MECHANIC = Mechanic(
    load, place=50, shown=50, notes=(NoteType("jobs", "jobs_folder", "Job boards"),)
)
