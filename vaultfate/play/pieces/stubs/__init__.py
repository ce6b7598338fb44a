"""Stubs: the notes that wait for the GM's imagination."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.core.stubs import Stub
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.stubs import note, settling

    return gather(Stub, note, settling)


MECHANIC = Mechanic(
    load,
    place=60,
    shown=10,
    notes=(
        NoteType("twist", "twists_folder", "Twists", played=False),
        NoteType("stub", played=False),
    ),
    # A twisted thread may have lost its stub.
    wanted=lambda notes: any(
        "twist" in each.note.value("fate_state").lower() for each in notes.of_kind("thread")
    ),
)
