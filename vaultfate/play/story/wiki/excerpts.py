"""Copying a few words out of the wiki, so that they stay words."""

import re
from collections.abc import Callable

from vaultfate.ground.markdown.escaping import literal, one_line, unescaped
from vaultfate.ground.markdown.links import LINK, Link, as_words, link_from
from vaultfate.vault.fields import keyword

MAX_LENGTH = 170
_MAX_READ = 2000
_PLUGIN_CODE = re.compile(r"`\s*(?:\$?=|dice)|\b(?:INPUT|VIEW|BUTTON)\[|<%|\{\{")
_DECORATION = re.compile(
    r"</?[a-zA-Z][^<>]*>|\[\^[^\]]*\]|(?<!\S)\^[\w-]+$|(?<!\S)#[^\W\d][\w/-]*"
    r"|(?<!\\)(?:[*`]|==|(?<!\w)_+|_+(?!\w))"
)
_STRUCK_OUT = re.compile(r"~~[^~]*~~")
_BLANKS = {"", "none", "n a", "na", "tbd", "tba", "todo", "to do", "unknown", "null", "wip"}
_BLANKS |= {"none known", "none yet", "placeholder", "text", "true", "false"}
_PROMPTS = ("describe the ", "describe this ", "lorem ipsum")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.!?])\s|(?<=\ue000[.!?])\s|(?<=[。！？])")
_UNFINISHED = re.compile(r"(?::| (?:of|the|an?|and|or|but))[*_ ]*$")
_CLAUSE_END = re.compile(r"[,;:] |\s?[—–]| \(")
_SLOT = "\ue000"  # stands for a link while the text is cut
_SHORT = 25  # a sentence or clause of fewer letters says too little by itself


def excerpt(typed: str, link: Callable[[Link], str], room: int = 0) -> str:
    """Markdown in which only links work: one sentence, or more if there is `room`.

    Empty if it says nothing.
    """
    typed = one_line(typed[:_MAX_READ].replace(_SLOT, ""))
    links: list[Link] = []

    def set_aside(found: re.Match[str]) -> str:
        target = link_from(found)
        if found["embed"]:
            return ""
        if not target.target or "://" in target.target:
            return target.alias
        links.append(target)
        return _SLOT

    text = sentences(LINK.sub(set_aside, _STRUCK_OUT.sub("", typed)), room)
    if _PLUGIN_CODE.search(text):
        return ""
    text = one_line(unescaped(_DECORATION.sub("", text))).lstrip(":-–— ").rstrip(".,;: ")
    if _SLOT not in text and (keyword(text) in _BLANKS or text.casefold().startswith(_PROMPTS)):
        return ""
    first, *rest = literal(shortened(text, max(room, MAX_LENGTH))).split(_SLOT)
    linked = (link(target) + after for target, after in zip(links, rest, strict=False))
    return re.sub(r"!(?=\[)", "! ", first + "".join(linked))


def plain(markdown: str) -> str:
    """An excerpt as a reader sees it, for JSON or the terminal."""
    return unescaped(as_words(markdown))


def shortened(text: str, length: int) -> str:
    """Cut after a clause if that can be done, else after a word."""
    if len(text) <= length:
        return text
    ends = [found.start() for found in _CLAUSE_END.finditer(text, length // 2, length)]
    return (text[: ends[-1]] if ends else text[:length].rsplit(" ", 1)[0]).rstrip(",;: ") + "…"


def sentences(text: str, length: int) -> str:
    """As many as fit, and never fewer than one. A last that leads on, or breaks off, is left."""
    ends = [found.start() for found in _SENTENCE_END.finditer(text, _SHORT)]
    if not (ends and _UNFINISHED.search(text)):
        ends.append(len(text))
    return text[: max((end for end in ends if end <= length), default=ends[0])]
