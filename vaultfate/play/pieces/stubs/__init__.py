"""Stubs: the notes that wait for the GM's imagination."""

from vaultfate.core.kind import Kind, Mechanic
from vaultfate.core.stubs import Stub
from vaultfate.vault.catalog import NoteType


def load() -> Kind:
    from vaultfate.play.pieces.stubs import note, settling

    return Kind(
        Stub,
        note.read,
        properties=settling.properties,
        writers=settling.WRITERS,
        lines=settling.LINES,
        summary=note.summary,
        todos=note.todos,
    )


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
