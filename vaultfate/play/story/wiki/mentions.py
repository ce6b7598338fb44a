"""Finding the notes that a text names without linking them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from vaultfate.ground.paths import name_of
from vaultfate.vault.lookup import loosely

_WORD = re.compile(r"[^\W_]+(?:['’ʼ-][^\W_]+)*|[^\w\s'’ʼ]")
_POSSESSIVE = re.compile(r"['’ʼ]s$")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_MAX_WORDS = 8
# Parts of names that by themselves name nobody.
_COMMON = re.compile(
    "the|of|a|an|old|young|big|little|black|white|red|grey|gray|green|blue|mad|one|two|will|hope"
    "|lord|lady|sir|dame|king|queen|prince|princess|captain|master|doctor|high|great|saint"
    "|brother|sister|father|mother|man|woman"
)


class Mention(NamedTuple):
    paths: Sequence[str]  # the notes that it may mean
    whole: bool  # else just part of a name, as "Crake" is of "Oddny Crake"


class NameIndex:
    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self._whole: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        for path in sorted(aliases):
            name = _key(_words(_QUALIFIER.sub("", name_of(path))))
            for key in {name, *(_key(_words(alias)) for alias in aliases[path])}:
                self._whole[key].append(path)
            for word in name:
                self._by_word[word].add(path)

    def called(self, name: str) -> Sequence[str]:
        return self._whole.get(_key(_words(name)), ())

    def mentions(self, text: str, *, is_a_name: bool = False) -> Iterator[Mention]:
        """Whole names in the order of the text, then what may be parts of names.

        A text that is itself a note's name is searched for the shorter names within it.
        """
        words, start = _words(text), 0
        most = min(_MAX_WORDS, len(_key(words)) - 1) if is_a_name else _MAX_WORDS
        folded, left = [_fold(word) for word in words], []
        while start < len(words):
            length = self._longest_name(folded[start : start + most])
            # One word must be written as a name, or every "light" would be the spell.
            if length > 1 or (length and not words[start].islower()):
                yield Mention(self._whole[tuple(folded[start : start + length])], whole=True)
                left.append("")
                start += length
            else:
                left.append(folded[start] if words[start][0].isupper() else "")
                start += 1
        for _, run in groupby(left, key=bool):
            holders = [self._by_word.get(w, set()) for w in run if w and not _COMMON.fullmatch(w)]
            if holders and (paths := set.intersection(*holders)):
                yield Mention(sorted(paths), whole=False)

    def _longest_name(self, words: list[str]) -> int:
        return next((n for n in range(len(words), 0, -1) if tuple(words[:n]) in self._whole), 0)


def short_name(name: str) -> str:
    """A long name, the second time: Pell for Pell the Ferryman, Crake for Lady Oddny Crake."""
    head = re.split(r" (?:the|of) |, | \(| - ", name)[0]
    words = head.split()
    if not words or _COMMON.fullmatch(words[-1].lower()) or words[0] == "The":
        return name
    return words[-1] if len(words) > 2 and head.istitle() and words[-1].isalpha() else head


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _fold(word: str) -> str:
    word = _POSSESSIVE.sub("", word)
    return word.lower() if word.isascii() and word.isalnum() else loosely(word)


def _key(words: list[str]) -> tuple[str, ...]:
    key = tuple(map(_fold, words))
    return key[1:] if key[:1] == ("the",) else key
