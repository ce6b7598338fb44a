"""The words that we look for in a GM's notes, in eight languages and in the GM's own.

All languages count at once, as vaults mix them. So ask only about a label or a value, never about
prose: "tot" is dead in German, and "until" in Dutch.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pkgutil import get_data

from vaultfate.ground.problems import did_you_mean, quoted

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl")
MAX_LABEL = 80  # characters
_MAX_WORDS = 6
_MAX_ENDINGS = 3


@lru_cache(maxsize=4096)
def words_in(label: str) -> tuple[str, ...]:
    """Without case, accents, apostrophes or decoration. "LongTerm goal(s)" has three."""
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|\(s\)", " ", label))
    text = re.sub("[\u0300-\u036f'’‘ʼ]", "", text).casefold().replace("ł", "l")
    return tuple(re.findall(r"[^\W_]+", text))


class Vocabulary:
    """`own` is the text of the GM's note, with lines such as "dead: fallen, at rest"."""

    def __init__(self, own: str = "") -> None:
        self._own = list(_entries(own))
        self._words: dict[str, frozenset[str]] = {}

    def means(self, label: str, *concepts: str) -> str | None:
        """The first concept that the whole label is a word for. A number before it is ignored."""
        key = "".join(words_in(label)).lstrip("0123456789") if len(label) <= MAX_LABEL else ""
        return next((concept for concept in concepts if key in self.words(concept)), None)

    def mentions(self, label: str, *concepts: str) -> str | None:
        """The first concept with a word anywhere in a short label, as in "Notatki z sesji"."""
        words = words_in(label) if len(label) <= MAX_LABEL else ()
        ends = range(len(words) + 1 if len(words) <= _MAX_WORDS else 0)
        runs = {"".join(words[start:end]) for end in ends for start in range(end)}
        return next((c for c in concepts if not runs.isdisjoint(self.words(c))), None)

    def made_of(self, label: str, *concepts: str) -> set[str]:
        """The concepts that make up all of a label but its numbers, as in "Quêtes terminées"."""
        words = [w for w in words_in(label) if not w.isdigit()] if len(label) <= MAX_LABEL else []
        found = set()
        while words:
            starts = ((n, self.means(" ".join(words[:n]), *concepts)) for n in range(4, 0, -1))
            length, concept = next(((n, concept) for n, concept in starts if concept), (0, ""))
            if not concept:
                return set()
            found.add(concept)
            del words[:length]
        return found

    def words(self, concept: str) -> frozenset[str]:
        """Each as `words_in` gives it, but run together: "looseends"."""
        if concept not in self._words:
            lists = [_shipped()[concept], *(own for _, name, own in self._own if name == concept)]
            typed = re.split("[,;]", ",".join(lists))
            self._words[concept] = frozenset(f for word in typed for f in _forms(word) if f)
        return self._words[concept]

    def slips(self) -> Iterator[tuple[int, str]]:
        """The line and message of each of the GM's own entries that is for no concept."""
        for line, concept, _ in self._own:
            if concept not in _shipped():
                hint = did_you_mean(concept, _shipped()) or " The manual lists them, under Words."
                yield line, f"{quoted(concept)} is not a meaning that words can be added to.{hint}"


@cache
def _shipped() -> dict[str, str]:
    known: dict[str, str] = {}
    for language in LANGUAGES:
        for line in (get_data(__name__, f"{language}.txt") or b"").decode().splitlines():
            concept, _, words = line.partition(": ")
            if words and not line.startswith("#"):
                known[concept] = f"{known.get(concept, '')},{words}"
    return known


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """A label of more than two words is the GM's remark, and no entry."""
    for number, line in enumerate(text.split("\n"), 1):
        label, _, words = line.partition(":")
        if words.strip() and not line.startswith("#") and 0 < len(words_in(label)) <= 2:
            yield number, " ".join(words_in(label)), words


def _forms(word: str) -> Iterator[str]:
    """Brackets hold endings that may be left off, and a choice where there is a slash."""
    choices = [
        ["".join(words_in(ending)) for ending in part.split("/")] + [""] * ("/" not in part)
        if index % 2
        else ["".join(words_in(part))]
        for index, part in enumerate(re.split(r"\(([^()]{0,40})\)", word, maxsplit=_MAX_ENDINGS))
    ]
    return map("".join, product(*choices))


SHIPPED = Vocabulary()
