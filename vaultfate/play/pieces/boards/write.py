"""Writing down a job board's rolls, and making a note for each new job."""

from vaultfate.core.events import Event
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.recorder import Entry, Recorder
from vaultfate.core.tables import roll_table
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import PREMISE, SECRET
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.boards import lines
from vaultfate.play.pieces.boards.rules import Board, BoardRolled, Job
from vaultfate.play.pieces.quests.questions import job_questions
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.story.stubs.templates import bullets, fill


def properties(board: Board, recorder: Recorder) -> Properties:
    return {"last_check": recorder.date_or_none(board.last_check), "fate_state": board.state}


def _rolled(event: BoardRolled, recorder: Recorder) -> None:
    rolls = ", ".join(f"{literal(job.name)} d{job.sides}: {roll}" for job, roll, _ in event.rolls)
    jobs = ", ".join(recorder.link(quest.path) for _, _, quest in event.rolls if quest)
    if jobs:
        recorder.report(event, lines.NEW_JOBS.write(rolls=rolls, jobs=jobs), history=False)
    else:  # shown, but not logged: the board may be a town's own page
        title, line = recorder.world.title(event.path), lines.NOTHING_NEW.write(rolls=rolls)
        recorder.entries.append(Entry(event.day, event.path, title, line))
    for job, _, quest in event.rolls:
        if quest:
            _post(event, job, quest, recorder)


def _post(event: BoardRolled, job: Job, quest: Quest, recorder: Recorder) -> None:
    day, world = event.day, recorder.world
    board = recorder.link(event.path, world.player(event.path).title)
    dice = world.dice(day, event.path, f"premise {job.name}")
    premise = inline(roll_table(job.table, dice)) if job.table else ""
    if not recorder.before[Quest, quest.path]:
        values = {
            "title": literal(quest.title),
            "link": board,
            "date": recorder.date(day),
            "job": literal(job.name),
            "premise": premise and PREMISE + premise,
            "tier": str(quest.tier),
            "questions": bullets(job_questions(world.dice(day, quest.path, "questions"))),
        }
        recorder.create(
            quest.path,
            {
                "fate": "quest",
                "tier": quest.tier,
                "fate_state": "open",
                "job": job.name,
                "board": recorder.link(event.path),
                "posted": recorder.date(day),
                "rumour": "",
                "rumour_delay": "",
                **SECRET,
            },
            fill("job", world.settings.templates, values),
        )
    # Set as an edit, so that an undo can take it out of a note that the GM has begun.
    recorder.set(quest.path, last_check=recorder.date(day))
    line = lines.POSTED.write(board=board, tier=quest.tier, premise=premise)
    facts = {"board": name_of(event.path), "tier": quest.tier}
    recorder.report(Event(day, quest.path), line, facts, history=False)


WRITERS: Writers = {BoardRolled: _rolled}
