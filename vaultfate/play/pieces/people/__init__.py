"""Where the party is, and what becomes of people. It has no notes of its own."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.ground.markdown.trigger_lines import may_have_triggers
from vaultfate.vault.catalog import WorldNotes


def load() -> Kind:
    from vaultfate.play.changes import Party
    from vaultfate.play.pieces.people import note, words

    return gather(Party, note, words)


def _wanted(notes: WorldNotes) -> bool:
    ours = (each.note for each in notes.of_kind("world", *notes.catalog.types))
    return any(
        note.value("party_at") or " is dead. Go on" in note.text or may_have_triggers(note)
        for note in ours
    )


MECHANIC = Mechanic(load, place=80, shown=5, wanted=_wanted)
