"""Reading clocks, and rules that play by themselves."""

from functools import partial

from vaultfate.game.clocks import Clock
from vaultfate.game.rules import MAX_NUMBER, Rule
from vaultfate.game.world import World
from vaultfate.reading.cadence import read_cadence, read_every
from vaultfate.reading.fields import Fields
from vaultfate.reading.rules import Rulebook
from vaultfate.reading.shelf import Shelf


def read(shelf: Shelf, world: World) -> None:
    rulebook = Rulebook(shelf, world)
    on_clocks = set()
    for fields in shelf.of_kind("clock"):
        fields.require("rule", "[[Name]]")
        on_clocks.add(shelf.linked(fields.text("rule"), fields.path, "rule"))
        if rule := fields.read("rule", partial(rulebook.linked, source=fields.path)):
            fields.warn_of_typos("rule", "every", "last_check", *sorted(rule.names))
            _put_clock(fields, rule, world)
    for fields in shelf.of_kind("rule"):
        rule = rulebook.rule(fields.path)
        if not rule or not rule.every:
            continue
        if not rule.counters and (fields.path not in on_clocks or fields.text("last_check")):
            _put_clock(fields, rule, world)
        elif fields.path not in on_clocks and len(shelf.catalog.worlds) == 1:
            fields.fail(
                "every",
                f"nothing plays this rule yet, as it keeps count of {min(rule.counters)}. Give it "
                "a clock with `vaultfate new clock`.",
                blocking=False,
            )


def _put_clock(fields: Fields, rule: Rule, world: World) -> None:
    every = read_every(fields, world) or rule.every
    numbers = {name: _number(fields, rule, name) for name in sorted(rule.names)}
    state = fields.state("paused", "closed")
    if every is None:
        fields.require("every", "1 week")
        return
    cadence, opened = read_cadence(fields, world, every)
    if fields.ok and state == "open" and (fault := rule.fault(numbers)):
        fields.fail(min(rule.roll.names, default="rule"), f"in {rule.title}, {fault}")
    if fields.ok:
        world.put(Clock(fields.path, fields.title, rule, numbers, cadence, state, opened))


def _number(fields: Fields, rule: Rule, name: str) -> int:
    """The clock's own, else the rule's. Only a counter may start from nothing."""
    number = fields.number(name, -MAX_NUMBER, MAX_NUMBER, edited=name in rule.counters)
    if name not in rule.defaults and name not in rule.counters:
        fields.require(name, "4")
    return rule.defaults.get(name, 0) if number is None else number
