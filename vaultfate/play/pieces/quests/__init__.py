"""Quests, which complete themselves."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.quests import card, note, rules

    return Kind(
        rules.Quest,
        note.read,
        reconcile=rules.reconcile,
        play=rules.play,
        properties=note.properties,
        writers=note.WRITERS,
        lines=note.LINES,
        keys=note.KEYS,
        starters=card.starters,
        read_effect=note.read_effect,
        effects=("tier -1", "take"),
        happenings=("is taken", "is gone"),
        summary=card.summary,
        panels=card.panels,
        todos=card.todos,
        deeds=card.deeds,
        odds=card.ODDS,
    )


MECHANIC = Mechanic(
    load,
    place=20,
    shown=40,
    notes=(NoteType("quest", "quests_folder", "Quests"),),
    wanted=lambda notes: notes.paths["jobs"],  # a board may post one
)
