"""Playing the same span many times over, on dice that are not the world's."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, inf, sqrt
from random import Random

from vaultfate.core.dawns import play_until
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day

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
    for kind in world.kinds:
        for piece in kind.odds.idle(world) if kind.odds else ():
            world.put(piece._replace(state="paused"))
    counts: Counter[tuple[str, str]] = Counter()
    plays = work = 0
    for _ in trials:
        events = play_until(world, end, pause=False).events
        counts.update((event.path, outcome) for event in events for outcome in event.outcomes())
        plays, work = plays + 1, work + len(events)
        if work > most_events and plays >= FEWEST_TRIALS:
            break
    return counts, plays
