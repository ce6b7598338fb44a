"""Conflicts between two factions."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.conflicts import card, note, rules

    return Kind(
        rules.Conflict,
        note.read,
        reconcile=rules.reconcile,
        play=rules.play,
        next_dawn=rules.next_dawn,
        properties=note.properties,
        writers=note.WRITERS,
        lines=note.LINES,
        keys=note.KEYS,
        starters=card.starters,
        read_effect=note.read_effect,
        effects=("toward SIDE",),
        happenings=("is won by SIDE",),
        read_when=note.read_when,
        summary=card.summary,
        panels=card.panels,
        deeds=card.deeds,
        odds=card.ODDS,
    )


MECHANIC = Mechanic(
    load, place=30, shown=60, notes=(NoteType("conflict", "conflicts_folder", "Conflicts"),)
)
