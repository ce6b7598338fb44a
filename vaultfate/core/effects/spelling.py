"""The small parts of effects and rules, however they are typed."""

import re

from vaultfate.core.effects.effects import Adjust
from vaultfate.ground.dice.expressions import Expression, number_name, parse_expression
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.vault.fields import BadValue

MAX_CELL = 5000
RESERVED = {
    *("fate", "fate_state", "state", "rule", "every", "roll", "last_check", "day_of_month"),
    *("title", "aliases", "tags", "publish", "draft", "rumour", "rumour_delay", "rumour_told"),
}
NAME = r"\{?([^\W\d][\w-]*(?: [^\W\d][\w-]*){0,3}?)\}?"
_AMOUNT = r"(?:[\d{+-]|d[\d%{]).*"
# The name ends at the first sign that an amount follows, so "gold-d6-1" takes from gold.
_CHANGE = re.compile(rf"\{{?([^\W\d][\w -]{{0,60}}?)\}}? ?(\+=?|-=?|=) ?({_AMOUNT})")
_AMOUNT_FIRST = re.compile(rf"([+-]) ?((?:\d*d)?\d+) (?:to |from )?{NAME}")
_EMPHASIS = re.compile(r"(?<![\w}])(\*\*?|__?|==|`)(?=\S)(.{1,200}?)(?<=\S)\1(?![\w{])")
_SET = re.compile(rf"set {NAME} to (.+)")


def read_adjustment(text: str) -> Adjust | None:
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
    return Adjust(read_counter(name), "set" if sign == "=" else "add", amount)


def read_dice(typed: str) -> Expression:
    dice = parse_expression(typed)
    for name in sorted(dice.names):
        read_counter(name)
    return dice


def read_counter(typed: str) -> str:
    name = number_name(typed)
    if name in RESERVED or name.startswith("fate_"):
        raise BadValue(f"uses {name}, a property that has another job. Choose another name.")
    return name


def without_emphasis(typed: str) -> str:
    """Without bold, italics or backticks that cover the whole of it."""
    found = _EMPHASIS.match(typed)
    return found[2] if found and found.end() == len(typed) else typed


def tidy(typed: str) -> str:
    plain = unformatted(_EMPHASIS.sub(r"\2", typed[:MAX_CELL]))
    text = re.sub("[–—−]", "-", plain.casefold()).replace("\\", "")
    return " ".join(text.replace("&lt;", "<").replace("&gt;", ">").split()).rstrip(".")
