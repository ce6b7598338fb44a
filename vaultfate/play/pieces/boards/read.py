"""Reading job boards."""

import re

from vaultfate.core.tables import RandomTable
from vaultfate.core.world import World
from vaultfate.ground.dice.expressions import MAX_SIDES
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.ground.markdown.outline import visible_lines
from vaultfate.ground.markdown.tables import TableRow, unformatted
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import quoted
from vaultfate.play.pieces.boards.rules import Board, Job
from vaultfate.play.pieces.quests.read import read_tier
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.vault.cells import is_blank, read_cell, read_rows
from vaultfate.vault.fields import BadValue, Fields, keyword
from vaultfate.vault.world_notes import WorldNotes

COLUMNS = {
    "job": ("job", "jobs", "type", "jobtype", "typeofjob"),
    "die": ("die", "dice", "roll"),
    "tier": ("tier", "difficulty", "level"),
    "table": ("table", "randomtable", "premisetable"),
}
_ANOTHER_DIE = re.compile(r"(?i)\b1?d(?!6\b)\d+\b(?!: \d)")  # but not a roll in its log


def read(notes: WorldNotes, world: World) -> None:
    early = [q for q in world.every(Quest) if q.is_early(world.played)]
    for fields in notes.of_kind("jobs"):
        board = Board(
            fields.path,
            fields.title,
            _jobs(fields, notes, world) or _one_d6(fields),
            fields.state("paused", "closed"),
            fields.date("last_check", world.calendar),
            tuple(quest for quest in early if quest.board == fields.path),
        )
        if fields.ok:
            world.put(board)


def _jobs(fields: Fields, notes: WorldNotes, world: World) -> tuple[Job, ...]:
    def tier(typed: str) -> int | None:
        rolled = is_blank(typed) or keyword(typed) in ("any", "roll", "rolled", "random")
        return None if rolled else read_tier(unformatted(typed), world.settings.quest_levels)

    jobs: dict[str, Job] = {}
    for row in read_rows(fields, COLUMNS, "job", "die", optional=True):
        name = unformatted(as_words(row.cells["job"]))
        if not name:
            fields.fail_at(row.line, "this job has no name. Give it one.")
        elif name.casefold() in jobs:
            fields.fail_at(row.line, f"the job {quoted(name)} is listed twice. Rename one.")
        jobs[name.casefold()] = _job(name, fields)._replace(
            sides=read_cell(fields, row, "die", _sides) or 6,
            tier=read_cell(fields, row, "tier", tier),
            table=_table(fields, row, notes),
        )
    return tuple(jobs.values())


def _table(fields: Fields, row: TableRow, notes: WorldNotes) -> RandomTable | None:
    typed = row.cells["table"]
    if is_blank(typed):
        return None
    if not LINK.search(typed):  # the column may be the GM's own, as in "page 90"
        message = f"Table {quoted(typed)} is not rolled. Write a link, such as [[Hunts#^marsh]]."
        fields.fail_at(row.line, message, blocking=False)
        return None
    from vaultfate.play.importers.tables.read import read_random_table

    return read_cell(fields, row, "table", lambda link: read_random_table(link, fields.path, notes))


def _one_d6(fields: Fields) -> tuple[Job, ...]:
    """Dice typed anywhere but in a table would otherwise be passed over in silence."""
    lines = [fields.note.line_of(key) for key in COLUMNS["die"] if fields.note.value(key)]
    if _ANOTHER_DIE.search(fields.note.body):
        lines += [n for n, line in visible_lines(fields.note) if _ANOTHER_DIE.search(line)]
    if lines and fields.ok:
        message = "this board rolls one d6. For other dice, add a table headed Job, Die and Tier."
        fields.fail_at(lines[0], message, blocking=False)
    return (_job("Job", fields),)


def _job(name: str, board: Fields) -> Job:
    return Job(name, file_name(f"{name[:50]} ({board.note.name[:50]})"))


def _sides(typed: str) -> int:
    die = re.fullmatch(r"(?:1? ?d ?)?(\d{1,9}|%)", unformatted(typed).casefold())
    sides = 0 if not die else 100 if die[1] in ("%", "00") else int(die[1])
    if not 1 <= sides <= MAX_SIDES:
        raise BadValue(f"must be one die, such as d6, of up to the limit of {MAX_SIDES:,} sides.")
    return sides
