"""Reading the GM's own rules, and the rules that those roll."""

from collections.abc import Iterable

from vaultfate.dice.expressions import Expression
from vaultfate.game.rules import (
    MAX_NUMBER,
    Adjust,
    Deed,
    RollRule,
    Row,
    Rule,
    Threshold,
    within_reach,
)
from vaultfate.game.world import World
from vaultfate.kinds.cadence import read_every
from vaultfate.kinds.clocks.rule_cells import Crossing, read_deeds, read_dice, read_when
from vaultfate.kinds.clocks.rule_slips import check_ranges, warn_of_idle_rows, warn_of_twins
from vaultfate.notes.links import LINK, read_link
from vaultfate.notes.problems import did_you_mean
from vaultfate.paths import name_of
from vaultfate.reading.cells import read_cell, read_rows
from vaultfate.reading.fields import BadValue, Fields
from vaultfate.reading.world_notes import WorldNotes

MAX_DEPTH = 10
MAX_ROLLS = 1000
COLUMNS = {
    "when": ("when", "if", "total", "roll", "threshold"),
    "do": ("do", "then", "effect", "action"),
}


class Rulebook:
    """Reads each rule once, however many clocks and rules link to it."""

    def __init__(self, notes: WorldNotes, world: World) -> None:
        self.notes = notes
        self.world = world
        self._rules: dict[str, Rule | None] = {}
        self._reach: dict[str, tuple[int, int]] = {}  # how deep it goes, and its most rolls
        self._reading: list[str] = []

    def rule(self, path: str) -> Rule | None:
        """None if it has a problem, which is then recorded on its note."""
        if path not in self._rules:
            self._reading.append(path)
            self._rules[path] = self._read(self.notes.fields(path))
            self._reading.pop()
        return self._rules[path]

    def linked(self, typed: str, source: str) -> Rule:
        if LINK.search(typed) and not LINK.fullmatch(typed.rstrip(".")):
            raise BadValue("has more than a link to one rule. Take the rest out.")
        path = self.notes.linked(typed, source, "rule")
        if path is None:
            rules = (name_of(p) for p, kind in self.notes.catalog.kinds.items() if kind == "rule")
            hint = did_you_mean(read_link(typed).name, rules)
            raise BadValue(f"links to no rule.{hint or ' Link to a note that has fate: rule.'}")
        if path in self._reading:
            circle = " → ".join(map(name_of, [*self._reading[self._reading.index(path) :], path]))
            raise BadValue(f"makes a rule roll itself ({circle}). Break the circle.")
        if len(self._reading) > MAX_DEPTH:
            raise BadValue(f"takes rules rolling rules past the limit of {MAX_DEPTH} deep.")
        rule = self.rule(path)
        if rule is None:
            raise BadValue(f"needs {path}, which has a problem of its own. Mend that first.")
        return rule

    def _read(self, fields: Fields) -> Rule | None:
        fields.require("roll", "d6")
        fields.warn_of_typos("every", "roll", "last_check")
        every, roll = read_every(fields, self.world), _roll(fields)
        rows, thresholds = self._table(fields, roll)
        if not roll or not fields.ok:
            return None
        rule = _with_names(Rule(fields.path, fields.title, every, roll, rows, thresholds))
        typed = {name: fields.number(name, -MAX_NUMBER, MAX_NUMBER) for name in sorted(rule.names)}
        inherited = {k: v for sub in _rolled(*rule.deeds()) for k, v in sub.defaults.items()}
        rule = rule._replace(defaults=inherited | {k: v for k, v in typed.items() if v is not None})
        if not roll.names and (fault := rule.fault({})):
            fields.fail("roll", fault)
        self._check_reach(fields, rule)
        warn_of_twins(fields, rule)
        return rule if fields.ok else None

    def _table(
        self, fields: Fields, roll: Expression | None
    ) -> tuple[tuple[Row, ...], tuple[Threshold, ...]]:
        def deeds_in(typed: str) -> tuple[Deed, ...]:
            return read_deeds(typed, lambda link: self.linked(link, fields.path))

        rows: list[tuple[int, Row]] = []
        crossings: list[tuple[Crossing, tuple[Deed, ...]]] = []
        for row in read_rows(fields, COLUMNS, "when", "do"):
            when = read_cell(fields, row, "when", read_when)
            deeds = read_cell(fields, row, "do", deeds_in) or ()
            if isinstance(when, Crossing):
                crossings.append((when, deeds))
            else:
                rows += [(row.line, Row(low, high, deeds)) for low, high in when or ()]
        rows.sort(key=lambda numbered: (numbered[1].low, numbered[0]))
        if fields.ok:
            check_ranges(fields, rows)
        if roll and not roll.names:
            warn_of_idle_rows(fields, rows, roll)
        # What a threshold does to its own number is a reset, and says nothing of its direction.
        changes = _changes(deed for _, row in rows for deed in row.deeds) + [
            c for when, deeds in crossings for c in _changes(deeds) if c.name != when.name
        ]
        thresholds = (
            Threshold(when.name, when.target, _rises(when, changes), deeds)
            for when, deeds in crossings
        )
        return tuple(row for _, row in rows), tuple(thresholds)

    def _check_reach(self, fields: Fields, rule: Rule) -> None:
        def rolls(deeds: tuple[Deed, ...]) -> int:
            return sum(self._reach[sub.path][1] for sub in _rolled(*deeds))

        depth = max((1 + self._reach[sub.path][0] for sub in _rolled(*rule.deeds())), default=0)
        most = 1 + max((rolls(row.deeds) for row in rule.rows), default=0)
        most += sum(rolls(threshold.deeds) for threshold in rule.thresholds)
        self._reach[rule.path] = depth, most
        if depth > MAX_DEPTH:
            fields.fail(
                "roll", f"this takes rules rolling rules past the limit of {MAX_DEPTH} deep."
            )
        elif most > MAX_ROLLS:
            fields.fail("roll", f"one turn of this could pass the limit of {MAX_ROLLS:,} rolls.")


def _roll(fields: Fields) -> Expression | None:
    found = fields.note.find("roll")
    if found and found.nested:
        fields.fail("roll", f'put the dice in quotes, as in roll: "{found.value}".')
        return None
    return fields.read("roll", read_dice)


def _rolled(*deeds: Deed) -> list[Rule]:
    return [deed.rule for deed in deeds if isinstance(deed, RollRule)]


def _changes(deeds: Iterable[Deed]) -> list[Adjust]:
    return [deed for deed in within_reach(deeds) if isinstance(deed, Adjust)]


def _with_names(rule: Rule) -> Rule:
    changes = [deed for deed in rule.deeds() if isinstance(deed, Adjust)]
    subs = _rolled(*rule.deeds())
    counters = frozenset(change.name for change in changes).union(*(s.counters for s in subs))
    names = counters.union(
        rule.roll.names,
        *(change.amount.names for change in changes),
        *(sub.names for sub in subs),
        (part for t in rule.thresholds for part in (t.name, t.target) if isinstance(part, str)),
    )
    return rule._replace(counters=counters, names=names)


def _rises(when: Crossing, changes: list[Adjust]) -> bool:
    """A number "reaches" its mark the way that the rule moves it. If both ways, 0 is below."""
    if when.rising is not None:
        return when.rising
    signs = {c.amount.terms[0].sign for c in changes if c.name == when.name and c.how == "add"}
    if len(signs) == 1:
        return signs == {1}
    return isinstance(when.target, str) or when.target > 0
