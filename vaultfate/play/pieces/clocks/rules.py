"""Reading the GM's own rules, and the rules that those roll."""

from collections.abc import Iterable

from vaultfate.core.cadence import read_every
from vaultfate.core.effects.effects import Adjust, Effect, RollRule, unwrapped
from vaultfate.core.effects.read import read_effects
from vaultfate.core.effects.rules import MAX_NUMBER, Row, Rule, Threshold, within_reach
from vaultfate.core.effects.scope import Scope, check_numbers
from vaultfate.core.effects.spelling import read_dice
from vaultfate.core.world import World
from vaultfate.ground.dice.expressions import Expression
from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.markdown.tables import TableRow
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import did_you_mean
from vaultfate.play.pieces.clocks.rule_cells import Crossing, read_when
from vaultfate.play.pieces.clocks.rule_slips import (
    check_ranges,
    warn_of_idle_rows,
    warn_of_misspelt_counters,
)
from vaultfate.vault.cells import read_cell, read_rows
from vaultfate.vault.fields import BadValue, Fields, complaint
from vaultfate.vault.world_notes import WorldNotes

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
        self.wanted: set[str] = set()  # the rules that something links to
        self._cells: list[tuple[Fields, TableRow, tuple[Effect, ...]]] = []

    def scope(self, path: str) -> Scope:
        """For reading effects that are written in this note."""
        return Scope(self.notes, self.world.calendar, self.world.played, self.linked, path, path)

    def check_targets(self) -> None:
        for fields, row, effects in self._cells:
            try:
                check_numbers(effects, fields.path, self.notes, self.world)
            except BadValue as error:
                fields.fail_at(row.line, complaint("Do", row.cells["do"], error))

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
            raise BadValue(
                f"links to no rule.{hint or ' Link to a rule, or to a note with a table.'}"
            )
        if path in self._reading:
            circle = " → ".join(map(name_of, [*self._reading[self._reading.index(path) :], path]))
            raise BadValue(f"makes a rule roll itself ({circle}). Break the circle.")
        if len(self._reading) > MAX_DEPTH:
            raise BadValue(f"takes rules rolling rules past the limit of {MAX_DEPTH} deep.")
        self.wanted.add(path)
        rule = self.rule(path)
        if rule is None:
            raise BadValue(f"needs {path}, which has a problem of its own. Mend that first.")
        return rule

    def _read(self, fields: Fields) -> Rule | None:
        fields.require("roll", "d6")
        fields.warn_of_typos("every", "roll", "last_check")
        every, roll = read_every(fields, self.world), _roll(fields)
        roll, rows, thresholds = self._table(fields, roll)
        if not roll or not fields.ok:
            return None
        rule = _with_names(Rule(fields.path, fields.title, every, roll, rows, thresholds))
        typed = {name: fields.number(name, -MAX_NUMBER, MAX_NUMBER) for name in sorted(rule.names)}
        inherited = {k: v for sub in _rolled(*rule.effects()) for k, v in sub.defaults.items()}
        rule = rule._replace(defaults=inherited | {k: v for k, v in typed.items() if v is not None})
        if not roll.names and (fault := rule.fault({})):
            fields.fail("roll", fault)
        self._check_reach(fields, rule)
        warn_of_misspelt_counters(fields, rule)
        return rule if fields.ok else None

    def _table(
        self, fields: Fields, roll: Expression | None
    ) -> tuple[Expression | None, tuple[Row, ...], tuple[Threshold, ...]]:
        """Also gives the roll, as its rows say what a d66 means."""

        def effects_in(typed: str) -> tuple[Effect, ...]:
            return read_effects(typed, self.scope(fields.path))

        rows: list[tuple[int, Row]] = []
        crossings: list[tuple[Crossing, tuple[Effect, ...]]] = []
        for row in read_rows(fields, COLUMNS, "when", "do"):
            when = read_cell(fields, row, "when", read_when)
            effects = read_cell(fields, row, "do", effects_in) or ()
            self._cells.append((fields, row, effects))
            if isinstance(when, Crossing):
                crossings.append((when, effects))
            else:
                rows += [(row.line, Row(low, high, effects)) for low, high in when or ()]
        rows.sort(key=lambda numbered: (numbered[1].low, numbered[0]))
        if roll and rows:
            roll = roll.as_digits(rows[0][1].low, rows[-1][1].high)
        if fields.ok:
            check_ranges(fields, rows, roll)
        if roll and not roll.names:
            warn_of_idle_rows(fields, rows, roll)
        # What a threshold does to its own number is a reset, and says nothing of its direction.
        changes = _changes(effect for _, row in rows for effect in row.effects) + [
            c for when, effects in crossings for c in _changes(effects) if c.name != when.name
        ]
        thresholds = (
            Threshold(when.name, when.target, _rises(when, changes), effects)
            for when, effects in crossings
        )
        return roll, tuple(row for _, row in rows), tuple(thresholds)

    def _check_reach(self, fields: Fields, rule: Rule) -> None:
        def rolls(effects: tuple[Effect, ...]) -> int:
            return sum(self._reach[sub.path][1] for sub in _rolled(*effects))

        depth = max((1 + self._reach[sub.path][0] for sub in _rolled(*rule.effects())), default=0)
        most = 1 + max((rolls(row.effects) for row in rule.rows), default=0)
        most += sum(rolls(threshold.effects) for threshold in rule.thresholds)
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


def _rolled(*effects: Effect) -> list[Rule]:
    return [effect.rule for effect in effects if isinstance(effect, RollRule)]


def _changes(effects: Iterable[Effect]) -> list[Adjust]:
    return [effect for effect in within_reach(effects) if isinstance(effect, Adjust)]


def _with_names(rule: Rule) -> Rule:
    falling = (unwrapped(effect, rule.path) for effect in rule.effects())
    own = [effect for path, effect in falling if path == rule.path]
    changes = [effect for effect in own if isinstance(effect, Adjust)]
    subs = _rolled(*own)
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
