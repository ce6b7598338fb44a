"""Whom some words link to or name, going by the names of files alone: this opens no note."""

import re
from collections.abc import Iterator

from vaultfate.ground.markdown.links import LINK, Link, Names, link_from

_WORD = re.compile(r"[^\W_]+(?:['’-](?!s\b)[^\W_]+)*|[^\w\s]")
_MAX_WORDS = 6


def linked(words: str, source: str, names: Names) -> Iterator[str]:
    """Paths. That of a note which has yet to be written is just its name."""
    for found in LINK.finditer(words):
        link = link_from(found)
        if link.target and not found["embed"] and "://" not in link.target:
            yield next(iter(names.resolve(link, source)), f"{link.name}.md")


def named(text: str, source: str, names: Names) -> Iterator[str]:
    """A name of one word counts only in mid-sentence, where its capital shows it to be one."""
    words, at = _WORD.findall(LINK.sub("·", text)), 0
    while at < len(words):
        shortest = 1 if at and (words[at - 1].isalnum() or words[at - 1] == ",") else 2
        lengths = range(min(_MAX_WORDS, len(words) - at), shortest - 1, -1)
        tried = (" ".join(words[at : at + n]) for n in lengths if words[at][0].isupper())
        fits = ((name, each) for name in tried for each in (name, f"The {name}") if each in names)
        name, note = next(fits, ("", ""))
        yield from names.resolve(Link(note), source)[:1] if note else ()
        at += name.count(" ") + 1
