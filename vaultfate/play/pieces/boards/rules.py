"""Job boards: each week, each type of job appears on a 1."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.players import open_new
from vaultfate.core.records import Record
from vaultfate.core.tables import RandomTable
from vaultfate.core.world import Event, Piece, Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.quests.rules import Posting, Quest, job_title


class Job(Record):
    name: str
    file_name: str  # what its quests' notes are called, before the date
    sides: int = 6
    tier: int | None = None  # rolled if None
    table: RandomTable | None = None  # gives each its premise


class Board(Player):
    jobs: tuple[Job, ...]
    kept: tuple[Quest, ...] = ()  # jobs from days not yet played, which an undo left to the GM

    beginning = ""  # what a board says of itself is how to use it


class JobRoll(NamedTuple):
    job: Job
    roll: int
    quest: Quest | None


class BoardRolled(Event):
    rolls: tuple[JobRoll, ...]

    def changes(self, world: World) -> Iterator[Piece]:
        board = world.get(Board, self.path)
        still_early = tuple(quest for quest in board.kept if quest.is_early(self.day))
        yield board._replace(last_check=self.day, kept=still_early)
        yield from (roll.quest.checked_on(self.day) for roll in self.rolls if roll.quest)

    def outcomes(self) -> list[str]:
        return ["jobs" for roll in self.rolls if roll.quest]


def open_jobs(world: World, board: Board) -> list[Quest]:
    return [q for q in world.open(Quest) if q.board == board.path and not q.is_early(world.played)]


def reconcile(world: World) -> Iterator[Event]:
    return open_new(world, Board)


def play(world: World, day: Day) -> Iterator[Event]:
    for board in world.open(Board) if world.is_check_day(day) else ():
        if board.has_played(day):
            continue
        rolls: list[JobRoll] = []
        for job in board.jobs:
            rolls.append(_roll(world, day, board, job, rolls))
        yield BoardRolled(day, board.path, tuple(rolls))


def _roll(world: World, day: Day, board: Board, job: Job, earlier: list[JobRoll]) -> JobRoll:
    dice = world.dice(day, board.path, f"job {job.name}")
    roll = dice(job.sides)
    if roll != 1:
        return JobRoll(job, roll, None)
    posting = Posting(board.path, job.name, day)
    quest = next((quest for quest in board.kept if quest.posting == posting), None)
    if quest is None:
        beside = (other.quest.path for other in earlier if other.quest)
        path = world.free_path("quest", f"{job.file_name} {world.calendar.format(day)}", beside)
        tier = job.tier or dice(world.settings.quest_levels)
        title = job_title(name_of(path), posting, world)
        quest = Quest(path, title, "open", None, tier, posting=posting, board=board.path)
    return JobRoll(job, roll, quest)
