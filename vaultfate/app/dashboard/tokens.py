"""The tokens around a box, which keep a merged tick from landing on another.

Obsidian Sync merges with diff-match-patch, which puts an `x` wherever half of the text around it
matches, and one box's `- [ ] ` is like any other's. So each box has a comment of random dots on
both sides of its brackets, the first at the end of the line above, and both change with its
meaning. A tick then finds its own box or none.

The merge looks only as far as it takes to tell a box from the rest, which would be too few dots
to rule out a match by chance. So neighbours go in pairs that share the dots nearest the brackets.
"""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256

# Braille patterns: 256 characters that spell nothing. Letters would match by chance too often.
_FIRST_DOT = 0x2800
_SHARED, _OWN = 4, 11  # together longer than the text between the two, or a merge would keep that
_DOTS = "[\u2800-\u28ff]"
_AFTER = re.compile(rf"(?<=\] )%%(?:{_DOTS}{{{_SHARED}}})?({_DOTS}{{{_OWN}}})%% ")
_BEFORE = re.compile(rf" ?%%{_DOTS}{{{_SHARED + _OWN}}}%%")


def token_for(meaning: str) -> str:
    digest = sha256(meaning.encode(errors="replace")).digest()
    return "".join(chr(_FIRST_DOT + byte) for byte in digest[:_OWN])


def box_line(label: str, token: str, ticked: bool) -> str:
    """`surround_boxes` finishes it."""
    return f"- [{'x' if ticked else ' '}] %%{token}%% {label}"


def token_in(line: str) -> str:
    found = _AFTER.search(line)
    return found[1] if found else ""


def surround_boxes(lines: Sequence[str]) -> list[str]:
    tokens = {at: token for at, line in enumerate(lines) if (token := token_in(line))}
    # The last of an odd number joins the pair before it.
    pair_of = {at: min(nth, len(tokens) - 2) // 2 for nth, at in enumerate(tokens)}
    pairs: dict[int, str] = {}
    for at, pair in pair_of.items():
        pairs[pair] = token_for(pairs.get(pair, "") + tokens[at])
    marked: list[str] = []
    for at, line in enumerate(lines):
        if at in tokens:
            shared = pairs[pair_of[at]]
            item = marked.pop() + " " if marked and marked[-1].startswith("- ") else ""
            marked.append(f"{item}%%{token_for(tokens[at])}{shared[-_SHARED:]}%%")
            line = line.replace(tokens[at], shared[:_SHARED] + tokens[at], 1)
        marked.append(line)
    return marked


def without_tokens(lines: Iterable[str]) -> list[str]:
    return [_AFTER.sub("", _BEFORE.sub("", line)) for line in lines if not _BEFORE.fullmatch(line)]
