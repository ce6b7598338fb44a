"""Evening out how people type dates and spans."""

import re
import unicodedata

from vaultfate.calendars.calendar import DateError

MAX_LENGTH = 300
_PUNCTUATION = str.maketrans("–—−‐", "----", "'’‘`ʼ")


def fold(text: str) -> str:
    """Lower case, with no accents or apostrophes, plain hyphens and single spaces."""
    if len(text) > MAX_LENGTH:
        raise DateError(f"it is longer than the limit of {MAX_LENGTH} characters.")
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().translate(_PUNCTUATION).split())


def without_article(name: str) -> str:
    return re.sub(r"^the ", "", fold(name))
