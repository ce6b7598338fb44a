"""Reading the GM's own rules, and the effects that a turn plays out."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import NamedTuple

from vaultfate.core.effects import Effect, SetState
from vaultfate.core.players import read_every
from vaultfate.core.scope import NAME, Phrase, Scope, read_effects, read_sum, tidy
from vaultfate.core.world import World
from vaultfate.ground.dice.expressions import (
    MAX_TOTALS,
    Amount,
    DiceError,
    Expression,
    number_name,
    parse_expression,
)
from vaultfate.ground.dice.ranges import read_ranges
from vaultfate.ground.markdown.links import LINK, as_words, read_link
from vaultfate.ground.markdown.outline import visible_lines
from vaultfate.ground.markdown.tables import TableRow
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import did_you_mean
from vaultfate.play.pieces.clocks.turns import (
    MAX_NUMBER,
    Adjust,
    Interrupt,
    MakeStub,
    RollRule,
    RollTable,
    Row,
    Rule,
    Say,
    Stop,
    Threshold,
    within_reach,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.cells import read_cell, read_rows
from vaultfate.vault.fields import BadValue, Fields, complaint

EFFECTS = ("progress +1", "progress = {segments}", "stop")
MAX_DEPTH = 10
MAX_ROLLS = 1000
COLUMNS = {
    "when": ("when", "if", "total", "roll", "threshold"),
    "do": ("do", "then", "effect", "action"),
}
MAX_NAMES_COMPARED = 30
RESERVED = {
    *("fate", "fate_state", "state", "rule", "every", "roll", "last_check", "day_of_month"),
    *("title", "aliases", "tags", "publish", "draft", "rumour", "rumour_delay", "rumour_told"),
}
# Words that end in what looks like the next thing to do, with no ; before it.
_RUNS_ON = (
    r"(?i)(?:^(?:and |then |& )?|[,.] (?:and )?)(?:stop|stub)\.?$"
    r"|(?:[,.]| and| then) (?:[^\W\d]+ ?(?:\+| -|=) ?d?\d\w*\.?$|roll \[\[)"
)
_N = r"(-?\d{1,9})"
_THRESHOLD = (
    rf"(?:when )?{NAME}(?: (reaches|hits|falls to|drops to) | ?(>=|≥|<=|≤) ?)(?:{_N}|{NAME})"
)


def rulebook_of(notes: WorldNotes, world: World) -> "Rulebook":
    rulebook: Rulebook = notes.shared.setdefault(Rulebook, Rulebook(notes, world))
    return rulebook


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
        return Scope(self.notes, self.world, path, path)

    def check_targets(self) -> None:
        for fields, row, effects in self._cells:
            try:
                self.scope(fields.path).check(effects)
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
            when = read_cell(fields, row, "when", read_totals)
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
    falling = (effect.unwrapped(rule.path) for effect in rule.effects())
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


class Crossing(NamedTuple):
    name: str
    target: Amount
    rising: bool | None  # None for "reaches", which goes the way that the rule moves it


def read_totals(typed: str) -> Crossing | list[tuple[float, float]]:
    text = tidy(typed)
    if crossing := re.fullmatch(_THRESHOLD, text):
        name, verb, sign, number, other = crossing.groups()
        rising = None if verb in ("reaches", "hits") else sign in (">=", "≥")
        return Crossing(read_counter(name), int(number) if number else read_counter(other), rising)
    if text in ("any", "always"):
        return [(-inf, inf)]
    text = re.sub(r"(?<!\d)00(?!\d)", "100", text)  # as percentile tables have it
    ranges = read_ranges(re.sub(r"(-\d+)--", r"\1 to -", text))
    if ranges is None:
        raise BadValue('is not a total, a range such as 4-5 or 6+, or like "progress reaches 8".')
    if any(low > high for low, high in ranges):
        raise BadValue("runs backward. Put the lower number first.")
    return ranges


def _rises(when: Crossing, changes: list[Adjust]) -> bool:
    """A number "reaches" its mark the way that the rule moves it. If both ways, 0 is below."""
    if when.rising is not None:
        return when.rising
    signs = {c.amount.terms[0].sign for c in changes if c.name == when.name and c.how == "add"}
    if len(signs) == 1:
        return signs == {1}
    return isinstance(when.target, str) or when.target > 0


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


def read_effect(phrase: Phrase, scope: Scope) -> Effect | None:
    verb, rest, on_clock = phrase.verb, phrase.rest, scope.kind in ("clock", "rule")
    words = re.sub(r'^["“]([^"”]*)["”]$', r"\1", rest)
    if verb in ("say", "stub") and words == rest and re.search(_RUNS_ON, rest):
        raise BadValue('runs two things together. Put a ; between them, or the words in "quotes".')
    if verb == "say" and words:
        return Say(words)
    if verb == "stub":
        blank = "Its rule says that something happens" if on_clock else "Something happens"
        return MakeStub(words, as_words(words) or blank)
    if verb == "interrupt" and not rest:
        return Interrupt()
    if verb == "roll" and rest:
        return _roll_on(re.sub(r"(?i)^on (?=\[)", "", rest), scope)
    if phrase.text == "stop" or (phrase.text in ("close", "closes") and on_clock):
        scope.require(phrase.typed, "clock", "rule")
        return Stop()
    if verb in ("toward", "towards") or not (found := phrase.sum()):
        return None
    try:
        name, how, amount = read_sum(*found)
    except DiceError:
        if verb in ("deadline", "status"):  # a clock's number may have these names too
            return None
        raise
    for each in (*sorted(amount.names), name):
        read_counter(each)
    scope.require(phrase.typed, "clock", "rule")
    return Adjust(name, how, amount)


def _roll_on(typed: str, scope: Scope) -> RollRule | RollTable:
    """A link to a rule plays it. One to any other note, or into a rule's, rolls a table there."""
    notes, link = scope.notes, read_link(typed)
    names_a_rule = notes.linked(typed, scope.source, "rule") and "#^" not in typed
    name = link.name.partition("^")[0]  # Dice Roller also takes [[Roads^night]]
    exists = not name or name in notes.catalog.draft.source.names
    if exists and not names_a_rule:
        from vaultfate.core.tables.read import read_random_table

        return RollTable(read_random_table(typed.rstrip("."), scope.source, notes))
    effect = RollRule(rulebook_of(notes, scope.world).linked(typed, scope.source))
    own = (each.unwrapped("") for each in within_reach(effect.rule.effects()))
    ends_it = any(not path and isinstance(each, Stop | SetState) for path, each in own)
    if scope.kind not in ("rule", "clock") and (ends_it or effect.needs()):
        fix = "Put a link to its clock in front."
        raise BadValue(f"rolls {effect.rule.title}, which works on a clock. {fix}")
    return effect
