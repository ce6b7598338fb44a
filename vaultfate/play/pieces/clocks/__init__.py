"""The GM's own rules, and the clocks that play them."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.clocks import card, note, rulebook, rules, turns

    return Kind(
        turns.Clock,
        note.read,
        note.check,
        reconcile=rules.reconcile,
        play=rules.play,
        next_dawn=rules.next_dawn,
        react=rules.react,
        properties=note.properties,
        writers=note.WRITERS,
        lines=note.LINES,
        starters=card.starters,
        read_effect=rulebook.read_effect,
        effects=("progress +1", "progress = {segments}", "stop"),
        summary=card.summary,
        panels=card.panels,
        deeds=card.deeds,
        odds=card.ODDS,
    )


MECHANIC = Mechanic(
    load,
    place=40,
    shown=70,
    notes=(NoteType("rule", "rules_folder", "Rules"), NoteType("clock", "clocks_folder", "Clocks")),
)
