"""Quoting the GM's own words in one line of another note."""

import re

from vaultfate.ground.markdown.escaping import inline, one_line
from vaultfate.ground.markdown.links import LINK, Names, link_from
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments
from vaultfate.vault.source import Source

MAX_LENGTH = 420
_MAX_READ = 5000
_NOT_WORDS = (
    r"(?ms)<!--.*?(?:-->|\Z)|^[ >]*(`{3,}|~{3,}).*?(?:^[ >]*\1|\Z)|`\$?=[^`\n]*`"
    r"|^[ >]*(?:#{1,6} |\||---)[^\n]*|^[ >]*(?:\[![^\]\n]*\][+-]?|[-*+] (?:\[.\] )?)|^[ >]+"
    r"|\[\^[^\]\n]*\]|(?<!\S)\^[\w-]+[ \t]*$"
)
_END_OF_AN_ITEM = r"(?m)^([ >]*[-*+] .*[\w\]*)”])[ \t]*(?=\n[ >]*[-*+] )"
_A_LIST = r"(?m)\s*(?:^[ \t>]*[-*+] .*\n?){1,9}"
# A tag or an inline field would be taken for the quoting note's own.
_TAKES_EFFECT = r"(?<!\S)#(?=\w)|(?<=:):"
_SENTENCE_END = r"""(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?]["”’*_)]*(?= )|[。！？]"""
_LEADS_ON = r":([*_]*+)$"
_ENDS = (".", "!", "?", "…", "。", "！", "？")


def quote(words: str, path: str, names: Names, length: int = MAX_LENGTH) -> str:
    """Whole sentences, with links that work from anywhere. `path` is where they stand now."""

    def relinked(found: re.Match[str]) -> str:
        link = link_from(found)
        if found["embed"]:
            return ""
        if found["wiki"] and link.target and not link.target.startswith("."):
            shows_folders = "/" in link.target and not link.alias
            return found[0].replace("\\|", "|")[:-2] + f"|{link.name}" * shows_folders + "]]"
        paths = names.resolve(link, path) if link.target else [path]
        return names.link(paths[0], link.alias) if paths else link.words

    text = re.sub(_END_OF_AN_ITEM, r"\1;", blank_comments(words[:_MAX_READ].replace("\r", "")))
    text = one_line(re.sub(_NOT_WORDS, " ", text)).replace("**", "")  # bold is for our own labels
    text = _shortened(one_line(LINK.sub(relinked, text)), length)
    return as_sentence(re.sub(_TAKES_EFFECT, r"\\\g<0>", inline(text))) if text else ""


def capitalised(text: str) -> str:
    """Unless its first word has capitals of its own, or is an address."""
    return text[0].upper() + text[1:] if re.match(r"[^\W\dA-Z_]+(?: |$)", text) else text


def as_sentence(text: str) -> str:
    if text.rstrip("\"”’'*_)").endswith(_ENDS):
        return text
    if leads_on := re.search(_LEADS_ON, text):
        return f"{text[: leads_on.start()]}…{leads_on[1]}"
    return text.rstrip(",;") + "."


def quote_description(note: Note, source: Source, length: int = MAX_LENGTH) -> str:
    """With the list that it leads into, if it ends in a colon."""
    from vaultfate.ground.markdown.descriptions import find_description
    from vaultfate.vault.vocabulary import vocabulary_of

    words, _, passage = find_description(note, vocabulary_of(source))
    if passage and words.rstrip("*_ ").endswith(":"):
        items = re.compile(_A_LIST).match(note.view, passage.end, passage.end + _MAX_READ)
        words += items[0] if items else ""
    return quote(words, note.path, source.names, length)


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    outside_links = LINK.sub(lambda found: "x" * len(found[0]), text)[: length + 1]
    ends = [found.end() for found in re.compile(_SENTENCE_END).finditer(outside_links, length // 4)]
    cut = outside_links.rfind(" ")
    kept = text[: ends[-1]] if ends else text[: cut if cut > 0 else length].rstrip(",;: ") + "…"
    # Text to read aloud is often all in italics, whose end the cut would take.
    return kept + "*" * (kept.startswith("*") and kept.count("*") % 2)
