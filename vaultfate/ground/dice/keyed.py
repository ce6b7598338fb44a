"""Dice whose faces follow from a key and from nothing else."""

import struct
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeAlias, TypeVar

Dice: TypeAlias = Callable[[int], int]
"""Call it with a number of sides to roll the next die."""

_T = TypeVar("_T")
_WORD = 2**32


def keyed_dice(*key: str) -> Dice:
    """Vaults depend on these exact faces: changing anything here changes their future."""
    words = _words(unicodedata.normalize("NFC", "\0".join(key)).encode(errors="surrogatepass"))

    def roll(sides: int) -> int:
        fair_below = _WORD - _WORD % sides
        return next(word for word in words if word < fair_below) % sides + 1

    return roll


def _words(key: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(b"%d\0%b" % (block, key)).digest())


def choose(choices: Sequence[_T], dice: Dice) -> _T:
    return choices[dice(len(choices)) - 1]


def choose_several(choices: Sequence[_T], how_many: int, dice: Dice) -> list[_T]:
    left = list(choices)
    return [left.pop(dice(len(left)) - 1) for _ in range(how_many)]
