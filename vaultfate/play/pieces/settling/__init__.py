"""Stubs: the notes that wait for the GM's imagination."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.vault.folders import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.settling.kind import KIND

    return KIND


MECHANIC = Mechanic(
    load,
    place=60,
    shown=10,
    notes=(
        NoteType("twist", "twists_folder", "Twists", played=False),
        NoteType("stub", played=False),
    ),
    wanted=lambda notes: True,  # a twisted thread may have lost its stub
)
