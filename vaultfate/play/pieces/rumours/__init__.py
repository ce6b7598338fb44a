"""Rumours, which any of our notes may carry."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import WorldNotes


def load() -> Kind:
    from vaultfate.play.pieces.rumours import card, note, rules

    return gather(rules.Rumour, rules, note, card)


def _wanted(notes: WorldNotes) -> bool:
    return any(each.note.value("rumour") for each in notes.of_kind(*notes.catalog.types))


MECHANIC = Mechanic(load, place=70, shown=30, wanted=_wanted)
