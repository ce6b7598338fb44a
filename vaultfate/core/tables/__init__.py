"""The GM's own random tables. A roll on one gives words, and changes nothing."""

from bisect import bisect_left
from typing import NamedTuple, TypeAlias

from vaultfate.ground.dice.expressions import Expression
from vaultfate.ground.dice.keyed import Dice

MAX_DRAWS = 100
MAX_DEPTH = 10


class Draw(NamedTuple):
    """A roll on another table, or on the same one again, from inside a cell."""

    table: int  # an index into RandomTable.tables
    times: Expression
    link: str  # stands in for the result past the limits, for the GM to roll


Part: TypeAlias = str | Expression | Draw


class Result(NamedTuple):
    up_to: int  # the highest total that gives it
    parts: tuple[Part, ...]


class Table(NamedTuple):
    roll: Expression
    results: tuple[Result, ...]  # in order, and with one for every total


class RandomTable(NamedTuple):
    path: str
    link: str  # Markdown that leads to the table from any note
    name: str  # its block id or heading, if it has one
    column: str  # the heading of the only one that is given, if any
    tables: tuple[Table, ...]  # itself, then each that its cells lead to


def roll_table(table: RandomTable, dice: Dice) -> str:
    """One line of the GM's own Markdown, never empty. Put it through `inline` to write it."""
    draws_left = MAX_DRAWS

    def result_of(index: int, depth: int) -> str:
        roll, results = table.tables[index]
        total = roll.roll(dice, {}).total
        result = results[bisect_left(results, total, key=lambda result: result.up_to)]
        return "".join(words_of(part, depth) for part in result.parts)

    def words_of(part: Part, depth: int) -> str:
        nonlocal draws_left
        if isinstance(part, str):
            return part
        if isinstance(part, Expression):
            return str(part.roll(dice, {}).total)
        times = max(part.times.roll(dice, {}).total, 0)
        if times > draws_left or depth == MAX_DEPTH:
            return f"{times} × " * (times > 1) + part.link
        draws_left -= times
        return ", ".join(filter(None, (result_of(part.table, depth + 1) for _ in range(times))))

    return " ".join(result_of(0, 0).split()) or "Nothing"
