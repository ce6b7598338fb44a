"""How conflicts are shown, and what is offered for them."""

from vaultfate.core.form import Field
from vaultfate.core.kind import Starter
from vaultfate.core.views import Deed, Gauge, LineChart, OddsTable, Panel, Ref, Shown, identity
from vaultfate.core.world import World
from vaultfate.play.pieces.conflicts.rules import HIGH, LOW, Conflict

ODDS = OddsTable(
    "conflicts",
    "Conflicts",
    "Conflict",
    {"side_3": ("One side wins", "notable"), "side_18": ("The other wins", "notable")},
    "Goes on",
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


def panels(world: World) -> list[Panel]:
    conflicts = world.awake(Conflict)
    rows = [
        (Ref(c.path, c.title), _bar(c), _standing(c), c.next_roll_shown(world)) for c in conflicts
    ]
    charts = [_chart(conflict) for conflict in conflicts if len(conflict.course) > 1]
    columns = ("Conflict", "Balance, 3 to 18", "In the lead", "Next roll")
    return [Panel("Conflicts", columns, rows, charts)]


def deeds(conflict: Conflict) -> list[Deed]:
    names = (conflict.side_3.name, conflict.side_18.name)
    return [Deed(f"Toward {name}", f"toward {name}", help="One step.") for name in names]


def starters(world: World | None) -> dict[str, Starter]:
    side = Field("side_3", "One side", "It prevails at a balance of 3.", required=True)
    side = side._replace(metavar="FACTION")
    every = 'How often it rolls, such as "2 weeks".'
    starter = Starter(
        "conflict",
        "Make a conflict between two factions.",
        (
            side,
            side._replace(name="side_18", label="The other side", help="It prevails at 18."),
            Field("balance", "Balance", "Where it starts. Default: rolled on 3d6.", "number"),
            Field("every", "Rolls every", every, "span", example="1 month"),
        ),
        {"side_3": "", "side_18": "", "balance": "", "every": "1 month"},
        examples=('new conflict "The docks" --side-3 "[[Red Hand]]" --side-18 Watch',),
    )
    return {"conflict": starter}


def _bar(conflict: Conflict) -> Shown:
    marks = ("◆" if value == conflict.balance else "─" for value in range(LOW, HIGH + 1))
    balance, ends = conflict.balance, (conflict.side_3.name, conflict.side_18.name)
    gauges = (Gauge("Balance", balance, LOW, HIGH, "bar", ends=ends),) if balance else ()
    return Shown(f"{''.join(marks)}\u00a0{balance or '?'}", gauges=gauges, alone="Not rolled yet")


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
