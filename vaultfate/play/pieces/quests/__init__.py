"""Quests, which complete themselves."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.quests import card, note, rules

    return gather(rules.Quest, rules, note, card)


MECHANIC = Mechanic(
    load,
    place=20,
    shown=40,
    notes=(NoteType("quest", "quests_folder", "Quests"),),
    wanted=lambda notes: notes.paths["jobs"],  # a board may post one
)
