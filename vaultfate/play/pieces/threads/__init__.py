"""Threads of Fate: possible adventures, which turn for better or worse while the party is away."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.threads import card, effects, note, rules

    return Kind(
        rules.Thread,
        note.read,
        reconcile=rules.reconcile,
        play=rules.play,
        next_dawn=rules.next_dawn,
        properties=note.properties,
        writers=note.WRITERS | effects.WRITERS,
        lines=note.LINES,
        keys=note.KEYS,
        starters=card.starters,
        read_effect=effects.read,
        effects=effects.EXAMPLES,
        happenings=("twists", "twists well", "twists badly", "expires"),
        summary=card.summary,
        panels=card.panels,
        todos=card.todos,
        outlook=card.outlook,
        scheduled=card.scheduled,
        deeds=card.deeds,
        odds=card.ODDS,
    )


MECHANIC = Mechanic(
    load,
    place=10,
    shown=20,
    notes=(NoteType("thread", "threads_folder", "Threads"),),
    wanted=lambda notes: True,  # even a world with none is told of its next check day
)
