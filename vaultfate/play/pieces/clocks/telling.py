"""A clock in a brief: how its numbers have moved, and which mark they are near."""

import re
from collections.abc import Iterator, Sequence

from vaultfate.core.effects import Effect
from vaultfate.core.quoting import quote
from vaultfate.ground.language import Language
from vaultfate.ground.markdown.escaping import literal
from vaultfate.play.pieces.clocks.note import label_of
from vaultfate.play.pieces.clocks.turns import (
    Adjust,
    Clock,
    MakeStub,
    RollRule,
    RollTable,
    Say,
    Stop,
)
from vaultfate.play.story.account import Account, Prospect, Telling


def _drift(clock: Clock, rolls: Sequence[str], say: Language) -> str:
    said, log = [], " ".join(roll for roll in rolls if not roll.startswith(("**", "__")))
    for name, now in sorted(clock.numbers.items()):
        first = re.search(rf"(?<=[.:!?*] ){re.escape(label_of(name))} (-?\d+) → ", log)
        if first and int(first[1]) != now:
            moved = {"name": literal(label_of(name)), "was": first[1], "now": now}
            said.append(say("{name} went from {was} to {now}.", **moved))
    return " ".join(said)


def _prospects(account: Account) -> Iterator[Prospect]:
    """A mark is near within a third of it, or one step."""
    world, say = account.world, account.say
    for clock in world.open(Clock):
        for threshold in clock.rule.thresholds:
            value, mark = clock.numbers[threshold.name], threshold.mark(clock.numbers)
            story = [effect for effect in threshold.effects if not isinstance(effect, Adjust)]
            near = abs(mark - value) <= max(mark / 3, 1) and (value or not threshold.rising)
            then = account.foretold(story, clock.path)
            if then and (near or threshold.rising) and not threshold.holds(clock.numbers):
                at = {"name": literal(label_of(threshold.name)), "value": value, "mark": mark}
                words = say("{name} is at {value}. At {mark}: {effects}", effects=then, **at)
                day = clock.next_roll(world, world.played) if near else None
                ends = ("ends",) * any(isinstance(effect, Stop) for effect in story)
                yield Prospect(clock.path, "next", words, day, ends)


def _foretell(effect: Effect, path: str, it: str, account: Account) -> str | None:
    say = account.say
    match effect:
        case Say(text=text) | MakeStub(text=text):
            words = quote(text, path, account.names).removesuffix(".")
            return say("brings “{words}”", words=words) if words else say("brings a surprise")
        case RollRule(rule=rule):
            return say(
                "calls for a roll on {table}", table=account.names.link(rule.path, rule.title)
            )
        case RollTable(table=table):
            return say("calls for a roll on {table}", table=table.link)
        case Stop():
            return say("ends {it}", it=it)
    return None if isinstance(effect, Adjust) else ""


def _nudge(clock: Clock, name: str, helped: bool) -> str:
    goals = [each.name for each in clock.rule.thresholds if each.rising]
    return f"{goals[0]} {'+1' if helped else '-1'}" if goals else ""


TELLING = Telling(_prospects, _drift, _foretell, _nudge)
