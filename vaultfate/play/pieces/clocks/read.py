"""Reading clocks, and rules that play by themselves."""

from functools import partial
from typing import TYPE_CHECKING

from vaultfate.core.cadence import read_cadence, read_every
from vaultfate.core.effects.rules import MAX_NUMBER, Rule
from vaultfate.core.world import World
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.vault.fields import Fields
from vaultfate.vault.world_notes import WorldNotes

if TYPE_CHECKING:
    from vaultfate.play.pieces.clocks.rules import Rulebook


def read(notes: WorldNotes, world: World) -> None:
    if not notes.of_kind("clock", "rule"):
        return
    rulebook = rulebook_of(notes, world)
    on_clocks = set()
    for fields in notes.of_kind("clock"):
        fields.require("rule", "[[Name]]")
        on_clocks.add(notes.linked(fields.text("rule"), fields.path, "rule"))
        if rule := fields.read("rule", partial(rulebook.linked, source=fields.path)):
            fields.warn_of_typos("rule", "every", "last_check", *sorted(rule.names))
            _put_clock(fields, rule, world)
    for rule in filter(None, map(rulebook.rule, notes.paths["rule"])):
        fields = notes.fields(rule.path)
        by_itself = rule.path not in on_clocks or fields.text("last_check")
        if rule.every and not rule.counters and by_itself:
            _put_clock(fields, rule, world)


def check(notes: WorldNotes, world: World) -> None:
    if not notes.of_kind("clock", "rule"):
        return
    rulebook = rulebook_of(notes, world)
    rules = list(filter(None, map(rulebook.rule, notes.paths["rule"])))
    # A broken rule may roll any of the others, and so may another world's.
    all_known = len(rules) == len(notes.paths["rule"]) and len(notes.catalog.worlds) == 1
    for rule in rules:
        fields = notes.fields(rule.path)
        if world.find(Clock, rule.path) or not fields.ok:
            continue
        if rule.path in rulebook.wanted:
            _warn_if_paused(fields)
        elif all_known:
            _warn_of_idleness(fields, rule)
    rulebook.check_targets()


def rulebook_of(notes: WorldNotes, world: World) -> "Rulebook":
    from vaultfate.play.pieces.clocks.rules import Rulebook

    if Rulebook not in notes.shared:
        notes.shared[Rulebook] = Rulebook(notes, world)
    rulebook: Rulebook = notes.shared[Rulebook]
    return rulebook


def _warn_if_paused(fields: Fields) -> None:
    if fields.state("paused", "closed") != "open":
        message = "this doesn't stop the clocks that play this rule. Set fate_state on those."
        fields.fail("fate_state", message, blocking=False)


def _warn_of_idleness(fields: Fields, rule: Rule) -> None:
    why = 'it has no every. Add a line such as "every: 1 week".'
    if rule.counters:
        why = f"it keeps count of {min(rule.counters)}. Give it a clock with `vaultfate new clock`."
    if fields.state("paused", "closed") == "open":
        fields.fail("every", f"nothing plays this rule yet, as {why}", blocking=False)


def _put_clock(fields: Fields, rule: Rule, world: World) -> None:
    every = read_every(fields, world) or rule.every
    state = fields.state("paused", "closed")
    numbers = {name: _number(fields, rule, name) for name in sorted(rule.names)}
    if state != "closed":  # its rule may have changed since
        for name in sorted(rule.names - rule.counters - rule.defaults.keys()):
            fields.require(name, "4")
    if every is None:
        fields.require("every", "1 week")
        return
    cadence, opened = read_cadence(fields, world, every)
    if fields.ok and state == "open" and (fault := rule.fault(numbers)):
        fields.fail(min(rule.roll.names, default="rule"), f"in {rule.title}, {fault}")
    if fields.ok:
        world.put(Clock(fields.path, fields.title, rule, numbers, cadence, state, opened))


def _number(fields: Fields, rule: Rule, name: str) -> int:
    """The clock's own, else the rule's."""
    number = fields.number(name, -MAX_NUMBER, MAX_NUMBER, edited=name in rule.counters)
    return rule.defaults.get(name, 0) if number is None else number
