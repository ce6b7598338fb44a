"""What is about to happen if nobody steps in."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.effects.effects import Adjust, Stop
from vaultfate.core.triggers.triggers import Trigger, waiting_triggers
from vaultfate.core.views import time_until
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.play.pieces.clocks.lines import label_of
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts.rules import HIGH, LOW, Conflict
from vaultfate.play.pieces.threads.rules import TWIST_AT, Thread
from vaultfate.play.story.brief.account import Account
from vaultfate.play.story.brief.foretelling import foretold

NEAR_DEADLINE = Span(weeks=4)
NEAR_TRIGGER = Span(weeks=10)
_STEPS = {1: "One step", 2: "Two steps"}
_IFS = {
    "twists": "If it turns",
    "twists well": "If it goes well",
    "twists badly": "If it goes badly",
    "expires": "If time runs out",
    "side_3": "If it comes to that",
    "side_18": "If it comes to that",
    "ends": "When it ends",
}


class Coming(NamedTuple):
    day: Day  # the soonest that it is likely to
    path: str
    text: str  # Markdown
    happenings: tuple[str, ...] = ()  # that it may come to, as a When has them


def coming(account: Account) -> list[Coming]:
    """Each note once, the most pressing first."""
    world, by_note = account.world, defaultdict(list)
    for each in sorted([*_threads(world), *_conflicts(world), *_clocks(account), *_dated(account)]):
        by_note[each.path].append(each)
    whens = defaultdict(list)
    for path, trigger in waiting_triggers(world):
        whens[trigger.subject].append((path, trigger))
    return [
        its[0]._replace(
            text=" ".join([*(each.text for each in its), *_at_stake(its, whens[path], account)])
        )
        for path, its in by_note.items()
    ]


def _at_stake(its: list[Coming], whens: list[tuple[str, Trigger]], account: Account) -> list[str]:
    """What the triggers that watch a piece would then do."""
    near = {happening for each in its for happening in each.happenings}
    return [
        f"{_IFS[when.happening]}: {foretold(when.effects, path, account, when.subject)}"
        for path, when in whens
        if when.happening in near
    ]


def _threads(world: World) -> Iterator[Coming]:
    # Not every thread is checked each week, so a date within the week comes first.
    check = world.next_check_day(world.now) + 1
    for thread in (thread for thread in world.live(Thread) if thread.can_twist):
        worse, better = (n >= TWIST_AT - 1 for n in (thread.failures, thread.successes))
        if thread.state == "open" and (worse or better):
            ways = ("twists", *["twists badly"] * worse, *["twists well"] * better)
            yield Coming(check + (not worse), thread.path, _one_step(worse, better), ways)
        if (deadline := thread.deadline) and deadline.first < _in(NEAR_DEADLINE, world):
            remark = f" {inline(deadline.remark)}" * bool(deadline.remark)
            end = f"{world.calendar.format(deadline.last)}{remark}"
            if deadline.last <= world.today:
                words = f"Today is its last day{remark}."
            elif deadline.first <= world.today:
                words = f"Its time may run out any day now, and will after {end}."
            else:
                words = f"Its time runs out in {time_until(world, deadline.last + 1)}, after {end}."
            ways = ("expires", "twists", "twists badly")
            yield Coming(deadline.last + 1, thread.path, words, ways)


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
            words = f"{steps} from a win for {leader}, over {trailer}."
            win = f"side_{LOW if conflict.leader == conflict.side_3 else HIGH}"
            yield Coming(day, conflict.path, words, (win, "ends"))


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
                then = foretold(story, clock.path, account)
                words = f"{literal(label_of(threshold.name))} now {value}. At {mark}: {then}"
                ends = any(isinstance(effect, Stop) for effect in story)
                yield Coming(day, clock.path, words, ("ends",) * ends)


def _dated(account: Account) -> Iterator[Coming]:
    world = account.world
    for path, trigger in waiting_triggers(world):
        if trigger.day is not None and world.played < trigger.day <= _in(NEAR_TRIGGER, world):
            when = f"In {time_until(world, trigger.day)}, on {world.calendar.format(trigger.day)}"
            yield Coming(trigger.day, path, f"{when}: {foretold(trigger.effects, path, account)}")


def _in(span: Span, world: World) -> Day:
    return add_span(world.calendar, world.now, span)
