"""What is about to happen if nobody steps in."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.brief.account import Account
from vaultfate.brief.foretelling import foretold
from vaultfate.calendars.calendar import Day
from vaultfate.calendars.spans import Span, add_span
from vaultfate.game.clocks import Clock
from vaultfate.game.conflicts import HIGH, LOW, Conflict
from vaultfate.game.effects import Adjust
from vaultfate.game.threads import TWIST_AT, Thread
from vaultfate.game.triggers import waiting_triggers
from vaultfate.game.world import World
from vaultfate.kinds.clocks.lines import label_of
from vaultfate.kinds.views import time_until
from vaultfate.notes.escaping import inline, literal

NEAR_DEADLINE = Span(weeks=4)
NEAR_TRIGGER = Span(weeks=10)
_STEPS = {1: "One step", 2: "Two steps"}


class Coming(NamedTuple):
    day: Day  # the soonest that it is likely to
    path: str
    text: str  # Markdown


def coming(account: Account) -> list[Coming]:
    """Each note once, the most pressing first."""
    world, by_note = account.world, defaultdict(list)
    for each in sorted([*_threads(world), *_conflicts(world), *_clocks(account), *_dated(account)]):
        by_note[each.path].append(each)
    return [its[0]._replace(text=" ".join(each.text for each in its)) for its in by_note.values()]


def _threads(world: World) -> Iterator[Coming]:
    # Not every thread is checked each week, so a date within the week comes first.
    check = world.next_check_day(world.now) + 1
    for thread in (thread for thread in world.live(Thread) if thread.can_twist):
        worse, better = (n >= TWIST_AT - 1 for n in (thread.failures, thread.successes))
        if thread.state == "open" and (worse or better):
            yield Coming(check + (not worse), thread.path, _one_step(worse, better))
        if (deadline := thread.deadline) and deadline.first < _in(NEAR_DEADLINE, world):
            remark = f" {inline(deadline.remark)}" * bool(deadline.remark)
            end = f"{world.calendar.format(deadline.last)}{remark}"
            if deadline.last <= world.today:
                words = f"Today is its last day{remark}."
            elif deadline.first <= world.today:
                words = f"Its time may run out any day now, and will after {end}."
            else:
                words = f"Its time runs out in {time_until(world, deadline.last + 1)}, after {end}."
            yield Coming(deadline.last + 1, thread.path, words)


def _one_step(worse: bool, better: bool) -> str:
    if worse and better:
        return "On a knife's edge: the next step turns it, for better or worse."
    step, way = ("setback", "worse") if worse else ("success", "better")
    return f"One {step} from a turn for the {way}."


def _conflicts(world: World) -> Iterator[Coming]:
    for conflict in (conflict for conflict in world.open(Conflict) if conflict.balance):
        balance = conflict.balance or 0
        if steps := _STEPS.get(min(balance - LOW, HIGH - balance)):
            leader, trailer = inline(conflict.leader.typed), inline(conflict.trailer.typed)
            day = conflict.cadence.next_after(world.calendar, world.played)
            yield Coming(day, conflict.path, f"{steps} from a win for {leader}, over {trailer}.")


def _clocks(account: Account) -> Iterator[Coming]:
    """Within a third of a threshold's mark, or one step of it."""
    world = account.world
    for clock in world.open(Clock):
        day, numbers = clock.cadence.next_after(world.calendar, world.played), clock.numbers
        for threshold in clock.rule.thresholds:
            value, mark = numbers[threshold.name], threshold.mark(numbers)
            story = [effect for effect in threshold.effects if not isinstance(effect, Adjust)]
            near = abs(mark - value) <= max(mark / 3, 1) and (value or not threshold.rising)
            if story and near and not threshold.holds(numbers):
                stands = (
                    f"{value} of {mark}. Then"
                    if threshold.rising
                    else f"down to {value}. At {mark}"
                )
                then = foretold(story, clock.path, account)
                yield Coming(
                    day, clock.path, f"{literal(label_of(threshold.name))} {stands}: {then}"
                )


def _dated(account: Account) -> Iterator[Coming]:
    world = account.world
    for path, trigger in waiting_triggers(world):
        if trigger.day is not None and world.played < trigger.day <= _in(NEAR_TRIGGER, world):
            when = f"In {time_until(world, trigger.day)}, on {world.calendar.format(trigger.day)}"
            yield Coming(trigger.day, path, f"{when}: {foretold(trigger.effects, path, account)}")


def _in(span: Span, world: World) -> Day:
    return add_span(world.calendar, world.now, span)
