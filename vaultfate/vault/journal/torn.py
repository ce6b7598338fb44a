"""What a write in place leaves when it is cut short."""

from vaultfate.ground.markdown.edits import Change

PADDING = b" "


def is_torn(found: bytes, old: bytes, new: bytes) -> bool:
    """Whether `found` is what an `overwrite` or a `create` leaves when it is cut short."""
    width = max(len(old), len(new))
    if not min(len(old), len(new)) <= len(found) <= width:
        return False
    pairs = zip(old.ljust(width, PADDING), new.ljust(width, PADDING), strict=True)
    return all(byte in pair for byte, pair in zip(found, pairs, strict=False))


def mend(change: Change, found: bytes) -> bytes:
    """Clear up after a write that was cut short before the GM typed in the note."""
    old, new = (change.before or "").encode(), (change.after or "").encode()
    width = max(len(old), len(new))
    if len(found) > width and is_torn(found[:width], old, new):
        return new + found[width:]
    shorter = min(old, new, key=len)[-60:]
    padding = PADDING * abs(len(old) - len(new))
    return found.replace(shorter + padding, shorter, 1) if shorter else found
