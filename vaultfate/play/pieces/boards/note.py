"""A board's note: its table of jobs and its log."""

import re

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import LineKind
from vaultfate.core.recorder import Recorder
from vaultfate.core.tables import RandomTable
from vaultfate.core.world import World
from vaultfate.ground.dice.expressions import MAX_SIDES
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.ground.markdown.outline import visible_lines
from vaultfate.ground.markdown.tables import TableRow, unformatted
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import quoted
from vaultfate.play.pieces.boards.jobs import post
from vaultfate.play.pieces.boards.rules import Board, BoardRolled, Job
from vaultfate.play.pieces.quests.jobs import POSTED
from vaultfate.play.pieces.quests.note import read_tier
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.cells import is_blank, read_cell, read_rows
from vaultfate.vault.fields import BadValue, Fields, keyword

COLUMNS = {
    "job": ("job", "jobs", "type", "jobtype", "typeofjob"),
    "die": ("die", "dice", "roll"),
    "tier": ("tier", "difficulty", "level"),
    "table": ("table", "randomtable", "premisetable"),
}
_ANOTHER_DIE = r"(?i)\b1?d(?!6\b)\d+\b(?!: \d)"  # but not a roll in its log
_ROLLS = r"{rolls:.+ d\d+: \d+}. "
NEW_JOBS = LineKind("board", _ROLLS, "**New**: {jobs}.", tone="good")
NOTHING_NEW = LineKind("board", _ROLLS, "Nothing new.")

LINES = (NEW_JOBS, NOTHING_NEW, POSTED)


def read(notes: WorldNotes, world: World) -> None:
    early = [q for q in world.every(Quest) if q.is_early(world.played)]
    for fields in notes.of_kind("jobs"):
        board = Board(
            fields.path,
            fields.title,
            fields.state("paused", "closed"),
            fields.date("last_check", world.calendar),
            _jobs(fields, notes, world) or _one_d6(fields),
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
    from vaultfate.core.tables.read import read_random_table

    return read_cell(fields, row, "table", lambda link: read_random_table(link, fields.path, notes))


def _one_d6(fields: Fields) -> tuple[Job, ...]:
    """Dice typed anywhere but in a table would otherwise be passed over in silence."""
    lines = [fields.note.line_of(key) for key in COLUMNS["die"] if fields.note.value(key)]
    if re.search(_ANOTHER_DIE, fields.note.body):
        lines += [n for n, line in visible_lines(fields.note) if re.search(_ANOTHER_DIE, line)]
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


def properties(board: Board, recorder: Recorder) -> Properties:
    return {"last_check": recorder.date_or_none(board.last_check), "fate_state": board.state}


def _rolled(event: BoardRolled, recorder: Recorder) -> None:
    rolls = ", ".join(f"{literal(job.name)} d{job.sides}: {roll}" for job, roll, _ in event.rolls)
    jobs = ", ".join(recorder.link(quest.path) for _, _, quest in event.rolls if quest)
    if jobs:
        recorder.report(event, NEW_JOBS.write(rolls=rolls, jobs=jobs))
    else:  # shown, but not logged: the board may be a town's own page
        recorder.show(event, NOTHING_NEW.write(rolls=rolls))
    for job, _, quest in event.rolls:
        if quest:
            post(event, job, quest, recorder)


WRITERS: Writers = {BoardRolled: _rolled}
