"""A small world held in memory, for tests of reading alone."""

from functools import cache

from tests.memory_source import MemorySource
from vaultfate.core.steps.transaction import Transaction
from vaultfate.play.pieces.clocks.rulebook import rulebook_of
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.place import Place

NOTES = {
    "Fate.md": "---\nfate: world\ntoday: 1491-Tarsakh-21\nparty_level: 4\nseed: heron\n---\n",
    "Threads/Flood.md": "---\nstatus: Bad\ntitle: The Drowned Ward\n---\n",
    "Rats.md": "---\nfate: quest\ntier: 3\n---\n",
    "War.md": '---\nfate: conflict\nside_3: "[[Red Hand]]"\nside_18: The Legion 9\n---\n',
    "Rules/Plot.md": "---\nfate: rule\nroll: d6\n---\n|When|Do|\n|-|-|\n|any|heat +1|\n",
    "Cult.md": '---\nfate: clock\nrule: "[[Plot]]"\nevery: 1 week\n---\n',
}


@cache
def scope_of(path):
    tx = Transaction(
        MemorySource("vault", {path: text.encode() for path, text in NOTES.items()}), Place()
    )
    return rulebook_of(WorldNotes(tx.catalog, tx.path), tx.world).scope(path)
