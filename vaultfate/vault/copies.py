"""Telling a copy of one of our notes, in any folder, from a sequel or a rewritten duplicate.

A like name or a like log raises the doubt. The words decide, less those of any boilerplate.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice, takewhile

from vaultfate.ground.markdown.links import LINK, Link, link_from, read_link
from vaultfate.ground.markdown.marked_block import without_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.draft import Draft

_KEPT = (
    r"back-?ups?|bak|old|v1|archiv\w*|alt|sicherung|sauvegarde|respaldo|conflict\w*|(?:desk|lap)top"
)
_COPY = rf"copy|[ck][oó]pi[ae]?|копия|コピー|副本|복사본|{_KEPT}"
_ENDING = rf"(?:[ _.]|[ _][-—] )(?:v?\d[\d.-]*|{_COPY})$| ?(?:\([^(]*\)|\[[^\[]*\])$"
# OneDrive adds a hyphen and the computer's name, which may be anything.
_JOINT = r"(?<=\S)(?:-(?=\w)|_)"
_BACKUP = rf"(?:^|[/(])_?(?:{_KEPT})[\d -]*[/)]|back-?up|\.bak\b"
_DATED_LINE = re.compile(r"\n[-*+] +([^:\n]*\d[^:\n]*: .*)")
_MAKERS = ("thread", "source", "board")
_SET_AT_BIRTH = ("game_date", "posted", *_MAKERS)
_CHANGED_IN_PLAY = ("status", "fate_state", "last_check", "publish", "draft")
_FEW = 8  # of one name, so that the pairs stay few


@lru_cache(maxsize=1)  # what a step writes makes no note a copy
def find_copies(
    notes: frozenset[tuple[str, str]], draft: Draft, homes: tuple[str, ...]
) -> dict[str, str]:
    """Of paths with their kinds: each copy, with its original. Originals belong in `homes`."""
    kinds = dict(notes)
    pairs, derived = _by_name(kinds, draft)

    @cache
    def rank(path: str) -> tuple[object, ...]:
        """The original comes first. It is the one that the dashboard or the Chronicle knows."""
        ours = (p for p, kind in kinds.items() if kind in ("world", "chronicle"))
        link = rf"\[\[(?:{re.escape(path[:-3])}|{re.escape(name_of(path))})[\]|\\]"
        is_known = any(re.search(link, draft.note(each).view) for each in ours)
        seems = _kept_words(path), path in derived, not path.startswith(homes), not is_known
        is_plain = unicodedata.is_normalized("NFC", path)
        return *seems, -len(_log(draft.note(path))), path.count("/"), not is_plain, len(path), path

    with suppress(Unreadable):
        for alike in _by_rolls(kinds, draft):
            first = min(alike, key=rank)
            pairs = {tuple(sorted((first, p))): False for p in alike if p != first} | pairs
    near: dict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        for path in pair:
            near[path].update(pair)

    @cache
    def holders(kind: str) -> dict[str, set[str]]:
        by_line = defaultdict(set)
        for path in (path for path in kinds if kinds[path] == kind):
            for line in _prose(draft.note(path)):
                by_line[line].add(path)
        return by_line

    def boilerplate(*notes: Note) -> set[str]:
        """Their lines that a note which is no kin of theirs has too."""
        kin, held = near[notes[0].path] | near[notes[1].path], holders(kinds.get(notes[0].path, ""))
        return {line for note in notes for line in _prose(note) if not held[line] <= kin}

    originals: dict[str, str] = {}
    for pair, by_name in pairs.items():
        with suppress(Unreadable):
            one, other = map(draft.note, pair)
            kind = kinds.get(one.path) or kinds[other.path]
            if kind != "world" and _born_apart(one, other, draft):
                continue
            if not by_name and not _played_as_one(one, other, kind):
                continue
            original, copy = sorted((one, other), key=lambda note: rank(note.path))
            if kind == "world":
                is_copy = copy.value("seed") == original.value("seed")
            elif by_name:
                is_copy = _is_copy(copy, original, boilerplate(copy, original), draft)
            else:
                is_copy = len(" ".join(_prose(copy) - boilerplate(copy, original)).split()) >= 5
            if is_copy:
                originals[copy.path] = min(
                    original.path, originals.get(copy.path, copy.path), key=rank
                )

    def first_of(path: str) -> str:
        return first_of(originals[path]) if path in originals else path

    return {copy: first_of(copy) for copy in originals}


def is_backup(path: str) -> bool:
    return bool(re.search(_BACKUP, fold_name(path)))


def _by_name(
    kinds: Mapping[str, str], draft: Draft
) -> tuple[dict[tuple[str, ...], bool], set[str]]:
    """The pairs whose names are alike, and those of them whose name is another's and more."""
    named, pairs, derived = defaultdict(list), set[tuple[str, str]](), set[str]()
    for path, kind in sorted(kinds.items()):
        named[kind, fold_name(name_of(path))].append(path)
    for (kind, name), paths in named.items():
        cuts = (found.start() for found in re.finditer(r"[\W_]", name))
        has_kin = any((kind, name[:at]) in named or (kind, name[at + 1 :]) in named for at in cuts)
        shorter = _shorter(name) if has_kin else []
        derived.update(paths if any((kind, each) in named for each in shorter) else ())
        # A copy takes the first number that is free, so "Flood 3" may be of "Flood 2".
        stem, _, number = name.rpartition(" ")
        shorter += [f"{stem} {int(number) - 1}"] if number.isdecimal() and stem in shorter else []
        others = [other for key in (name, *shorter) for other in named.get((kind, key), ())[:_FEW]]
        pairs.update((path, other) for path in paths for other in others)
    # A backup is one still when its original has been taken out of play.
    might_be = (p for p in kinds if any(sign in p.lower() for sign in ("bac", "bak", "old", "arc")))
    for path in filter(is_backup, might_be):
        links = map(Link, (name := fold_name(name_of(path)), *_shorter(name)))
        found = (p for link in links for p in draft.source.names.resolve(link, path)[:_FEW])
        pairs.update(
            (path, other) for other in found if other not in kinds and not is_backup(other)
        )
    return {tuple(sorted(pair)): True for pair in sorted(pairs) if pair[0] != pair[1]}, derived


def _by_rolls(kinds: Mapping[str, str], draft: Draft) -> Iterator[list[str]]:
    """Each set of live pieces with the same first roll, on the same day, and the same words."""
    opened = defaultdict(list)
    for path in (p for p in sorted(kinds) if kinds[p] in ("thread", "quest", "conflict", "clock")):
        note = draft.note(path)
        if note.value("fate_state") not in ("closed", "faded", "gone"):
            for line in islice(_DATED_LINE.finditer(note.view), 1, 2):
                opened[kinds[path], *re.findall(r"\d+", line[1])].append(note)
    for notes in (notes for notes in opened.values() if len(notes) > 1):
        alike = defaultdict(list)
        for note in notes:
            alike[frozenset(_prose(note))].append(note.path)
        yield from (paths for paths in alike.values() if len(paths) > 1)


def _shorter(name: str) -> list[str]:
    """The names that this one could have been made from."""
    names = [name[: found.start()] for found in re.finditer(_JOINT, name)]
    names.append(re.sub(rf"^(?:{_COPY})(?: of| von| de| -)? ", "", name))
    while found := re.search(_ENDING, name):
        names.append(name := name[: found.start()])
    return names


def _born_apart(note: Note, other: Note, draft: Draft) -> bool:
    """We too number a stub or job whose name is taken, but then its maker's log links to it."""
    born = ((note.value(key), other.value(key)) for key in _SET_AT_BIRTH)
    if any(ours and theirs and ours != theirs for ours, theirs in born):
        return True
    links = (read_link(note.value(key)) for key in _MAKERS if note.value(key))
    makers = (path for link in links for path in draft.source.names.resolve(link, note.path))
    logs = (draft.note(path).view for path in makers if note.name != other.name)
    return any(f"{note.name}]]" in log and f"{other.name}]]" in log for log in logs)


def _played_as_one(note: Note, other: Note, kind: str) -> bool:
    """With more of the same dice than chance would give."""
    logs = _log(note), _log(other)
    return _shared(*logs) == min(map(len, logs)) >= (2 if kind == "thread" else 4)


def _is_copy(copy: Note, original: Note, boilerplate: set[str], draft: Draft) -> bool:
    """Either may have been typed in or played since the copy was made."""
    logs = _log(copy), _log(original)
    shared, shortest = _shared(*logs), min(map(len, logs))
    is_kept = _kept_words(copy.path) > _kept_words(original.path)
    is_twin = fold_name(copy.path) == fold_name(original.path)
    is_twin |= is_backup(copy.path) > is_backup(original.path)
    if (shared >= 2 and (is_kept or copy.name == original.name)) or (shared and is_twin):
        return True
    if ((shortest and not shared) or shared == 1 < shortest) and not (is_kept or is_twin):
        return False  # it has a history of its own
    prose, old = _prose(copy) - boilerplate, _prose(original) - boilerplate
    if prose:
        return bool(old) and (_alike(prose, old) or prose <= old | _former_prose(original, draft))
    # A blank sequel and a blank copy differ in nothing until a die is rolled.
    is_no_title = (
        is_kept or is_twin or re.search(rf"\(\d+\)|\b(?:v\d+|{_COPY})\b", fold_name(copy.name))
    )
    is_doubtful = not old and (shared >= 2 or bool(is_no_title))
    return is_doubtful and _alike(_properties(copy), _properties(original))


def _kept_words(path: str) -> int:
    """How many words in it say that a note is kept, and not meant for play."""
    return len(re.findall(rf"(?<![^\W_])(?:{_KEPT})(?![^\W_])", fold_name(path)))


def _former_prose(thread: Note, draft: Draft) -> set[str]:
    """What it said at each twist, which the stubs quote."""
    links = filter(None, map(LINK.search, re.findall("Twist of Fate.*", thread.view)))
    stubs = (p for link in links for p in draft.source.names.resolve(link_from(link), thread.path))
    return {line for path in stubs for line in _prose(draft.note(path))}


_words = lru_cache(maxsize=2**14)(words)


def _log(note: Note) -> list[str]:
    return [*map(_words, _DATED_LINE.findall(note.view))]


def _shared(log: list[str], other: list[str]) -> int:
    """How many lines they begin with alike. A remark may have been added to either."""
    alike = (a.startswith(b) or b.startswith(a) for a, b in zip(log, other, strict=False))
    return len(list(takewhile(bool, alike)))


def _prose(note: Note) -> set[str]:
    lines = _DATED_LINE.sub("", "\n" + without_block(note.body)).split("\n")
    prose = (line for line in lines if not line.lstrip().startswith(("#", "<!--")))
    return {*map(_words, prose), words(note.value("description"))} - {""}


def _properties(note: Note) -> set[str]:
    values = (note.value(key) for key in note.ours if key not in _CHANGED_IN_PLAY)
    return {value.casefold() for value in values if re.search(r"[^\W\d]", value)}


def _alike(lines: set[str], others: set[str]) -> bool:
    """Only the lines that differ count, since two notes from one template share all the rest."""
    one, other = (set(re.findall(r"\w+", " ".join(x))) for x in (lines - others, others - lines))
    return not one or not other or len(one & other) > 0.8 * min(len(one), len(other))
