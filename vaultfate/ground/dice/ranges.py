"""The totals that a table's row is for, as in `4`, `1-3, 6` or `9 or more`."""

import re
import unicodedata
from collections.abc import Callable
from math import inf
from typing import TypeAlias

from vaultfate.ground.vocabulary import SHIPPED, Vocabulary

Range: TypeAlias = tuple[float, float]
"""Both ends count. An open one is infinite."""

_N = r"([+-]?\d{1,9})"
_DASHES = re.compile("--|[‐‑‒–—―−﹣－~]")
_SIGNS = {"or more": "+", "or less": "-", "to": "-", "or": ",", "and": ","}
_MAX_LENGTH = 200
_SHAPES: list[tuple[str, Callable[..., Range]]] = [
    (rf"=? ?{_N}", lambda n: (n, n)),
    (rf"{_N} ?(?:-|\.\.\.?|…) ?{_N}", lambda low, high: (low, high)),
    (rf"{_N} ?\+", lambda n: (n, inf)),
    (rf"{_N} ?-", lambda n: (-inf, n)),
    (rf"(?:>=|≥) ?{_N}", lambda n: (n, inf)),
    (rf"(?:<=|≤|up to) ?{_N}", lambda n: (-inf, n)),
    (rf"> ?{_N}", lambda n: (n + 1, inf)),
    (rf"< ?{_N}", lambda n: (-inf, n - 1)),
]


def with_signs(cell: str, words: Vocabulary) -> str:
    """With "5 o más" as "5 +". Anything but numbers and such words stays as it is."""
    if len(cell) > _MAX_LENGTH or not re.match(r"[+−-]?\d", cell):
        return cell
    parts = re.split(r"(?<=\s)([^\W\d_]+(?:[\s/][^\W\d_]+)*)", unicodedata.normalize("NFC", cell))
    signs = [_SIGNS.get(words.means(phrase, *_SIGNS) or "", "") for phrase in parts[1::2]]
    parts[1::2] = signs
    return "".join(parts) if all(signs) else cell


def read_ranges(typed: str) -> list[Range] | None:
    """None if it is anything else. A range may run backward."""
    ranges = []
    text = " ".join(_DASHES.sub("-", with_signs(typed, SHIPPED)).casefold().split()).rstrip(".:)")
    for part in re.split(r" ?(?:[,/&] ?)+", text):
        fits = ((re.fullmatch(shape, part), ends) for shape, ends in _SHAPES)
        found, ends = next(((found, ends) for found, ends in fits if found), (None, None))
        if not found or not ends:
            return None
        ranges.append(ends(*map(int, found.groups())))
    return ranges
