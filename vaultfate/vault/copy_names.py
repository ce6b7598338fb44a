"""The names that syncs and file managers give to copies."""

import re
from functools import lru_cache

from vaultfate.ground.paths import fold_name

CONFLICT_COPY = re.compile(
    r"(?i)(?:\([^()/]*conflicted copy[^/]*\)|\((?:sfconflict|case conflict)\b"
    r"|\.sync-conflict-\d|_conflict-\d{8}|-\d{4}_(?:case)?conflict|\.conflict\d*\.md)[^/]*$"
)
"""Names that only a sync gives, whatever the note holds."""

_COPY = "copy|backup|[ck][oó]pi[ae]?|копия|コピー|副本|복사본"
_ENDING = re.compile(rf"(?:[ _]\d{{1,3}}| ?\(\d{{1,3}}\)|(?: [-—])?[ _-]\(?(?:{_COPY})\)?)$")
_LONGEST_ENDING = len(" - (backup)")
# OneDrive adds a hyphen and the computer's name, which may be anything.
_HYPHEN = re.compile(r"-(?<=\S-)(?=[^\W\d])")
# Each sync has its own wording. A GM may use these words too, so the text has the last say.
_CLASH = re.compile(r" ?[(\[][^(\[]{0,30}(?:conflict|clash)|[._]conflict")
_NUMBERED = re.compile(r"(.+) (\d{1,3})\.md")


@lru_cache(maxsize=2**14)
def possible_originals(path: str) -> tuple[str, ...]:
    """The folded paths that this one could have been made from, by copying it or a folder."""
    parts = fold_name(path[:-3]).split("/")
    return tuple(
        "/".join([*parts[:place], name, *parts[place + 1 :]]) + ".md"
        for place, part in enumerate(parts)
        for name in _shorter(part)
    )


def is_no_title(path: str) -> bool:
    """Of a name like a copy's: whether it ends as no GM would end a sequel's."""
    return bool(re.search(rf"(?:\(\d+\)|\b(?:{_COPY})\b|-(?:desktop|laptop)\b)", fold_name(path)))


def numbered_before(path: str) -> tuple[str, str] | None:
    """For "Flood 3", those of "Flood" and "Flood 2": a copy takes the first number that's free."""
    found = _NUMBERED.fullmatch(fold_name(path)) if path[-4:-3].isdigit() else None
    return (f"{found[1]}.md", f"{found[1]} {int(found[2]) - 1}.md") if found else None


@lru_cache(maxsize=256)  # a folder's name comes up for each note in it
def _shorter(name: str) -> list[str]:
    names = [name[: found.start()] for found in _HYPHEN.finditer(name)]
    if found := _CLASH.search(name):
        names.append(name[: found.start()])
    if name.startswith("copy of "):
        names.append(name.removeprefix("copy of "))
    while found := _ENDING.search(name, max(len(name) - _LONGEST_ENDING, 0)):
        name = name[: found.start()]
        names.append(name)
    return names
