"""Showing who leads each conflict."""

from vaultfate.core.cadence import next_roll
from vaultfate.core.views import Gauge, LineChart, OddsTable, Panel, Ref, Shown, identity
from vaultfate.core.world import World
from vaultfate.play.pieces.conflicts.rules import HIGH, LOW, Conflict

ODDS = OddsTable(
    "conflicts",
    "Conflicts",
    "Conflict",
    {"side_3": ("Side 3 prevails", "notable"), "side_18": ("Side 18 prevails", "notable")},
    names=lambda conflict: {"side_3": conflict.side_3.name, "side_18": conflict.side_18.name},
)
MAX_POINTS = 24
# No verbs, since a faction's name may be plural. Each covers two steps from the middle.
_MARGINS = ("narrowly", "clearly", "by far", "about to win")


def summary(world: World) -> dict[str, object]:
    return {
        "conflicts": [
            identity(c.path, c.state)
            | {"balance": c.balance, "winner": c.winner and c.winner.name}
            | {"side_3": c.side_3.name, "side_18": c.side_18.name}
            for c in world.every(Conflict)
        ]
    }


def panel(world: World) -> Panel:
    conflicts = world.awake(Conflict)
    rows = [
        (
            Ref(conflict.path, conflict.title),
            _bar(conflict),
            _standing(conflict),
            next_roll(conflict.cadence, conflict.state, world),
        )
        for conflict in conflicts
    ]
    charts = tuple(_chart(conflict) for conflict in conflicts if len(conflict.course) > 1)
    return Panel(
        "Conflicts", ("Conflict", "Balance, 3 to 18", "In the lead", "Next roll"), rows, charts
    )


def _bar(conflict: Conflict) -> Shown:
    marks = ("◆" if value == conflict.balance else "─" for value in range(LOW, HIGH + 1))
    gauges = (Gauge("Balance", conflict.balance, LOW, HIGH),) if conflict.balance else ()
    return Shown(f"{''.join(marks)}\u00a0{conflict.balance or '?'}", gauges=gauges)


def _standing(conflict: Conflict) -> str:
    if conflict.balance is None:
        return "not rolled yet"
    steps = min(conflict.balance - LOW, HIGH - conflict.balance)
    return f"{conflict.leader.name}, {_MARGINS[(7 - steps) // 2]}"


def _chart(conflict: Conflict) -> LineChart:
    course = conflict.course[-MAX_POINTS:]
    sides = f": up is toward {conflict.side_18.name}, down toward {conflict.side_3.name}."
    caption, scale = (Ref(conflict.path, conflict.title), sides), Gauge("Balance", 0, LOW, HIGH)
    return LineChart(caption, scale, len(conflict.course) - len(course), course)
