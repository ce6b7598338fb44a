"""Writing what happened into a stub that has no thread to rewrite."""

from itertools import takewhile

from vaultfate.ground.markdown.edits import PassageEdit, span_edit
from vaultfate.ground.markdown.layout import WHAT_HAPPENED
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import Block, outline, section
from vaultfate.ground.markdown.prose import read_box, way_to_settle


def what_happened_edit(stub: Note, words: str) -> PassageEdit:
    """Below whatever the GM has written there already. A stub without the heading gains it."""
    written = list(takewhile(_is_prose, section(stub, WHAT_HAPPENED)))
    blocks = written or [block for block in outline(stub) if not block.unclosed]
    if not blocks:
        return PassageEdit("", f"## {WHAT_HAPPENED}\n{words}")
    last = blocks[-1]
    gap = "\n" if len(written) == 1 else "\n\n" if written else f"\n\n## {WHAT_HAPPENED}\n"
    return span_edit(stub, last.start, last.end, stub.source(last.start, last.end) + gap + words)


def _is_prose(block: Block) -> bool:
    box = read_box(block.text)
    return block.kind != "rule" and not block.unclosed and not (box and way_to_settle(box))
