"""What of a GM's text may reach the players: a rumour's words, and a deadline that they know.

This lists what is allowed, never what isn't: plain words, whole links, and whole asides, which
are left out. A text with anything else in it is held back, since we can't tell what it hides.
"""

import re
from collections.abc import Callable

from vaultfate.core.recorder import Recorder
from vaultfate.ground.markdown.escaping import inline, one_line
from vaultfate.ground.markdown.links import LINK, link_from
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import Unreadable, quoted
from vaultfate.play.pieces.rumours.rules import Rumour, thread_that_shows

LEFT_OUT = "…"
_PLAIN = r"""(?x)(?: [\w\s.,;!?'"()*+=/@-] | [^\x00-\x7f]
    | :(?=[\s\d'"*_)]|\Z)           # never an address, nor a field::
    | (?:(?<=\d)|(?<=\d\s))%(?![%\w])
    | \#(?=\d+\b(?![/-]))           # a number, never a tag
    | &(?!\#?\w+;) | ~(?!~) | \$(?!\$)
    )*+"""
# An aside or a link ends where it seems to only if nothing inside it starts a comment or code.
_INSIDE = r"(?:(?!%%|<!--|-->|`|\\).)"
_ASIDE = rf"""(?xs)%%(?!%) {_INSIDE}++ %%(?!%)
    | <!-- {_INSIDE}*+ -->
    | \^\[ (?: \[\[ (?:(?![\[\]]){_INSIDE})++ \]\] | (?![\[\]]){_INSIDE} )*+ \]
    | >[ \t]*\[! (?:(?!\n\s*\n){_INSIDE})*+ (?=\n|\Z)"""
_TARGET = rf"(?:\\\||{_INSIDE})*+"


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
        elif aside := re.compile(_ASIDE).match(text, position):
            position = aside.end()
        elif (link := LINK.match(text, position)) and _is_whole(link):
            parts.append(_checked(words_for(link)))
            position = link.end()
        else:
            raise HeldBack(text[_start_of_word(text, position) :])
    # What lay on either side of an aside may have joined into markup.
    return _checked(one_line("".join(parts)))


def _is_whole(link: re.Match[str]) -> bool:
    if not re.fullmatch(_TARGET, link[0]):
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
    found = re.compile(_PLAIN).match(text, start)
    return found.end() if found else start


def _start_of_word(text: str, position: int) -> int:
    return text.rfind(" ", 0, position) + 1


def known_deadline(rumour: Rumour, recorder: Recorder) -> str:
    thread = thread_that_shows(recorder.world, rumour)
    if not thread:
        return ""
    if thread.deadline_hint:
        hint = for_players(thread.deadline_hint, thread.path, "deadline_hint", recorder)
        return f" ({hint})" if hint else ""
    if thread.deadline_known and thread.deadline:
        dates = thread.deadline._replace(remark="").format(recorder.world.calendar)
        return f" (deadline: {dates})"
    return ""


def for_players(text: str, path: str, key: str, recorder: Recorder) -> str:
    """A property's text with no comments, embeds or links, and no name of a note of ours."""
    note = recorder.note(path)
    ours = recorder.catalog.secret_paths()
    secret, unknown = _secret_names(ours, recorder)

    def words(found: re.Match[str]) -> str:
        link = link_from(found)
        shown, targets = link.words, recorder.names.resolve(link, path)
        # A link to no note at all may be to a thread by its title.
        to_ours = not targets or not ours.isdisjoint(targets)
        in_doubt = not unknown.isdisjoint(targets) if targets else bool(unknown)
        if found["embed"] or in_doubt or (to_ours and _bare(shown) in secret):
            message = f"{found[0]} is secret, so the news has … in its place. Reword it there."
            recorder.warn(path, message, note.line_of(key))
            return LEFT_OUT
        return shown

    return inline(plain_words(text, words))


def _secret_names(paths: set[str], recorder: Recorder) -> tuple[set[str], set[str]]:
    """Also the paths of notes that are too broken to give their titles."""
    names, unknown = [], set()
    for path in paths:
        names.append(name_of(path))
        try:
            note = recorder.note(path)
            names += [note.value("title"), note.value("new_title"), *note.items("aliases")]
        except Unreadable:
            unknown.add(path)
    return set(map(_bare, names)), unknown


def _bare(name: str) -> str:
    return heading_key(fold_name(name)) or name
