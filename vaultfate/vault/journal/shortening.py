"""Keeping a step without the years of text that it left alone. The note itself still has those."""

import re
from collections.abc import Iterator
from zlib import crc32

from vaultfate.ground.markdown.edits import BlockEdit, Change, PassageEdit

_CHUNK = 512
_ANCHOR = 200  # characters before a gap, by which its place is found again
_MAX_PLACES = 20
_GAP = re.compile("\0vaultfate left out ([0-9]+) ([0-9]+)\0")


def shortened(change: Change) -> Change:
    change = change._replace(edits=tuple(e for e in change.edits if not isinstance(e, BlockEdit)))
    before, after = change.before, change.after
    # Undoing a rewrite may have to find the old description, wherever in the note that lay.
    if not before or not after or any(isinstance(edit, PassageEdit) for edit in change.edits):
        return change
    for start, at, length in reversed([*_shared_runs(before, after)]):
        gap = f"\0vaultfate left out {length} {_checksum(before[start : start + length])}\0"
        before = before[:start] + gap + before[start + length :]
        after = after[:at] + gap + after[at + length :]
    return change._replace(before=before, after=after)


def lengthened(change: Change, text: str = "") -> Change:
    """With each gap filled from the note's present text, or just closed if that has changed."""

    def filling(gap: re.Match[str]) -> str:
        anchor, end = gap.string[gap.start() - _ANCHOR : gap.start()], 0
        for _ in range(_MAX_PLACES):
            if not (end := text.find(anchor, end) + 1):
                break
            start = end - 1 + _ANCHOR
            if _checksum(run := text[start : start + int(gap[1])]) == int(gap[2]):
                return run
        return ""

    before, after = (old and _GAP.sub(filling, old) for old in (change.before, change.after))
    return change._replace(before=before, after=after)


def _shared_runs(before: str, after: str) -> Iterator[tuple[int, int, int]]:
    """Where each starts in both, and its length. It is whole lines, and follows a shared chunk."""
    start = at = 0
    while start < len(before):
        end = _chunk_end(before, start)
        found = after.find(before[start:end], at, at + len(before) // 8 + 2**16)
        if found >= 0:
            at, length = found + end - start, 0
            while (stop := _chunk_end(before, end + length)) < len(before) and after.startswith(
                before[end + length : stop], at + length
            ):
                length = stop - end
            if length:
                yield end, at, length
            end, at = end + length, at + length
        start = end


def _chunk_end(text: str, start: int) -> int:
    return text.find("\n", start + _CHUNK) + 1 or len(text)


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
