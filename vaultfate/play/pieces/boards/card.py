"""How job boards are shown, and what a new one holds."""

from vaultfate.core.kind import Starter
from vaultfate.core.views import Cell, OddsTable, Panel, Ref, identity
from vaultfate.core.world import World
from vaultfate.play.pieces.boards.rules import Board, open_jobs

ODDS = OddsTable("boards", "Job boards", "Board", {"jobs": ("Jobs to expect", "")})
_NEW = """\
Each week every row rolls its die, and a 1 posts a new job. A blank tier is rolled.

| Job | Die | Tier |
| --- | --- | --- |
| Job | d6 |  |"""


def summary(world: World) -> dict[str, object]:
    boards = world.every(Board)
    return {
        "boards": [identity(b.path, b.state) | {"empty": not open_jobs(world, b)} for b in boards]
    }


def panels(world: World) -> list[Panel]:
    def row(board: Board) -> tuple[Cell, ...]:
        dice = ", ".join(f"{job.name} d{job.sides}" for job in board.jobs)
        rolls = dice if board.state == "open" else board.state
        return Ref(board.path, board.title), str(len(open_jobs(world, board))), rolls

    columns = ("Board", "Open jobs", "Rolls each week")
    return [Panel("Job boards", columns, [row(board) for board in world.awake(Board)])]


def starters(world: World | None) -> dict[str, Starter]:
    about, example = "Make a job board, which grows new quests.", 'new jobs "Saltmere notice board"'
    return {"jobs": Starter("job board", about, body=_NEW, examples=[example])}
