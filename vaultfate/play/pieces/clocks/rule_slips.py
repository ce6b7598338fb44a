"""Slips that show only when a rule's rows are seen together. Each row comes with its line."""

import re
from itertools import pairwise

from vaultfate.core.effects.rules import Row, Rule
from vaultfate.ground.dice.expressions import MAX_TOTALS, Expression
from vaultfate.ground.markdown.outline import visible_lines
from vaultfate.ground.problems import did_you_mean
from vaultfate.vault.fields import Fields

MAX_NAMES_COMPARED = 30


def check_ranges(fields: Fields, rows: list[tuple[int, Row]], roll: Expression | None) -> None:
    skipped = _skipped(roll) if roll and not roll.names else set()
    for (earlier_line, earlier), (line, later) in pairwise(rows):
        if later.low <= earlier.high:
            message = f"this row overlaps the one on line {earlier_line}. Give each total one row."
            fields.fail_at(line, message)
        elif not skipped.issuperset(range(int(earlier.high) + 1, int(later.low))[:MAX_TOTALS]):
            gap = " to ".join(f"{n:.0f}" for n in sorted({earlier.high + 1, later.low - 1}))
            fields.fail_at(line, f'there is a gap: no row for {gap}. Add one; "nothing" will do.')


def _skipped(roll: Expression) -> set[int]:
    """The totals that it steps over, as a d66 does 17 to 20. They need no row."""
    totals = roll.totals({})
    is_even = all(term.times == 1 and not term.explosions for term in roll.terms)
    return set() if is_even or len(totals) > MAX_TOTALS else set(totals) - set(roll.possible())


def warn_of_idle_rows(fields: Fields, rows: list[tuple[int, Row]], roll: Expression) -> None:
    totals = roll.totals({})
    for line, row in rows:
        if row.high < totals[0] or row.low > totals[-1]:
            message = f"this row never comes up: {roll.text} gives {totals[0]} to {totals[-1]}."
            fields.fail_at(line, f"{message} Change the row or the roll.", blocking=False)


def warn_of_misspelt_counters(fields: Fields, rule: Rule) -> None:
    """A counter starts from nothing, so a misspelt one would count on its own, in silence."""
    for name in sorted(rule.counters - rule.defaults.keys())[:MAX_NAMES_COMPARED]:
        # Names such as ward_a and ward_b are a series, and no slip.
        others = (other for other in rule.names if _series(other) != _series(name))
        hint = did_you_mean(name, others, 0.85)
        if hint and len(lines := _mentions(fields, name)) == 1:
            message = f"{name} is counted on its own.{hint} If not, add {name}: 0 to this rule."
            fields.fail_at(lines[0], message, blocking=False)


def _series(name: str) -> str:
    return re.sub(r"\d+|_.$", "", name)


def _mentions(fields: Fields, name: str) -> list[int]:
    word = re.compile(rf"(?i)\b{name.replace('_', '[ _-]')}\b")
    return [number for number, line in visible_lines(fields.note) if word.search(line)]
