"""Job boards: each week, each type of job appears on a 1."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.game.events import Opened
from vaultfate.game.quests import Posting, Quest
from vaultfate.game.world import Event, World


class Job(NamedTuple):
    name: str
    file_name: str  # what its quests' notes are called, before the date
    sides: int = 6
    tier: int | None = None  # rolled if None


class Board(NamedTuple):
    path: str
    title: str
    jobs: tuple[Job, ...]
    state: str = "open"
    last_check: Day | None = None
    kept: tuple[Quest, ...] = ()  # jobs from days not yet played, which an undo left to the GM


class JobRoll(NamedTuple):
    job: Job
    roll: int
    quest: Quest | None


class BoardRolled(NamedTuple):
    day: Day
    path: str
    board: Board
    rolls: tuple[JobRoll, ...]


def open_jobs(world: World, board: Board) -> list[Quest]:
    return [q for q in world.open(Quest) if q.board == board.path and not q.is_early(world.played)]


def reconcile(world: World) -> Iterator[Event]:
    for board in world.live(Board):
        if board.last_check is None:
            yield Opened(world.played, board.path, board.title)


def next_dawn(world: World, after: Day) -> Day:
    return world.next_check_day(after)


def play(world: World, day: Day) -> Iterator[Event]:
    named: set[str] = set()
    for board in world.open(Board):
        rolls = tuple(_roll(world, day, board, job, named) for job in board.jobs)
        yield BoardRolled(day, board.path, board, rolls)


def _roll(world: World, day: Day, board: Board, job: Job, named: set[str]) -> JobRoll:
    dice = world.dice(day, board.path, f"job {job.name}")
    roll = dice(job.sides)
    if roll != 1:
        return JobRoll(job, roll, None)
    posting = Posting(board.path, job.name, day)
    quest = next((quest for quest in board.kept if quest.posting == posting), None)
    if quest is None:
        name = _free_name(world, f"{job.file_name} {world.calendar.format(day)}", named)
        named.add(name.casefold())
        path = f"{world.settings.folders['quest']}{name}.md"
        tier = job.tier or dice(world.settings.quest_levels)
        quest = Quest(path, name, tier, last_check=day, posting=posting, board=board.path)
        world.put(quest)
    return JobRoll(job, roll, quest)


def _free_name(world: World, wanted: str, named_today: set[str]) -> str:
    """A name holds its date, so of the jobs not yet written only today's can clash with it."""
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(n for n in names if n not in world.taken_names and n.casefold() not in named_today)
