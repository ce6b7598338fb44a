"""A table's column of totals: which dice it names, and which totals lead to each row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import inf, isfinite

from vaultfate.core.tables.listings import Row
from vaultfate.core.tables.words import plain, with_d
from vaultfate.ground.dice.expressions import (
    MAX_TOTALS,
    DiceError,
    Expression,
    Term,
    parse_expression,
)
from vaultfate.ground.dice.ranges import Range, read_ranges
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.problems import quoted
from vaultfate.ground.vocabulary import Vocabulary
from vaultfate.vault.fields import Fields

_DIE = r"\d{0,3}d(?:\d+|%|f)(?:!!?)?(?:k[hl]?\d*)?(?: ?[*×] ?\d+)?"
_DICE = re.compile(rf"(?<![^\W_]){_DIE}(?: ?[+-] ?(?:{_DIE}|\d+))*(?![^\W_])")
_A_DIE = re.compile(r"\b(?:dés?|die$|бросок|кубик)\b")  # "de" and "die" are other words too
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_USUAL_ENDS = {(1, 100), *((count, count * sides) for count in (1, 2, 3) for sides in _USUAL_SIDES)}


def names_dice(heading: str) -> bool:
    text = _tidy(heading)
    return text.startswith("dice:") or bool(_DICE.search(text))


def digit_die(heading: str) -> str:
    """The sides of the one die that it names, if each face is a digit."""
    found = _DICE.search(_tidy(heading))
    return found[0][-1] if found and re.fullmatch("1?d[2-9]", found[0]) else ""


def names_a_roll(heading: str, words: Vocabulary) -> bool:
    said = words.mentions(plain(heading), "roll") or _A_DIE.search(_tidy(heading))
    return bool(said) or names_dice(heading)


def is_roll_column(heading: str, cells: list[str], words: Vocabulary) -> bool:
    """For the first column. A `Roll` of Stealth and Perception is not one."""
    numbers = [read_ranges(plain(cell)) is not None for cell in cells if cell]
    if names_a_roll(heading, words) or plain(heading) == "#":
        return any(numbers)
    if not heading_key(heading) or words.means(heading, "number"):
        return bool(numbers) and all(numbers)
    return holds_totals(heading, cells, words)


def holds_totals(heading: str, cells: list[str], words: Vocabulary) -> bool:
    """For any column. Hit Dice of 2, 3 and 3 are no totals, nor are levels."""
    if names_dice(heading):
        return any(read_ranges(plain(cell)) for cell in cells) and len(set(cells)) == len(cells)
    if words.means(heading, "roll"):
        return share_out_dice(cells, any_dice=True)
    return not words.mentions(heading, "level") and share_out_dice(cells)


def share_out_dice(cells: list[str], *, any_dice: bool = False) -> bool:
    """Whether they cover some usual dice just once, and unevenly, so that the odds matter."""
    typed = [read_ranges(plain(cell)) or [] for cell in cells if cell]
    ranges = [span for row in typed for span in row]
    if not ranges or not all(typed):
        return False
    zero = _zero(ranges, None)
    spans = sorted(span for low, high in ranges for span in _without_zero(low, high, zero))
    low, high = spans[0][0], spans[-1][1]
    unbroken = all(before[1] + 1 == after[0] for before, after in pairwise(spans))
    return unbroken and (any_dice or ((low, high) in _USUAL_ENDS and high > len(typed) > 1))


def goes_on(above: str, below: str) -> bool:
    """Whether the second cell's totals begin just after the first's end. A 00 ends its table."""
    first, second = read_ranges(plain(above)), read_ranges(plain(below))
    return bool(first and second and 1 < first[-1][1] + 1 == second[0][0])


def even_roll(low: int, high: int) -> Expression:
    """Each total as likely. Built by hand, as a list may be longer than any die."""
    terms = (Term(1, 1, high - low + 1), Term(1, low - 1))
    return Expression(f"d{high - low + 1}" + f" + {low - 1}" * (low != 1), terms, frozenset())


def read_roll_column(
    fields: Fields, header: Row, rows: list[Row], lead_in: str
) -> tuple[Expression, list[tuple[int, Row]]] | None:
    """The dice, and each row by the highest total of a run that gives it. None on a problem."""
    try:
        named = _named_dice(fields, header)
    except DiceError as error:
        fields.fail_at(header.line, f"the heading {quoted(header.cells[0])}: {error}")
        return None
    spans = _spans(fields, rows, named)
    if spans is None:
        return None
    ends = [end for span, _ in spans for end in span if isfinite(end)]
    low, high = int(min(ends)), int(max(ends))
    roll = (named or _implied_dice(low, high, lead_in, spans)).as_digits(low, high)
    if len(roll.totals({})) > MAX_TOTALS:
        fields.fail_at(header.line, f"its dice are past the limit of {MAX_TOTALS:,} totals.")
        return None
    faults = list(_faults(roll, spans))
    for line, message, blocking in faults:
        fields.fail_at(line, message, blocking=blocking)
    if any(blocking for _, _, blocking in faults):
        return None
    top = roll.totals({})[-1]
    return roll, [(int(min(high, top)), row) for (low, high), row in spans if low <= top]


def _tidy(heading: str) -> str:
    return with_d(plain(heading[:200]).casefold().replace("−", "-"))


def _named_dice(fields: Fields, header: Row) -> Expression | None:
    text = re.sub(r"(?<=d\d\d)%", "", _tidy(header.cells[0]).partition("|")[0])
    found = _DICE.search(text)
    if text.startswith("dice:"):
        roll = parse_expression(text.removeprefix("dice:"))
        if roll.names:
            raise DiceError("a random table has no numbers of its own. Use plain dice.")
        return roll
    if not found:
        return None
    if re.match(r" ?[+-]", rest := text[found.end() :]) or set(_DICE.findall(rest)) - {found[0]}:
        message = f"of {quoted(header.cells[0])}, only {found[0]} is rolled."
        fields.fail_at(header.line, message, blocking=False)
    return parse_expression(found[0])


def _spans(
    fields: Fields, rows: list[Row], named: Expression | None
) -> list[tuple[Range, Row]] | None:
    """In order, or None if one can't be read."""
    typed = [read_ranges(plain(row.cells[0])) or [] for row in rows]
    zero = _zero([span for ranges in typed for span in ranges], named)
    spans: list[tuple[Range, Row]] = []
    sound = True
    for as_typed, row in zip(typed, rows, strict=True):
        ranges = [span for low, high in as_typed for span in _without_zero(low, high, zero)]
        spans += ((span, row) for span in ranges)
        if not ranges or any(low > high for low, high in ranges):
            cause = "runs backward" if ranges else "is not a total or a range"
            fields.fail_at(row.line, f"{quoted(row.cells[0])} {cause}. Write it as in 4 or 1-3.")
            sound = False
    return sorted(spans, key=lambda pair: (pair[0], pair[1].line)) if sound else None


def _zero(ranges: list[Range], named: Expression | None) -> int:
    """A d10's 0 is its 10, and a d100's 00 is its 100, unless that has a row of its own."""
    top = max((end for span in ranges for end in span if isfinite(end)), default=0)
    if named:
        zero = named.totals({})[-1] if re.fullmatch(r"1?d(10+|%|00)", named.text) else 0
    else:
        wraps = top in (9, 99) or any(low > high == 0 for low, high in ranges)
        zero = 10 ** len(str(int(top))) if wraps else 0
    return zero if top < zero and not any(low < 0 or high == inf for low, high in ranges) else 0


def _without_zero(low: float, high: float, zero: int) -> list[Range]:
    if zero and low == 0 < high:  # as in 00-49
        return [(1, high), (zero, zero)]
    return [(low or zero, high or zero)]


def _implied_dice(low: int, high: int, lead_in: str, spans: list[tuple[Range, Row]]) -> Expression:
    """Those named above the table if they fit, or else what the rows' two ends suggest."""
    for typed in _DICE.findall(_tidy(lead_in)):
        with suppress(DiceError):
            roll = parse_expression(typed).as_digits(low, high)
            totals = roll.totals({})
            if spans[0][0][0] <= totals[0] <= low and high <= totals[-1] <= spans[-1][0][1]:
                return roll
    if (low, high) == (11, 66):
        return parse_expression("d66")
    if 1 < low < 5 and high / low in _USUAL_SIDES:
        return parse_expression(f"{low}d{high // low}")
    return even_roll(1 if spans[0][0][0] == -inf and low > 1 else low, high)


def _faults(roll: Expression, spans: list[tuple[Range, Row]]) -> Iterator[tuple[int, str, bool]]:
    """Each with its line, and whether it blocks."""
    possible = roll.possible()

    def between(low: float, high: float) -> str:
        totals = range(bisect_left(possible, low), bisect_right(possible, high))
        ends = sorted({possible[totals[0]], possible[totals[-1]]}) if totals else ()
        return " to ".join(map(str, ends))

    reach, reached_by = -inf, spans[0][1]
    for (low, high), row in spans:
        if gap := between(reach + 1, low - 1):
            yield row.line, f"{roll.text} can give {gap}, which has no row. Add one.", True
        if overlap := between(low, min(reach, high)):
            first, second = sorted((row.line, reached_by.line))
            yield second, f"this row and line {first} are both for {overlap}. Change one.", True
        if high > reach:
            reach, reached_by = high, row
    if gap := between(reach + 1, inf):
        yield reached_by.line, f"{roll.text} can give {gap}, which has no row. Add one.", True
    if idle := [row for span, row in spans if not between(*span)]:
        cell = quoted(idle[0].cells[0])
        yield idle[0].line, f"{roll.text} never gives {cell}. Check the first heading.", False
