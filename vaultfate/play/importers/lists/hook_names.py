"""A short name for a hook, from its first line."""

import re
import unicodedata

from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.play.importers.lists.sections import is_state

MAX_WORDS = 10
MAX_LENGTH = 60

_BOLD = re.compile(r"[^\w*\[]*+(\*\*\*?|__)(?P<name>.{1,200}?)\1(?P<rest>.*)")
_SEPARATOR = re.compile(r"\s*(?:[:.]|--?(?=\s)|[–—])\s*")
_LABELLED = re.compile(r"(?P<name>(?:\[\[[^\]]*+\]\]|[^:,.;?!\[]){1,200}?)(?::|\s--?|\s?[–—])\s+")
_TOLD = re.compile(r"[^:,.*\"“]{1,30}, [^:.\"“]{1,40}: (?=[\"“])")  # Ilse, a cook: "...
_URL = re.compile(r"<?https?://[^\s>]++>?")
_DECORATION = re.compile(
    r"%%.*?%%|<[^<>]*+>|[\[(][\w -]++::[^\])]*+[\])]|\s\^[\w-]++$|(?<!\S)#[^\s#\d][^\s#]*+"
    r"|[📅⏳🛫➕] ?\d{4}-\d\d-\d\d|[*`\[\]]|==|~~|(?<!\w)_+|_+(?!\w)"
)
_NUMBERING = re.compile(
    r"(?i)^(?:\d+[.):]\s"
    r"|(?:plot |side )?(?:hook|quest|thread|rumou?r|idea|bounty|job)\s?#?\d*(?::|\s[-–—]))\s*"
)
_HEARSAY = re.compile(
    r"(?i)^(?:there(?:['’]s| is| are| was| were| ha(?:ve|s) been)|it is said|(?:they|some) say"
    r"|apparently|(?:rumou?rs?|word) (?:has it|is|says?)|according to [^,]{1,40},|maybe|perhaps)"
    r",?(?: that)?\s+"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Mt|Lt|vs))(?<!\bMrs)\.(?:\s|$)|(?<=[?!])\s"
)
_CLAUSE_END = re.compile(r"[,;:](?!\d)|\s[-–—(]|[–—]")
_NEW_CLAUSE = re.compile("(?i)so|because|which|who|whom|whose|where|when|while|if|unless|until")
_JOINING = re.compile(
    f"{_NEW_CLAUSE.pattern}|and|but|or|that|as|after|before|of|in|on|at|to|for|from|with|by|near"
    "|into|about|around|across|through|under|over|beneath|behind|between|during|without|against"
)
_VERB = re.compile("is|are|was|were|has|have|had|will")
_SETTING = re.compile(
    r"(?i)^(?:in|at|on|near|beneath|under|after|during|when|while) [^,]{1,60}, (?=(?:\S+ ){5})"
)
_ENDS_A_THOUGHT = re.compile("and|but|or|that|as|after|before")
_DANGLING = re.compile(
    f"{_JOINING.pattern}|an?|the|is|are|was|were|be|been|has|have|had|his|her|their|its|your|my"
    "|our|this|these|some|not|will|can|may|could|would|he|she|we|they|why|how|what"
)


def name_and_rest(line: str) -> tuple[str, str]:
    """The rest is the whole line, unless the name was a label that holds nothing more."""
    label, rest = "", line
    if labelled := bold_label(line):
        label, rest = labelled
    elif (plain := _LABELLED.match(line)) and len(words_of(plain["name"]).split()) <= 6:
        label, rest = plain["name"], line[plain.end() :]
    if _NUMBERING.fullmatch(words_of(label).rstrip(":") + ":") or is_state(label):
        label = ""  # as in "Hook 3: ..." or "Pending: ..."
        rest = bold["name"] if (bold := _BOLD.fullmatch(rest)) else rest
    if (title := _BOLD.fullmatch(rest)) and _is_title(title):
        return short_name(title["name"]), line
    if told := _TOLD.match(line):
        return short_name(line[told.end() :]), line
    name = short_name(label or rest)
    whole = not LINK.search(label) and name == _NUMBERING.sub("", _trimmed(label.strip("*_ ")))
    return name, rest if label and whole else line


def _is_title(bold: re.Match[str]) -> bool:
    """As in "**Lights Out** in Saltmere", where the rest only places it."""
    after = bold["rest"].split()
    return " " in bold["name"] and bool(after) and after[0] in ("in", "at", "near", "from")


def bold_label(line: str) -> tuple[str, str] | None:
    """And what follows. In "**Wenna** wants her ring back", the bold only starts a sentence."""
    bold = _BOLD.fullmatch(line)
    if not bold:
        return None
    gap = _SEPARATOR.match(bold["rest"])
    after = bold["rest"][gap.end() if gap else 0 :].strip()
    runs_on = after[:1].islower() or after.startswith((",", "'", "’"))
    return (bold["name"], after) if gap or bold["name"].endswith(":") or not runs_on else None


def short_name(text: str) -> str:
    words = _NUMBERING.sub("", _trimmed(words_of(text[:2000])))
    if words.count(" ") > 5 or not _is_short(words):
        words = _HEARSAY.sub("", words)
        words = _shortened(_trimmed(_SENTENCE_END.split(words, maxsplit=1)[0]))
    words = _trimmed(words)
    return words[:1].upper() + words[1:]


def words_of(markdown: str) -> str:
    shown = as_words(LINK.sub(lambda link: "" if link["embed"] else link[0], markdown))
    words = _DECORATION.sub("", _URL.sub("", shown))
    if not words.strip() and (url := _URL.search(shown)):
        words = re.sub(r"[-_]", " ", url[0].partition("?")[0].rstrip("/>").rpartition("/")[2])
    return unescaped(one_line(unicodedata.normalize("NFC", words)))


def _is_short(text: str) -> bool:
    return len(text.split()) <= MAX_WORDS and len(text) <= MAX_LENGTH


def _shortened(sentence: str) -> str:
    """Up to the last natural break that fits. A cut in mid-thought shows as one."""
    if _is_short(sentence) or _is_short(sentence := _SETTING.sub("", sentence)):
        return sentence
    clauses = [sentence[: end.start()] for end in _CLAUSE_END.finditer(sentence)]
    if fitting := [clause for clause in clauses if _is_short(clause) and clause.count(" ") > 3]:
        return fitting[0]
    words = sentence.split()
    counts = [n for n in range(MAX_WORDS, 0, -1) if _is_short(" ".join(words[:n]) + "…")]
    clean = [n for n in counts if n < len(words) and not _DANGLING.fullmatch(words[n - 1])]
    strong = [n for n in reversed(clean) if n > 3 and _NEW_CLAUSE.fullmatch(words[n])]
    weak = [n for n in clean if n > 5 and _JOINING.fullmatch(words[n])]
    subject = [n for n in reversed(clean) if n > 3 and _VERB.fullmatch(words[n])]
    subject = [] if any(map(_VERB.fullmatch, words[:4])) else subject
    count = (strong or subject or weak or clean or [1])[0]
    name = " ".join(words[:count])
    if strong or subject or (weak and _ENDS_A_THOUGHT.fullmatch(words[count])):
        return name
    return _trimmed(name[: MAX_LENGTH - 1]) + "…"


def _trimmed(text: str) -> str:
    """Without emoji, punctuation or half a pair of quotes at its ends."""
    text = re.sub(r"^[^\w\"“(¿¡]+", "", text).rstrip(" .,;:–—-")
    if sum(map(text.count, '"“”')) % 2 or re.fullmatch('["“][^"“”]*["”]', text):
        text = re.sub('["“”]', "", text)
    return (text.partition(" (")[0] if text.count("(") > text.count(")") else text).rstrip(" .,")
