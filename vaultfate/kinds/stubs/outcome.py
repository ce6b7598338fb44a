"""Writing what happened into a stub that has no thread to rewrite."""

from itertools import takewhile

from vaultfate.notes.edits import PassageEdit, passage_spans
from vaultfate.notes.note import Note
from vaultfate.notes.outline import Block, outline, section
from vaultfate.notes.prose import read_box, source, way_to_settle

WHAT_HAPPENED = "What happened"


def what_happened_edit(stub: Note, words: str) -> PassageEdit:
    """Below whatever the GM has written there already. A stub without the heading gains it."""
    written = list(takewhile(_is_prose, section(stub, WHAT_HAPPENED)))
    blocks = written or [block for block in outline(stub) if not block.unclosed]
    if not blocks:
        return PassageEdit("", f"## {WHAT_HAPPENED}\n{words}")
    last = blocks[-1]
    old = source(stub, last.start, last.end)
    gap = "\n" if len(written) == 1 else "\n\n" if written else f"\n\n## {WHAT_HAPPENED}\n"
    before = sum(start < last.start for start, _ in passage_spans(stub, old))
    return PassageEdit(old, old + gap + words, before)


def _is_prose(block: Block) -> bool:
    box = read_box(block.text)
    return block.kind != "rule" and not block.unclosed and not (box and way_to_settle(box))
