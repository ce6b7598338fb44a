"""Quests complete themselves: the easier, the sooner somebody else gets there."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.events import Opened
from vaultfate.game.world import Event, World


class Posting(NamedTuple):
    board: str  # its path
    job: str
    day: Day


class Quest(NamedTuple):
    path: str
    title: str
    tier: int
    state: str = "open"
    last_check: Day | None = None
    reason: str = ""
    posting: Posting | None = None  # if a job board's die made it
    board: str = ""  # the path of the board that it is on, whoever put it there

    def is_early(self, day: Day) -> bool:
        """The GM kept this job through an undo, and its day has yet to come again."""
        return self.posting is not None and self.posting.day > day


class QuestRolled(NamedTuple):
    day: Day
    path: str
    quest: Quest
    roll: int
    gone: bool


def die_for(world: World) -> int:
    """On a die of 2N sides, the tier or less is a chance of tier × 50% / N."""
    return 2 * world.settings.quest_levels


def reconcile(world: World) -> Iterator[Event]:
    for quest in world.live(Quest):
        if quest.last_check is None and not quest.is_early(world.played):
            yield Opened(world.played, quest.path, quest.title)


def next_dawn(world: World, after: Day) -> Day:
    return world.next_check_day(after)


def play(world: World, day: Day) -> Iterator[Event]:
    for quest in world.open(Quest):
        if quest.is_early(day - 1):
            continue
        roll = world.dice(day, quest.path, "quest")(die_for(world))
        gone = roll <= quest.tier
        if gone:
            world.put(quest._replace(state="gone"))
        yield QuestRolled(day, quest.path, quest, roll, gone)
