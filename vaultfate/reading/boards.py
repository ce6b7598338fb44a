"""Reading job boards."""

import re

from vaultfate.dice.expressions import MAX_SIDES
from vaultfate.game.boards import Board, Job
from vaultfate.game.quests import Quest
from vaultfate.game.world import World
from vaultfate.notes.links import as_words, file_name
from vaultfate.notes.problems import quoted
from vaultfate.notes.tables import unformatted
from vaultfate.reading.cells import is_blank, read_cell, read_rows
from vaultfate.reading.fields import BadValue, Fields, keyword
from vaultfate.reading.quests import read_tier
from vaultfate.reading.shelf import Shelf

COLUMNS = {
    "job": ("job", "jobs", "type", "jobtype", "typeofjob"),
    "die": ("die", "dice", "roll"),
    "tier": ("tier", "difficulty", "level"),
}


def read(shelf: Shelf, world: World) -> None:
    early = [q for q in world.every(Quest) if q.posting and q.posting.day > world.played]
    for fields in shelf.of_kind("jobs"):
        board = Board(
            fields.path,
            fields.title,
            _jobs(fields, world) or (_job("Job", fields),),
            fields.state("paused", "closed"),
            fields.date("last_check", world.calendar),
            tuple(early),
        )
        if fields.ok:
            world.put(board)


def _jobs(fields: Fields, world: World) -> tuple[Job, ...]:
    def tier(typed: str) -> int | None:
        rolled = is_blank(typed) or keyword(typed) in ("any", "roll", "rolled", "random")
        return None if rolled else read_tier(unformatted(typed), world)

    jobs: dict[str, Job] = {}
    for row in read_rows(fields, COLUMNS, "job", "die", optional=True):
        name = unformatted(as_words(row.cells["job"]))
        if not name:
            fields.fail_at(row.line, "this job has no name. Give it one.")
        elif name.casefold() in jobs:
            fields.fail_at(row.line, f"the job {quoted(name)} is listed twice. Rename one.")
        sides = read_cell(fields, row, "die", _sides) or 6
        job = _job(name, fields)._replace(sides=sides, tier=read_cell(fields, row, "tier", tier))
        jobs[name.casefold()] = job
    return tuple(jobs.values())


def _job(name: str, board: Fields) -> Job:
    return Job(name, file_name(f"{name[:50]} ({board.note.name[:50]})"))


def _sides(typed: str) -> int:
    die = re.fullmatch(r"(?:1? ?d ?)?(\d{1,9}|%)", unformatted(typed).casefold())
    sides = 0 if not die else 100 if die[1] == "%" else int(die[1])
    if not 1 <= sides <= MAX_SIDES:
        raise BadValue(f"must be one die, such as d6, within the limit of {MAX_SIDES:,} sides.")
    return sides
