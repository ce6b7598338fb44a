"""Writing down a job board's rolls, and making a note for each new job."""

from vaultfate.game.boards import Board, BoardRolled, open_jobs
from vaultfate.game.quests import Quest
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.stubs.questions import questions
from vaultfate.kinds.stubs.templates import bullets, fill
from vaultfate.kinds.views import Panel, Ref, Todo, identity
from vaultfate.notes.escaping import literal
from vaultfate.notes.layout import SECRET
from vaultfate.paths import name_of

EVENTS = (BoardRolled,)


def record(event: Event, recorder: Recorder) -> None:
    assert isinstance(event, BoardRolled)
    day, path, board, rolls = event
    recorder.set(path, last_check=recorder.date(day))
    dice = ", ".join(f"{literal(job.name)} d{job.sides}: {roll}" for job, roll, _ in rolls)
    new = ", ".join(recorder.link(quest.path) for _, _, quest in rolls if quest)
    text = f"{dice}. **New**: {new}." if new else f"{dice}. Nothing new."
    recorder.report(Entry(day, path, board.title, "board", text), history=False)
    for job, _, quest in rolls:
        if quest:
            _post(event, job.name, quest, recorder)


def _post(event: BoardRolled, job: str, quest: Quest, recorder: Recorder) -> None:
    day, world = event.day, recorder.world
    board = recorder.link(event.path, event.board.title)
    if quest not in event.board.kept:
        values = {
            "title": literal(quest.title),
            "link": board,
            "date": recorder.date(day),
            "job": literal(job),
            "tier": str(quest.tier),
            "questions": bullets(questions("job", world.dice(day, quest.path, "questions"))),
        }
        recorder.create(
            quest.path,
            {
                "fate": "quest",
                "tier": quest.tier,
                "fate_state": "open",
                "job": job,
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
    facts = {"board": name_of(event.path), "tier": quest.tier}
    text = f"Posted on {board}, at tier {quest.tier}."
    recorder.report(Entry(day, quest.path, quest.title, "job", text, facts))


def summary(world: World) -> dict[str, object]:
    boards = world.every(Board)
    return {
        "boards": [identity(b.path, b.state) | {"empty": not open_jobs(world, b)} for b in boards]
    }


def panel(world: World) -> Panel:
    return Panel(
        "Job boards",
        ("Board", "Open jobs", "Rolls each week"),
        [
            (
                Ref(board.path, board.title),
                str(len(open_jobs(world, board))),
                ", ".join(f"{job.name} d{job.sides}" for job in board.jobs)
                if board.state == "open"
                else board.state,
            )
            for board in world.live(Board)
        ],
    )


def todos(world: World) -> list[Todo]:
    return [
        Todo(Ref(board.path, board.title), "is empty. Wait for a 1, or name it as a quest's board.")
        for board in world.open(Board)
        if not open_jobs(world, board)
    ]
