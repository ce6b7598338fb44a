"""The When cell of a rule's table."""

import re
from math import inf
from typing import NamedTuple

from vaultfate.core.effects.spelling import NAME, read_counter, tidy
from vaultfate.ground.dice.expressions import Amount
from vaultfate.ground.dice.ranges import read_ranges
from vaultfate.vault.fields import BadValue

_N = r"(-?\d{1,9})"
_THRESHOLD = re.compile(
    rf"(?:when )?{NAME}(?: (reaches|hits|falls to|drops to) | ?(>=|≥|<=|≤) ?)(?:{_N}|{NAME})"
)


class Crossing(NamedTuple):
    name: str
    target: Amount
    rising: bool | None  # None for "reaches", which goes the way that the rule moves it


def read_when(typed: str) -> Crossing | list[tuple[float, float]]:
    text = tidy(typed)
    if crossing := _THRESHOLD.fullmatch(text):
        name, verb, sign, number, other = crossing.groups()
        rising = None if verb in ("reaches", "hits") else sign in (">=", "≥")
        return Crossing(read_counter(name), int(number) if number else read_counter(other), rising)
    if text in ("any", "always"):
        return [(-inf, inf)]
    text = re.sub(r"(?<!\d)00(?!\d)", "100", text)  # as percentile tables have it
    ranges = read_ranges(re.sub(r"(-\d+)--", r"\1 to -", text))
    if ranges is None:
        raise BadValue('is not a total, a range such as 4-5 or 6+, or like "progress reaches 8".')
    if any(low > high for low, high in ranges):
        raise BadValue("runs backward. Put the lower number first.")
    return ranges
