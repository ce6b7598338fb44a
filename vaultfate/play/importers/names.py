"""A short name for a hook, from its first line."""

import re
import unicodedata
from textwrap import shorten

from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.ground.vocabulary import Vocabulary

MAX_WORDS = 10
MAX_LENGTH = 60

_BOLD = re.compile(r"[^\w*\[]*+(\*\*\*?|__)(.{1,200}?)\1(\s*(?:[:.]|--?(?=\s)|[–—]))?\s*(.*)")
_LABELLED = re.compile(r"((?:\[\[[^\]]*+\]\]|[^:,.;?!\[]){1,200}?)(?::|\s--?|\s?[–—])\s+(.*)")
_DECORATION = re.compile(
    r"%%.*?%%|<[^<>]*+>|[\[(][\w -]++::[^\])]*+[\])]|\s\^[\w-]++$|(?<!\S)#[^\s#\d][^\s#]*+"
    r"|[📅⏳🛫➕] ?\d{4}-\d\d-\d\d|[*`\[\]]|==|~~|(?<!\w)_+|_+(?!\w)|https?://(?:\S*/(?=\w))?"
)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][rst])(?<!\bMrs)\.(?:\s|$)|(?<=[?!])\s")
_CLAUSE_END = re.compile(r"[,;:](?!\d)|\s[-–—(]|[–—]")


def name_and_rest(line: str, words: Vocabulary) -> tuple[str, str]:
    """The rest is the whole line, unless the name was a label that holds nothing more."""
    label, rest = label_and_rest(line)
    if words.made_of(label, "hook", "quest", "thread", "ongoing", "finished", "filler"):
        return name_and_rest(rest, words) if rest else (short_name(label), "")  # "Hook 3: ..."
    name = short_name(label or rest)
    return name, rest if name == _trimmed(one_line(label).strip("*_ ")) else line


def label_and_rest(line: str) -> tuple[str, str]:
    """In "**Wenna** wants her ring back", the bold only starts a sentence."""
    if bold := _BOLD.fullmatch(line):
        _, label, gap, rest = bold.groups()
        runs_on = rest[:1].islower() or rest.startswith((",", "'", "’"))
        if gap or label.endswith(":") or not runs_on:
            inner = _LABELLED.fullmatch(label)  # "**Hook 2: Tax**"
            numbered = inner and re.search(r"\d$", inner[1])
            return inner[2] if inner and numbered else label, rest
    plain = _LABELLED.fullmatch(line)
    return (plain[1], plain[2]) if plain and len(words_of(plain[1]).split()) <= 6 else ("", line)


def short_name(text: str) -> str:
    """Its first sentence or clause if that is short. A cut in mid-thought shows as one."""
    name = _trimmed(words_of(text[:2000]))
    if name.count(" ") > 5 or len(name) > MAX_LENGTH:
        name = _trimmed(_SENTENCE_END.split(name, maxsplit=1)[0])
    clauses = (name[: end.start()] for end in _CLAUSE_END.finditer(name))
    for each in (name, *(clause for clause in clauses if clause.count(" ") > 4)):
        if each.count(" ") < MAX_WORDS and len(each) <= MAX_LENGTH:
            return _trimmed(each[:1].upper() + each[1:])
    cut = shorten(" ".join(name.split()[:MAX_WORDS]), MAX_LENGTH - 1, placeholder="")
    cut = re.sub(r"(?: [^\W\dA-Z]{1,3})+$", "", cut) or name[: MAX_LENGTH - 1]  # "of the", "de la"
    return _trimmed(cut[:1].upper() + cut[1:]) + "…"


def words_of(markdown: str) -> str:
    shown = as_words(LINK.sub(lambda link: "" if link["embed"] else link[0], markdown))
    return unescaped(one_line(unicodedata.normalize("NFC", _DECORATION.sub("", shown))))


def _trimmed(text: str) -> str:
    """Without a number, emoji, punctuation or half a pair of quotes at its ends."""
    text = re.sub(r"^[^\w\"“(¿¡]*(?:\d+[.):]\s)?", "", text).rstrip(" .,;:–—/-")
    if sum(map(text.count, '"“”')) % 2 or re.fullmatch('["“][^"“”]*["”]', text):
        text = re.sub('["“”]', "", text)
    return (text.partition(" (")[0] if text.count("(") > text.count(")") else text).rstrip(" .,")
