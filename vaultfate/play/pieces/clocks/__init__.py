"""The GM's own rules, and the clocks that play them."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.clocks import card, note, rulebook, rules, turns

    return gather(turns.Clock, rules, turns, rulebook, note, card)


MECHANIC = Mechanic(
    load,
    place=40,
    shown=70,
    notes=(NoteType("rule", "rules_folder", "Rules"), NoteType("clock", "clocks_folder", "Clocks")),
)
