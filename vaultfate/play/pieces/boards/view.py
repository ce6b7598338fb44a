"""Showing how job boards stand."""

from vaultfate.core.views import OddsTable, Panel, Ref, identity
from vaultfate.core.world import World
from vaultfate.play.pieces.boards.rules import Board, open_jobs

ODDS = OddsTable("boards", "Job boards", "Board", {"jobs": ("Jobs to expect", "")}, counted=True)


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
            for board in world.awake(Board)
        ],
    )
