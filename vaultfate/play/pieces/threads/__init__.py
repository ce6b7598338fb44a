"""Threads of Fate: possible adventures, which turn for better or worse while the party is away."""

from typing import Any

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.vault.catalog import NoteType


def _read_effect(*arguments: Any) -> Any:
    from vaultfate.play.pieces.threads.effects import read_effect

    return read_effect(*arguments)


def load() -> Kind:
    from vaultfate.play.pieces.threads import card, note, rules

    return gather(rules.Thread, rules, note, card)._replace(read_effect=_read_effect)


MECHANIC = Mechanic(
    load,
    place=10,
    shown=20,
    notes=(NoteType("thread", "threads_folder", "Threads"),),
    wanted=lambda notes: True,  # even a world with none is told of its next check day
)
