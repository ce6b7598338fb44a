"""The dashboard's data, in the shape of the plugin's panel."""

from collections.abc import Sequence

from vaultfate.app.commands.undo import last_step
from vaultfate.app.dashboard.boxes import Box
from vaultfate.app.dashboard.view import Dashboard, dashboard_of
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.sample import sample_folder
from vaultfate.app.plugin.shown import ref, tone, words
from vaultfate.core.steps.place import world_name
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Cell, Ref, Shown, Todo
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal, Remedy

_SHORTER = {"Advance a day": "A day", "Advance a month": "A month"}


def overview(tx: Transaction, trouble: Sequence[Problem], drawn: Dashboard | None = None) -> Json:
    world, problems, worlds = None, [*trouble, *tx.catalog.problems], tx.catalog.worlds
    if worlds:
        try:
            dashboard = drawn or dashboard_of(tx)
            problems = [*trouble, *tx.problems]
            world = _world(tx, dashboard) if dashboard.today else None
        except Refusal as refusal:
            problems += refusal.problems or [Problem(tx.path, 1, refusal.message)]
    return {
        "worlds": [
            ref(path, world_name(tx.catalog, path)) | {"sample": sample_folder(path)}
            for path in worlds
        ],
        "chosen": tx.path if worlds else "",
        "world": world,
        "problems": shown.problems(dict.fromkeys(problems)),
    }


def _world(tx: Transaction, dashboard: Dashboard) -> Json:
    world = tx.world
    return {
        **ref(tx.path, world_name(tx.catalog, tx.path)),
        "today": tx.today,
        "weekday": world.calendar.weekday_name(world.today),
        "outlook": " ".join(dashboard.outlook),
        "party": [],
        "moves": [_move(tx, box) for box in dashboard.moves],
        "steps": _steps(tx),
        "waiting": [_waiting(tx, todo) for todo in dashboard.todos],
        "recent": [
            {"date": date, "words": words(line, tx.source.names, tx.path)}
            for date, line in dashboard.recent
        ],
        "sections": [
            {"title": panel.title, "cards": [_card(tx, panel.columns, r) for r in panel.rows]}
            for panel in dashboard.panels
        ],
    }


def _move(tx: Transaction, box: Box) -> Json:
    label = box.label.partition(":")[0]
    button = shown.button(Remedy(_SHORTER.get(label, label), box.command, box.values))
    return button | {"hint": box.values.get("to", ""), "seen": {"today": tx.today}}


def _steps(tx: Transaction) -> list[Json]:
    try:
        last = {"undo": last_step(tx), "redo": last_step(tx, undone=True)}
    except Refusal:
        return [shown.button(Remedy("Undo", "undo"))]  # a click then says what is wrong
    labels = {name: step[1].label for name, step in last.items() if step}
    return [
        shown.button(Remedy(f"{name.title()}: {label}", name)) | {"seen": {name: label}}
        for name, label in labels.items()
    ]


def _waiting(tx: Transaction, todo: Todo) -> Json:
    button, path = todo.remedy and shown.button(todo.remedy), todo.ref.path
    if button:  # a name is for typing, and its path is surer
        button["values"] = {
            k: path if v == name_of(path) else v for k, v in button["values"].items()
        }
        button["seen"] = {"today": tx.today}
    return {"ref": ref(*todo.ref), "text": todo.text, "remedy": button}


def _card(tx: Transaction, columns: Sequence[str], row: Sequence[Cell]) -> Json:
    subject = next(cell for cell in row if isinstance(cell, Ref))
    kind = tx.catalog.kinds.get(subject.path, "")
    card: Json = ref(*subject) | {"kind": kind * (kind in tx.catalog.played), "near": False}
    card |= {"badges": [], "gauges": [], "facts": [], "aside": ""}
    for column, cell in zip(columns, row, strict=True):
        if isinstance(cell, Shown):
            card["badges"].append({"text": cell.text, "tone": tone(cell.tone)})
        elif cell and cell is not subject:
            card["facts"].append([{"text": f"{column}: "}, shown.cell(cell)])
    return card


def timeline(tx: Transaction, request: Json) -> Json:
    return {"days": [], "subjects": [], "more": False}
