"""The totals that a table's row is for, as in `4`, `1-3, 6` or `9 or more`."""

import re
from collections.abc import Callable
from math import inf
from typing import TypeAlias

Range: TypeAlias = tuple[float, float]
"""Both ends count. An open one is infinite."""

_N = r"([+-]?\d{1,9})"
_DASHES = re.compile("--|[‐‑‒–—―−﹣－~]")
_SHAPES: list[tuple[str, Callable[..., Range]]] = [
    (rf"=? ?{_N}", lambda n: (n, n)),
    (rf"{_N} ?(?:-|to|\.\.\.?|…) ?{_N}", lambda low, high: (low, high)),
    (rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|greater|above|over|up))", lambda n: (n, inf)),
    (rf"{_N} ?(?:-|(?:or|and) (?:less|fewer|lower|below|under))", lambda n: (-inf, n)),
    (rf"(?:>=|≥) ?{_N}", lambda n: (n, inf)),
    (rf"(?:<=|≤|up to) ?{_N}", lambda n: (-inf, n)),
    (rf"> ?{_N}", lambda n: (n + 1, inf)),
    (rf"< ?{_N}", lambda n: (-inf, n - 1)),
]


def read_ranges(typed: str) -> list[Range] | None:
    """None if it is anything else. A range may run backward."""
    ranges = []
    text = " ".join(_DASHES.sub("-", typed).casefold().split()).rstrip(".:)")
    for part in re.split(r" ?[,/&] ?(?:or )?| (?:or|and) (?=-?\d)", text):
        fits = ((re.fullmatch(shape, part), ends) for shape, ends in _SHAPES)
        found, ends = next(((found, ends) for found, ends in fits if found), (None, None))
        if not found or not ends:
            return None
        ranges.append(ends(*map(int, found.groups())))
    return ranges
