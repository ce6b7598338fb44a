"""Finding the notes that a text names without linking them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from vaultfate.ground.vocabulary import Vocabulary, words_in

_WORD = re.compile(r"[^\W_]+(?:['’ʼ][^\W_]+)*|[^\w\s'’ʼ-]")
_MAX_WORDS = 8

Mention = tuple[list[str], str, bool]
"""Whom it may mean, its words, and whether they are a whole name, as "Crake" is not."""


class NameIndex:
    def __init__(self, names: Iterable[tuple[str, str]], words: Vocabulary) -> None:
        """`names` are pairs of a key and a name that it goes by."""
        self._common = words.words("honorific")  # parts of names that by themselves name nobody
        self._whole: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        for key, name in names:
            folded = _folded(re.sub(r" \([^()]*\)$", "", name))
            self._whole[folded].add(key)
            for word in folded:
                self._by_word[word].add(key)

    def called(self, name: str) -> list[str]:
        return sorted(self._whole.get(_folded(name), ()))

    def holding(self, name: str) -> list[str]:
        """Those who have each of these words in a name."""
        holders = [self._by_word.get(word, set()) for word in _folded(name)]
        is_common = self._common.issuperset(_folded(name))
        return [] if is_common else sorted(set.intersection(*holders))

    def mentions(self, text: str) -> Iterator[Mention]:
        """In the order of the text."""
        words, start, left = _words(text), 0, list[str]()
        folded = [_fold(word) for word in words]
        while start < len(words):
            ends = range(min(start + _MAX_WORDS, len(words)), start, -1)
            known = (end for end in ends if tuple(folded[start:end]) in self._whole)
            end = next(known, start) if folded[start] in self._by_word else start
            # One word must be written as a name, or every "light" would be the spell.
            if end > start + 1 or (end > start and words[start][0].isupper()):
                yield from self._parts(left)
                keys = sorted(self._whole[tuple(folded[start:end])])
                yield keys, " ".join(words[start:end]), True
                left, start = [], end
            else:
                left.append(words[start])
                start += 1
        yield from self._parts(left)

    def _parts(self, words: list[str]) -> Iterator[Mention]:
        for is_name, run in groupby(words, key=lambda word: word[0].isupper()):
            name = " ".join(word for word in run if _fold(word) not in self._common)
            if is_name and len(name) > 2 and (keys := self.holding(name)):
                yield keys, name, False


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def _fold(word: str) -> str:
    return "".join(words_in(re.sub("['’ʼ]s$", "", word))) or word


def _folded(name: str) -> tuple[str, ...]:
    key = tuple(map(_fold, _words(name)))
    return key[1:] if key[:1] == ("the",) else key
