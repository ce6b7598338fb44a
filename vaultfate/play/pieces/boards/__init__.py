"""Job boards, which grow new quests."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.boards import card, jobs, note, rules

    return Kind(
        rules.Board,
        note.read,
        reconcile=rules.reconcile,
        play=rules.play,
        tidy=jobs.clear_away,
        properties=note.properties,
        writers=note.WRITERS,
        lines=note.LINES,
        starters=card.starters,
        summary=card.summary,
        panels=card.panels,
        odds=card.ODDS,
    )


# It follows quests in a dawn, so that no job is gone on the day that it appears.
MECHANIC = Mechanic(
    load, place=50, shown=50, notes=(NoteType("jobs", "jobs_folder", "Job boards"),)
)
