"""Rumours, which any of our notes may carry."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import WorldNotes


def load() -> Kind:
    from vaultfate.play.pieces.rumours import card, note, rules

    return Kind(
        rules.Rumour,
        note.read,
        reconcile=rules.reconcile,
        writers=note.WRITERS,
        lines=note.LINES,
        summary=card.summary,
        todos=card.todos,
    )


def _wanted(notes: WorldNotes) -> bool:
    return any(each.note.value("rumour") for each in notes.of_kind(*notes.catalog.types))


MECHANIC = Mechanic(load, place=70, shown=30, wanted=_wanted)
