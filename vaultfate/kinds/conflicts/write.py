"""Writing down how conflicts shift, and showing who leads."""

from vaultfate.game.conflicts import HIGH, LOW, BalanceRolled, Conflict, Prevailed, Shifted
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.stubs.make import Occasion, make_plain_stub
from vaultfate.kinds.turns import next_roll, record_cadence
from vaultfate.kinds.views import Chart, Panel, Ref, Todo, identity, sum_of
from vaultfate.notes.escaping import inline, literal
from vaultfate.paths import name_of

EVENTS = (BalanceRolled, Shifted, Prevailed)
MAX_POINTS = 24
# No verbs, since a faction's name may be plural. Each covers two steps from the middle.
_MARGINS = ("narrowly", "clearly", "by far", "about to win")


def record(event: Event, recorder: Recorder) -> None:
    match event:
        case BalanceRolled(day, path, conflict, faces):
            recorder.set(path, balance=sum(faces))
            text = f"3d6: {sum_of(faces)}. Balance starts at {sum(faces)}."
            recorder.report(Entry(day, path, conflict.title, "opened", text), history=False)
        case Shifted():
            _shifted(event, recorder)
        case Prevailed():
            _prevailed(event, recorder)


def _shifted(event: Shifted, recorder: Recorder) -> None:
    day, path, before, conflict, faces = event
    assert conflict.balance is not None and before.balance is not None
    outcome = f"Balance stays at {conflict.balance}."
    if conflict.balance != before.balance:
        recorder.set(path, balance=conflict.balance)
        gainer = conflict.side_18 if conflict.balance > before.balance else conflict.side_3
        outcome = f"Balance {before.balance} → {conflict.balance}, toward {literal(gainer.name)}."
    record_cadence(path, before.cadence, conflict.cadence, recorder)
    facts = {"roll": sum(faces), "balance": conflict.balance, "winner": _winner(conflict)}
    text = f"3d6: {sum_of(faces)}. {outcome}"
    recorder.report(Entry(day, path, conflict.title, "conflict", text, facts))


def _prevailed(event: Prevailed, recorder: Recorder) -> None:
    day, path, conflict = event
    rolls = [entry for entry in recorder.history(path) if entry[1].startswith("3d6")]
    stub = make_plain_stub(
        recorder,
        Occasion(day, path, conflict.title, "win", "win", rolls),
        f"{conflict.leader.name} prevailed",
        {"winner": inline(conflict.leader.typed), "loser": inline(conflict.trailer.typed)},
    )
    recorder.set(path, fate_state="closed")
    text = f"**Won** by {literal(conflict.leader.name)}. See {recorder.link(stub)}."
    facts = {"winner": conflict.leader.name, "stub": name_of(stub)}
    recorder.report(Entry(day, path, conflict.title, "win", text, facts))


def summary(world: World) -> dict[str, object]:
    return {
        "conflicts": [
            identity(c.path, c.state)
            | {"balance": c.balance, "winner": _winner(c)}
            | {"side_3": c.side_3.name, "side_18": c.side_18.name}
            for c in world.every(Conflict)
        ]
    }


def panel(world: World) -> Panel:
    conflicts = world.live(Conflict)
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
        "Conflicts", ("Conflict", "Balance, 3 to 18", "In the lead", "Next roll"), [*rows], charts
    )


def todos(world: World) -> list[Todo]:
    return []


def _winner(conflict: Conflict) -> str | None:
    return conflict.winner.name if conflict.winner else None


def _bar(conflict: Conflict) -> str:
    marks = ("◆" if value == conflict.balance else "─" for value in range(LOW, HIGH + 1))
    return f"{''.join(marks)}\u00a0{conflict.balance or '?'}"


def _standing(conflict: Conflict) -> str:
    if conflict.balance is None:
        return "not rolled yet"
    steps = min(conflict.balance - LOW, HIGH - conflict.balance)
    return f"{conflict.leader.name}, {_MARGINS[(7 - steps) // 2]}"


def _chart(conflict: Conflict) -> Chart:
    course = conflict.course[-MAX_POINTS:]
    first = len(conflict.course) - len(course)
    turns = ", ".join(f'"{first + turn}"' for turn in range(len(course)))
    sides = f": up is toward {conflict.side_18.name}, down toward {conflict.side_3.name}."
    return Chart(
        (Ref(conflict.path, conflict.title), sides),
        [
            "---",
            "config:",
            "  xyChart: {width: 700, height: 220}",
            '  themeVariables: {xyChart: {plotColorPalette: "#8a5cf5"}}',
            "---",
            "xychart-beta",
            f'  x-axis "Rolls" [{turns}]',
            f'  y-axis "Balance" {LOW} --> {HIGH}',
            f"  line [{', '.join(map(str, course))}]",
        ],
    )
