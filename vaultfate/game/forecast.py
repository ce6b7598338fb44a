"""Playing the same span many times over, on dice that are not the world's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil
from random import Random

from vaultfate.calendars.calendar import Day
from vaultfate.game.boards import BoardRolled
from vaultfate.game.clocks import Clock, Ticked
from vaultfate.game.conflicts import Prevailed
from vaultfate.game.dawns import play_until
from vaultfate.game.quests import QuestRolled
from vaultfate.game.threads import Faded, Twisted
from vaultfate.game.world import Event, World

_Z_95 = 1.96
_TWISTS = {"3 successes": "positive", "3 failures": "negative", "expired": "expired"}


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
        counts.update(_outcomes(play_until(world, end, pause=False).events))
    return counts


def _outcomes(events: list[Event]) -> Iterator[tuple[str, str]]:
    for event in events:
        if isinstance(event, QuestRolled):
            if event.gone:
                yield event.path, "gone"
        elif isinstance(event, BoardRolled):
            yield from ((event.path, "jobs") for roll in event.rolls if roll.quest)
        elif isinstance(event, Ticked):
            if event.clock.state == "closed":
                yield event.path, "ends"
        elif isinstance(event, Twisted):
            yield event.path, _TWISTS[event.cause]
        elif isinstance(event, Faded):
            yield event.path, "expired"
        elif isinstance(event, Prevailed):
            yield event.path, f"side_{event.conflict.balance}"
