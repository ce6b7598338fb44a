"""Playing the same span many times over, on dice that are not the world's."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from random import Random

from vaultfate.calendars.calendar import Day
from vaultfate.game.clocks import Clock
from vaultfate.game.dawns import play_until
from vaultfate.game.world import World

_Z_95 = 1.96


def trials_for(margin: float) -> int:
    """Enough that an even chance, the worst case, lands within the margin 95 times in 100."""
    return ceil(round((_Z_95 * 0.5 / margin) ** 2, 6))


def count_outcomes(world: World, end: Day, trials: Iterable[int]) -> Counter[tuple[str, str]]:
    """How often each (path, outcome) came up. Nobody settles a twist, so each is a first."""
    random = Random(0).random  # the one method whose results Python promises to keep
    world = world.fork()
    world.other_dice = lambda sides: int(random() * sides) + 1
    for clock in world.open(Clock):
        if not clock.rule.can_stop():  # nothing to foretell, and no other piece depends on it
            world.put(clock._replace(state="paused"))
    counts: Counter[tuple[str, str]] = Counter()
    for _ in trials:
        events = play_until(world, end, pause=False).events
        counts.update((event.path, outcome) for event in events for outcome in event.outcomes())
    return counts
