"""Where the party is, and what becomes of people. It has no notes of its own."""

from vaultfate.core.kind import Kind, Mechanic


def load() -> Kind:
    from vaultfate.play.changes import LINES, Party
    from vaultfate.play.pieces.people import note, words

    return Kind(
        Party,
        note.read,
        check=words.notice_deaths,
        writers=note.WRITERS,
        lines=LINES,
        read_effect=words.read_effect,
        read_when=words.read_when,
        summary=note.summary,
        todos=note.todos,
        outlook=note.outlook,
    )


MECHANIC = Mechanic(load, place=80, shown=5, wanted=lambda notes: True)
