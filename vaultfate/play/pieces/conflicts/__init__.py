"""Conflicts between two factions."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.conflicts import card, note, rules

    return gather(rules.Conflict, rules, note, card)


MECHANIC = Mechanic(
    load, place=30, shown=60, notes=(NoteType("conflict", "conflicts_folder", "Conflicts"),)
)
