"""Triggers, which any note of ours may hold, and the delays that wait as triggers."""

from vaultfate.core.kind import Kind, Mechanic, gather
from vaultfate.ground.markdown.trigger_lines import may_have_triggers
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import keyword


def load() -> Kind:
    from vaultfate.play.pieces.triggers import card, note, rules, words

    return gather(rules.Triggers, rules, words, note, card)


def _wanted(notes: WorldNotes) -> bool:
    """A rule may delay something, and whatever lies dormant is shown with the triggers."""
    return bool(notes.paths["rule"]) or any(
        may_have_triggers(each.note) or keyword(each.note.value("fate_state")) == "dormant"
        for each in notes.of_kind("world", *notes.catalog.types)
    )


MECHANIC = Mechanic(load, place=90, shown=90, wanted=_wanted)
