"""Playing the same span many times over, on dice that are not the world's."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, inf, sqrt
from random import Random

from vaultfate.core.dawns import play_until
from vaultfate.core.effects.effects import InTurn, Stop, unwrapped
from vaultfate.core.effects.rules import within_reach
from vaultfate.core.triggers.triggers import waiting_triggers
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.play.pieces.clocks.play import Clock

_Z_95 = 1.96
FEWEST_TRIALS = 10


def trials_for(margin: float) -> int:
    """Enough that an even chance, the worst case, lands within the margin 95 times in 100."""
    return ceil(round((_Z_95 * 0.5 / margin) ** 2, 6))


def margin_of(trials: int) -> float:
    return ceil(round(100 * _Z_95 * 0.5 / sqrt(trials), 6)) / 100


def count_outcomes(
    world: World, end: Day, trials: Iterable[int], most_events: float = inf
) -> tuple[Counter[tuple[str, str]], int]:
    """How often each (path, outcome) came up, and in how many plays.

    Nobody settles a twist, so each is a first. Work is counted in events and not in seconds,
    so that the same vault always gives the same forecast.
    """
    random = Random(0).random  # the one method whose results Python promises to keep
    world = world.fork()
    world.other_dice = lambda sides: int(random() * sides) + 1
    for clock in _irrelevant_clocks(world):
        world.put(clock._replace(state="paused"))
    counts: Counter[tuple[str, str]] = Counter()
    plays = work = 0
    for _ in trials:
        events = play_until(world, end, pause=False).events
        counts.update((event.path, outcome) for event in events for outcome in event.outcomes())
        plays, work = plays + 1, work + len(events)
        if work > most_events and plays >= FEWEST_TRIALS:
            break
    return counts, plays


def _irrelevant_clocks(world: World) -> list[Clock]:
    """Clocks that never end, and that neither touch another piece nor are touched."""
    written = [(path, e) for path, trigger in waiting_triggers(world) for e in trigger.effects]
    written += [(c.path, e) for c in world.live(Clock) for e in within_reach(c.rule.effects())]
    written += [
        (path, e) for path, first in written for e in within_reach([unwrapped(first, path)[1]])
    ]
    involved = {trigger.subject for _, trigger in waiting_triggers(world)}
    involved |= {path for path, _ in waiting_triggers(world)}
    for path, effect in written:
        if isinstance(effect, Stop) or not isinstance(effect, InTurn):
            involved |= {path, unwrapped(effect, path)[0]}
    return [clock for clock in world.open(Clock) if clock.path not in involved]
