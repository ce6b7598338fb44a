"""A wiki made of the texts that a test gives."""

from tests.memory_source import MemorySource
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.layout import FORMAT
from vaultfate.play.story.wiki.wiki import Wiki
from vaultfate.vault.place import Place

WORLD = (
    f"---\nfate: world\nfate_format: {FORMAT}\ncalendar: harptos\ntoday: 1491-Tarsakh-21\n"
    "rolled_through: 1491-Tarsakh-21\nparty_level: 4\nseed: wiki\n---\n"
)
PLOT = "Threads/Plot.md"


def thread(text, more=""):
    return f"---\nfate: thread\nstatus: Bad\n{more}---\n{text}"


def wiki_of(notes, reads=None):
    """`reads` gains the path of each note that is opened, once the vault has been scanned."""
    files = {path: text.encode() for path, text in ({"Fate.md": WORLD} | notes).items()}
    source = MemorySource("vault", files)
    tx = Transaction(source, Place(), "Fate.md")
    wiki = Wiki(tx.catalog, tx.world)
    if reads is not None:
        read = source.read
        source.read = lambda path, limit=None: reads.add(path) or read(path, limit)
    return wiki


def subject_of(text, path="People/Ada.md"):
    return wiki_of({path: text, "Places/Mill.md": ""}).subject(path)
