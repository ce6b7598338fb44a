"""Quests complete themselves: the easier, the sooner somebody else gets there."""

from collections.abc import Iterator

from vaultfate.core.effects import CannotApply, Change, Count, Occasion
from vaultfate.core.lines import ON_OFFER, TAKEN
from vaultfate.core.players import Opened
from vaultfate.core.recorder import Recorder
from vaultfate.core.records import Record
from vaultfate.core.world import Event, Piece, Player, World
from vaultfate.ground.calendars.calendar import Day


class Posting(Record):
    board: str  # its path
    job: str
    day: Day


def job_title(name: str, posting: Posting, world: World) -> str:
    """Without the date that sets its file apart."""
    return name.partition(f" {world.calendar.format(posting.day)}")[0]


class Quest(Player):
    tier: int
    reason: str = ""
    posting: Posting | None = None  # if a job board's die made it
    board: str = ""  # the path of the board that it is on, whoever put it there
    written: bool = False  # a job that the GM has written in, renamed or given a rumour
    asked: bool = False  # its log ends by asking why it went

    beginning = ON_OFFER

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

    def closed(self, reason: str = "") -> "Quest":
        """One that is gone stays so, and this gives it its reason."""
        state = "gone" if self.state == "gone" else "closed"
        return self._replace(state=state, reason=self.reason or reason, asked=False)


class QuestRolled(Event):
    roll: int
    gone: bool

    def changes(self, world: World) -> Iterator[Piece]:
        quest = world.get(Quest, self.path).checked_on(self.day)
        asked = not (quest.reason or quest.is_blank)
        yield quest._replace(state="gone", asked=asked) if self.gone else quest

    def outcomes(self) -> list[str]:
        return ["gone"] if self.gone else []


class Taken(Event):
    """The party took the quest on, so it stops rolling."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Quest, self.path)._replace(state="taken")


class Explained(Event):
    """The GM filled in the reason why it is gone."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.get(Quest, self.path)._replace(asked=False)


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


def play(world: World, day: Day) -> Iterator[Event]:
    for quest in world.open(Quest) if world.is_check_day(day) else ():
        if not (quest.is_early(day - 1) or quest.has_played(day)):
            roll = world.dice(day, quest.path, "quest")(die_for(world))
            yield QuestRolled(day, quest.path, roll, gone=roll <= quest.tier)


class TakeOn(Change):
    def change(self, quest: Quest, at: Occasion) -> Quest:
        if quest.state == "taken":
            raise CannotApply("is already taken")
        return quest._replace(state="taken")

    def logged(self, was: Quest, now: Quest, world: World) -> str:
        return "**Taken** by the party."

    def told(self, was: Quest, now: Quest, recorder: Recorder) -> list[str]:
        return recorder.chronicle.ended(now.path, TAKEN)


class SetTier(Count):
    def change(self, quest: Quest, at: Occasion) -> Quest:
        return quest._replace(tier=self.counted(quest, 1, at.world.settings.quest_levels, at))

    def logged(self, was: Quest, now: Quest, world: World) -> str:
        return f"Tier {was.tier} → {now.tier}."

    def told(self, was: Quest, now: Quest, recorder: Recorder) -> list[str]:
        return [f"It became {'easier' if now.tier > was.tier else 'harder'}."]
