"""A cell's words, made fit to stand in another note, and the dice and tables among them."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from vaultfate.ground.dice.expressions import DiceError, Expression, parse_expression
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import LINK, as_words

_BREAK = re.compile(r"(?i)</?(?:br|p|li|ul|ol|div|hr)\b[^<>]*>")
_TAG = re.compile(
    r"(?i)</?(?:b|i|u|s|em|strong|span|font|mark|small|big|sub|sup|center|nobr)(?: [^<>]*)?>"
    r"|<!--[^<>]*-->|\[\^[^\[\]]*\]"
)
_ENTITY = re.compile(r"&#?\w{1,30};")
_DIE = r"\d{1,3}[dDwWkK]\d{1,4}"
_TOKEN = re.compile(
    r"`(?:dice(?:-mod|[+-])?:(?P<roller>[^`]*)|(?P<code>[^`]*))`"
    rf"|(?P<unticked>\b[Dd]ice: ?(?P<loose>(?:\d[\dd]{{0,8}})?\[\[[^\[\]]*\]\](?:\|\w+)?))"
    rf"|^dice: ?(?={_DIE})|(?P<link>{LINK.pattern})|https?://\S+"
    r"|(?<![\w/+-])(?<![Rr]oll )(?<!rolls )(?<!\d \()"  # 7 (2d6) is an average, from a stat block
    rf"(?P<bare>(?:{_DIE}|(?<!\ba )(?<!the )[dW](?:[3468]|10|12|20|100)(?=[ +]))"
    rf"(?: ?[+−-] ?(?:{_DIE}|\d{{1,4}})| ?[×x] ?\d{{1,6}})?)(?!\w|[,.]\d)"
)
_ENCOUNTER = re.compile(r"`encounter: ?([^`]*)`")
_DISPLAY = re.compile(r"(?i)(?:no)?(?:dice|form|render|paren|round)|avg|none|floor|ceil|signed")


class Roller(NamedTuple):
    """Dice Roller's `dice: 2[[Roads#^night]]|Mood`."""

    link: str
    times: Expression
    column: str
    otherwise: str = ""  # if it finds no table, as "dice:" is Spanish for "says:"


def plain(cell: str) -> str:
    """With no markup at all, as a heading or a range is read."""
    text = unescaped(_without_html(as_words(cell)))
    return one_line(re.sub(r"[_`]|==|(?<!\d)\*+|\*+(?! ?\d)", "", text))


def with_d(dice: str) -> str:
    """A d6 is W6 in German, and k6 in Polish. In "4d6 k3", the k keeps."""
    return re.sub(r"(?i)(?<![\w!%])(\d*)(?:w|(?<!\d )k)(?=\d)", r"\1d", dice)


def cell_parts(
    cell: str, relink: Callable[[re.Match[str]], str], warn: Callable[[str], None]
) -> Iterator[str | Expression | Roller]:
    text, position = _ENCOUNTER.sub(_creatures, one_line(_without_html(cell))), 0
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        alone = bool(token["bare"]) and text[start - 1 : start] + text[end : end + 1] == "()"
        yield text[position : start - alone]
        position, typed = end + alone, token["loose"] or token["roller"]
        if typed is not None:
            try:
                roller = _roller(typed)
                if isinstance(roller, Roller) and token["loose"] and not re.search("[#^]", typed):
                    roller = roller._replace(otherwise=token[0])
                yield roller
            except DiceError as error:
                warn(f"{token[0][:70]} is left as words: {error}")
                yield typed.strip()
        elif token["link"]:
            yield relink(token)
        elif token["bare"]:
            yield from _bare_dice(token["bare"])
        elif not token[0].startswith("dice"):
            yield token[0].strip("`")
    yield text[position:]


def _without_html(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", _BREAK.sub(" ", text)))


def _creatures(encounter: re.Match[str]) -> str:
    """Initiative Tracker's `encounter: 2d4: Wolf, 1: Ogre`."""
    return re.sub(r"(?<=\d): ?", " ", encounter[1])


def _bare_dice(typed: str) -> Iterator[str | Expression]:
    """Shown as "3 (1d4) wolves", since they may be damage that the table should roll later."""
    with suppress(DiceError):
        yield parse_expression(with_d(typed))
        typed = f" ({typed})"
    yield typed


def _roller(typed: str) -> str | Expression | Roller:
    link = LINK.search(typed)
    after = typed[link.end() :] if link else typed
    formula, *options = (part.strip("\\ ") for part in after.split("|"))
    shown = next((option[5:-1] for option in options if option.startswith("text(")), "")
    options = [o for o in options if not _DISPLAY.fullmatch(o) and not o.startswith("text(")]
    if link and formula:
        raise DiceError("there is more after its link. Write it as in `dice: [[Roads#^night]]`.")
    if link:
        times = typed[: link.start()].strip().casefold().removesuffix("d")
        return Roller(link[0], _dice(times or "1"), options[0] if options else "")
    # `1d20+5|text(+5)` is a button for an attack, and not a number to be rolled now.
    return shown if shown and not shown.isdigit() else _dice(formula)


def _dice(typed: str) -> Expression:
    dice = parse_expression(with_d(typed))
    if dice.names:
        raise DiceError("a random table has no numbers of its own.")
    return dice
