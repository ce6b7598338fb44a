"""What of a GM's text may reach the players.

This lists what is allowed, never what isn't: plain words, whole links, and whole asides, which
are left out. A text with anything else in it is held back, since we can't tell what it hides.
"""

import re
from collections.abc import Callable

from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.links import LINK, link_from
from vaultfate.ground.problems import quoted

LEFT_OUT = "…"
_PLAIN = re.compile(
    r"""(?: [\w\s.,;!?'"()*+=/@-] | [^\x00-\x7f]
    | :(?=[\s\d'"*_)]|\Z)           # never an address, nor a field::
    | (?:(?<=\d)|(?<=\d\s))%(?![%\w])
    | \#(?=\d+\b(?![/-]))           # a number, never a tag
    | &(?!\#?\w+;) | ~(?!~) | \$(?!\$)
    )*+""",
    re.VERBOSE,
)
# An aside or a link ends where it seems to only if nothing inside it starts a comment or code.
_INSIDE = r"(?:(?!%%|<!--|-->|`|\\).)"
_ASIDE = re.compile(
    rf"""%%(?!%) {_INSIDE}++ %%(?!%)
    | <!-- {_INSIDE}*+ -->
    | \^\[ (?: \[\[ (?:(?![\[\]]){_INSIDE})++ \]\] | (?![\[\]]){_INSIDE} )*+ \]
    | >[ \t]*\[! (?:(?!\n\s*\n){_INSIDE})*+ (?=\n|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_TARGET = re.compile(rf"(?:\\\||{_INSIDE})*+")


class HeldBack(ValueError):
    """The message follows the property's name."""

    def __init__(self, markup: str) -> None:
        super().__init__(
            f"has markup that could hide a secret, at {quoted(markup)}. Use plain words, "
            "whole [[links]] and whole %% comments %%."
        )


def seen_of(link: re.Match[str]) -> str:
    return LEFT_OUT if link["embed"] else link_from(link).words


def plain_words(text: str, words_for: Callable[[re.Match[str]], str] = seen_of) -> str:
    """One line with no asides, and `words_for` each link. Raises HeldBack."""
    parts, position = [], 0
    while position < len(text):
        end = _plain_until(text, position)
        if text.startswith("![", end - 1) and end > position and LINK.match(text, end - 1):
            end -= 1  # the ! of an embed
        if end > position:
            parts.append(text[position:end])
            position = end
        elif aside := _ASIDE.match(text, position):
            position = aside.end()
        elif (link := LINK.match(text, position)) and _is_whole(link):
            parts.append(_checked(words_for(link)))
            position = link.end()
        else:
            raise HeldBack(text[_start_of_word(text, position) :])
    # What lay on either side of an aside may have joined into markup.
    return _checked(one_line("".join(parts)))


def _is_whole(link: re.Match[str]) -> bool:
    if not _TARGET.fullmatch(link[0]):
        return False
    if link["wiki"]:
        return True
    # A bare address with a space in it may not end at the first bracket.
    is_closed = link[0].endswith(f"(<{link['url']}>)") or not re.search(r"\s", link["url"])
    return is_closed and bool(link["embed"] or link["text"].strip())


def _checked(words: str) -> str:
    if (end := _plain_until(words, 0)) < len(words):
        raise HeldBack(words[_start_of_word(words, end) :])
    return words


def _plain_until(text: str, start: int) -> int:
    found = _PLAIN.match(text, start)
    return found.end() if found else start


def _start_of_word(text: str, position: int) -> int:
    return text.rfind(" ", 0, position) + 1
