"""Evening out how people type dates and spans."""

import re
import unicodedata

from vaultfate.ground.calendars.calendar import DateError

MAX_LENGTH = 300
_PUNCTUATION = str.maketrans("–—−‐", "----", "'’‘`ʼ")


def refuse_overlong(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DateError(f"it is longer than the limit of {MAX_LENGTH} characters.")


def fold(text: str) -> str:
    """Lower case, with no accents or apostrophes, plain hyphens and single spaces."""
    refuse_overlong(text)
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().translate(_PUNCTUATION).split())


def bare_name(name: str) -> str:
    """Folded, and with no article or emoji around it."""
    return re.sub(r"^[\W_]*(the (?=\w))?|[\W_]+$", "", fold(name[:MAX_LENGTH]))
