"""Quests complete themselves: the easier, the sooner somebody else gets there."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.events import Event, Opened, apply
from vaultfate.core.world import Piece, World
from vaultfate.ground.calendars.calendar import Day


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
    written: bool = False  # a job that the GM has written in, renamed or given a rumour
    asked: bool = False  # its log ends by asking why it went

    @property
    def is_blank(self) -> bool:
        """A job that is nothing but its die roll, so that nobody will ask where it went."""
        return self.posting is not None and not self.written

    def is_early(self, day: Day) -> bool:
        """The GM kept this job through an undo, and its day has yet to come again."""
        return self.posting is not None and self.posting.day > day

    @property
    def ended_on(self) -> Day | None:
        return self.last_check if self.state == "gone" else None

    @property
    def opened(self) -> bool:
        return self.last_check is not None

    def checked_on(self, day: Day) -> "Quest":
        return self._replace(last_check=day)


class QuestRolled(Event):
    roll: int
    gone: bool

    def outcomes(self) -> list[str]:
        return ["gone"] if self.gone else []


class Taken(Event):
    """The party took the quest on, so it stops rolling."""


class Explained(Event):
    """The GM filled in the reason why it is gone."""


@apply.register
def _rolled(event: QuestRolled, world: World) -> Iterator[Piece]:
    quest = world.get(Quest, event.path).checked_on(event.day)
    asked = not (quest.reason or quest.is_blank)
    yield quest._replace(state="gone", asked=asked) if event.gone else quest


@apply.register
def _taken(event: Taken, world: World) -> Iterator[Piece]:
    yield world.get(Quest, event.path)._replace(state="taken")


@apply.register
def _explained(event: Explained, world: World) -> Iterator[Piece]:
    yield world.get(Quest, event.path)._replace(asked=False)


def die_for(world: World) -> int:
    """On a die of 2N sides, the tier or less is a chance of tier × 50% / N."""
    return 2 * world.settings.quest_levels


def reconcile(world: World) -> Iterator[Event]:
    for quest in world.awake(Quest):
        if quest.last_check is None and not quest.is_early(world.played):
            yield Opened(world.played, quest.path)
    for quest in world.every(Quest):
        if quest.asked and quest.reason and quest.state == "gone":
            yield Explained(world.played, quest.path)


def next_dawn(world: World, after: Day) -> Day:
    return world.next_check_day(after)


def play(world: World, day: Day) -> Iterator[Event]:
    for quest in world.open(Quest) if world.is_check_day(day) else ():
        if not quest.is_early(day - 1):
            roll = world.dice(day, quest.path, "quest")(die_for(world))
            yield QuestRolled(day, quest.path, roll, gone=roll <= quest.tier)
