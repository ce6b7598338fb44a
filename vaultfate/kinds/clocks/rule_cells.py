"""The two kinds of cell in a rule's table."""

import re
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from vaultfate.dice.expressions import Amount, Expression, number_name, parse_expression
from vaultfate.game.rules import Adjust, Deed, MakeStub, RollRule, Rule, Say, Stop
from vaultfate.notes.links import as_words
from vaultfate.notes.problems import did_you_mean, quoted
from vaultfate.notes.tables import unformatted
from vaultfate.reading.cells import is_blank
from vaultfate.reading.fields import BadValue

MAX_CELL = 5000
RESERVED = {
    *("fate", "fate_state", "state", "rule", "every", "roll", "last_check", "day_of_month"),
    *("title", "aliases", "tags", "publish", "draft", "rumour", "rumour_delay", "rumour_told"),
}
_N = r"(-?\d{1,9})"
_NAME = r"\{?([^\W\d][\w-]*(?: [^\W\d][\w-]*){0,3}?)\}?"
_RANGES: list[tuple[str, Callable[..., tuple[float, float]]]] = [
    (rf"=? ?{_N}", lambda n: (n, n)),
    (rf"{_N} ?(?:-|to|\.\.) ?{_N}", lambda low, high: (low, high)),
    (rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))", lambda n: (n, inf)),
    (rf"{_N} ?(?:-|(?:or|and) (?:less|lower|below|under))", lambda n: (-inf, n)),
    (rf"(?:>=|≥) ?{_N}", lambda n: (n, inf)),
    (rf"(?:<=|≤) ?{_N}", lambda n: (-inf, n)),
    (rf"> ?{_N}", lambda n: (n + 1, inf)),
    (rf"< ?{_N}", lambda n: (-inf, n - 1)),
    ("any|always", lambda: (-inf, inf)),
]
_THRESHOLD = re.compile(
    rf"(?:when )?{_NAME}(?: (reaches|hits|falls to|drops to) | ?(>=|≥|<=|≤) ?)(?:{_N}|{_NAME})"
)
_AMOUNT = r"(?:[\d{+-]|d[\d%{]).*"
# The name ends at the first sign that an amount follows, so "gold-d6-1" takes from gold.
_CHANGE = re.compile(rf"\{{?([^\W\d][\w -]{{0,60}}?)\}}? ?(\+=?|-=?|=) ?({_AMOUNT})")
_AMOUNT_FIRST = re.compile(rf"([+-]) ?((?:\d*d)?\d+) (?:to |from )?{_NAME}")
# Words that end in what looks like the next thing to do, with no ; before it.
_RUNS_ON = re.compile(
    r"(?i)(?:^(?:and |then |& )?|[,.] (?:and )?)(?:stop|stub)\.?$"
    r"|(?:[,.]| and| then) (?:[^\W\d]+ ?(?:\+| -|=) ?d?\d\w*\.?$|roll \[\[)"
)
_EMPHASIS = re.compile(r"(?<![\w}])(\*\*?|__?|==|`)(?=\S)(.{1,200}?)(?<=\S)\1(?![\w{])")
_SET = re.compile(rf"set {_NAME} to (.+)")
_PART = re.compile(r'(?:\s*(?i:say|stub):?\s*["“][^"”]*["”]|\[\[[^\[\]]*\]\]|[^;])++')


class Crossing(NamedTuple):
    name: str
    target: Amount
    rising: bool | None  # None for "reaches", which goes the way that the rule moves it


def read_when(typed: str) -> Crossing | list[tuple[float, float]]:
    text = _tidy(typed)
    if crossing := _THRESHOLD.fullmatch(text):
        name, verb, sign, number, other = crossing.groups()
        rising = None if verb in ("reaches", "hits") else sign in (">=", "≥")
        return Crossing(_counter(name), int(number) if number else _counter(other), rising)
    return [_range(part) for part in re.split(r" ?, ?| or (?=-?\d)", text)]


def _range(text: str) -> tuple[float, float]:
    for pattern, ends in _RANGES:
        if found := re.fullmatch(pattern, text):
            # Percentile tables write 100 as 00.
            low, high = ends(*(100 if n == "00" else int(n) for n in found.groups()))
            if low > high:
                raise BadValue("runs backward. Put the lower number first.")
            return low, high
    raise BadValue('is not a total, a range such as 4-5 or 6+, or like "progress reaches 8".')


def read_deeds(typed: str, find_rule: Callable[[str], Rule]) -> tuple[Deed, ...]:
    if len(typed) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    listed = re.sub(r"(?i)<br ?/?>", ";", _unwrapped(typed))
    parts = (_unwrapped(part.strip()) for part in _PART.findall(listed))
    idle = ("nothing", "nothing happens", "no change", "none")
    return tuple(
        _deed(part, find_rule) for part in parts if not is_blank(part) and _tidy(part) not in idle
    )


def _deed(part: str, find_rule: Callable[[str], Rule]) -> Deed:
    verb, *others = re.split(r"(?<=:)(?=[^\s*_`])|\s+", part, maxsplit=1)
    verb, rest = unformatted(verb.rstrip(":.")).rstrip(":").casefold(), "".join(others)
    words = re.sub(r'^["“]([^"”]*)["”]$', r"\1", rest)
    if verb in ("say", "stub") and words == rest and _RUNS_ON.search(rest):
        raise BadValue('runs two things together. Put a ; between them, or the words in "quotes".')
    if verb == "say" and words:
        return Say(words)
    if verb == "stub":
        return MakeStub(words, as_words(words) or "Its rule says that something happens")
    if verb == "stop" and not rest:
        return Stop()
    if verb == "roll" and rest:
        return RollRule(find_rule(re.sub(r"(?i)^on (?=\[)", "", rest)))
    if change := _change(_tidy(part)):
        return change
    hint = did_you_mean(verb, ("say", "stub", "stop", "roll"), 0.6) * (verb not in ("say", "roll"))
    raise BadValue(
        f"has {quoted(part)}, which is not something to do.{hint} Use: progress +1, "
        "progress = {segments}, say ..., roll [[Rule]], stub or stop. Text with a ; goes in "
        '"quotes".'
    )


def _change(text: str) -> Adjust | None:
    if found := _SET.fullmatch(text):
        name, sign, typed = found[1], "=", found[2]
    elif found := _CHANGE.fullmatch(text):
        name, sign, typed = found[1], found[2][0], found[3]
    elif found := _AMOUNT_FIRST.fullmatch(text):
        sign, typed, name = found.groups()
    else:
        return None
    if re.search(r",| (?:and|then) ", typed):
        raise BadValue("runs two things together. Put a ; between them.")
    amount = read_dice(typed)
    if sign == "-":  # "supplies -d4+1" takes away the whole of d4+1
        amount = amount._replace(terms=tuple(t._replace(sign=-t.sign) for t in amount.terms))
    return Adjust(_counter(name), "set" if sign == "=" else "add", amount)


def read_dice(typed: str) -> Expression:
    dice = parse_expression(typed)
    for name in sorted(dice.names):
        _counter(name)
    return dice


def _counter(typed: str) -> str:
    name = number_name(typed)
    if name in RESERVED or name.startswith("fate_"):
        raise BadValue(f"uses {name}, a property that has another job. Choose another name.")
    return name


def _unwrapped(typed: str) -> str:
    """Without bold, italics or backticks that cover the whole of it."""
    found = _EMPHASIS.match(typed)
    return found[2] if found and found.end() == len(typed) else typed


def _tidy(typed: str) -> str:
    plain = unformatted(_EMPHASIS.sub(r"\2", typed[:MAX_CELL]))
    text = re.sub("[–—−]", "-", plain.casefold()).replace("\\", "")
    return " ".join(text.replace("&lt;", "<").replace("&gt;", ">").split()).rstrip(".")
