"""The dashboard's data, in the shape of the plugin's panel."""

from collections.abc import Sequence

from vaultfate.app.commands.undo import last_step
from vaultfate.app.dashboard.boxes import ActionBox
from vaultfate.app.dashboard.view import Dashboard, dashboard_of
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.cards import cards
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import ref, words
from vaultfate.core.steps.place import Place, world_name
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.timeline import paused_destination
from vaultfate.core.views import Todo
from vaultfate.ground.paths import folder_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.rumours.rules import Rumour
from vaultfate.play.pieces.threads.fate_check import DICE
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.source import Source

_SHORTER = {"Advance a day": "A day", "Advance a month": "A month"}
_EDGES = {"plain": "d10", "advantage": "high d10", "disadvantage": "low d10"}
_DIALOGS = {"twist": "twist", "news": "tell", "close": "reason"}
"""By the command that deals with something that waits."""


def transaction(source: Source, chosen: str | None) -> Transaction:
    """In the world that the GM chose, if it is still there, or else in the first."""
    tx = Transaction(source, Place())
    if worlds := tx.catalog.worlds:
        tx.path = chosen if chosen in worlds else worlds[0]
        tx.place = Place(folder_of(tx.path))
    return tx


def overview(tx: Transaction, trouble: Sequence[Problem]) -> Json:
    world, problems = None, [*trouble, *tx.catalog.problems]
    if tx.catalog.worlds:
        try:
            dashboard = tx.redrawn or dashboard_of(
                tx.path, tx.reading, tx.draft, tx.dashboard.since
            )
            problems = [*trouble, *tx.problems]
            world = _world(tx, dashboard) if dashboard.today else None
        except Refusal as refusal:
            problems += refusal.problems or [Problem(tx.path, 1, refusal.message)]
    return {
        "worlds": [ref(path, world_name(tx.catalog, path)) for path in tx.catalog.worlds],
        "world": world,
        "problems": shown.problems(dict.fromkeys(problems)),
    }


def _world(tx: Transaction, dashboard: Dashboard) -> Json:
    world = tx.world
    return {
        **ref(tx.path, world_name(tx.catalog, tx.path)),
        "today": tx.today,
        "weekday": world.calendar.weekday_name(world.today),
        "nextCheck": dashboard.next_check,
        "moves": [_move(tx, box) for box in dashboard.moves],
        "undo": _undo(tx),
        "waiting": [_waiting(tx, todo, dashboard.moves) for todo in dashboard.todos],
        "recent": [
            {"date": date, "words": words(line, tx.source.names, tx.path)}
            for date, line in reversed(dashboard.recent)
        ],
        "brief": next((p for p in tx.reading.paths["brief"] if _is_of_today(tx, p)), None),
        "sections": [
            {"title": panel.title, "cards": cards(tx, panel)} for panel in dashboard.panels
        ],
        "picks": [
            ref(t.path, t.title)
            | {"picked": t.path in world.picks, "total": world.picks.get(t.path)}
            | {"dice": " + ".join(_EDGES[edge] for edge in DICE[t.status])}
            for t in world.open(Thread)
        ],
        "resting": [ref(c.path, c.title) for c in world.live(Clock) if c.state != "open"],
        "rumours": [ref(rumour.path, rumour.title) for rumour in world.open(Rumour)],
    }


def _is_of_today(tx: Transaction, path: str) -> bool:
    return tx.draft.note(path).value("game_date") == tx.today


def _move(tx: Transaction, box: ActionBox) -> Json:
    date = tx.world.calendar.format(box.to)
    request = {"command": box.does, "to": date, "seen": tx.today}
    label = box.label.partition(":")[0]
    return {"label": _SHORTER.get(label, label), "date": date, "request": request}


def _undo(tx: Transaction) -> str:
    try:
        last = last_step(tx)
    except Refusal:
        return "the last change"  # a click then says what is wrong
    return last[1].label if last else ""


def _waiting(tx: Transaction, todo: Todo, moves: Sequence[ActionBox]) -> Json:
    dialog = _DIALOGS.get(todo.command)
    move = None
    if todo.remedy and todo.remedy[1:] == (
        "advance",
        {},
    ):  # the first box does what a bare advance would
        paused = paused_destination(tx.world) is not None
        move = _move(tx, moves[0]) | {"label": "Resume" if paused else "Catch up"}
    return {"ref": ref(*todo.ref), "text": todo.text, "dialog": dialog, "move": move}
