"""The dashboard's data, in the shape of the plugin's panel."""

from collections.abc import Sequence

from vaultfate.app.commands.undo import last_step
from vaultfate.app.dashboard.boxes import Box
from vaultfate.app.dashboard.view import dashboard_of
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.files import Near
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.sample import sample_folder
from vaultfate.app.plugin.shown import ref, tone, words
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Panel, Todo
from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.problems import Problem, Refusal, Remedy
from vaultfate.play.story.wiki.wiki import HERE, NEAR, UNKNOWN, Wiki
from vaultfate.vault.place import world_name

_SHORTER = {"Advance a day": "A day", "Advance a month": "A month"}


def overview(tx: Transaction, near: Near, trouble: Sequence[Problem]) -> Json:
    world, problems, worlds = None, [*trouble, *tx.catalog.problems], tx.catalog.worlds
    if worlds:
        try:
            problems = [*trouble, *tx.problems]
            world = tx.reading.world and _world(tx, near)
        except Exception as error:  # even one of our own must not stop the engine
            refusal = shown.as_refusal(error)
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


def _world(tx: Transaction, near: Near) -> Json:
    world, wiki, dashboard = tx.world, Wiki(tx.catalog, tx.world), dashboard_of(tx)
    outlook = (each for each in dashboard.outlook if not each.startswith("The party is at"))
    return {
        **ref(tx.path, world_name(tx.catalog, tx.path)),
        "today": tx.today,
        "weekday": world.calendar.weekday_name(world.today),
        "outlook": " ".join(f"{each.partition('. ')[0].rstrip('.')}." for each in outlook),
        "party": _party(tx, wiki),
        "moves": [_move(tx, box) for box in dashboard.moves],
        "steps": _steps(tx),
        "waiting": [_waiting(tx, todo) for todo in dashboard.todos],
        "recent": [
            {"date": date, "words": words(line, tx.source.names, tx.path), "turn": turn}
            for date, line, turn in reversed(dashboard.recent)
        ],
        "sections": [
            {"title": panel.title, "cards": _cards(tx, wiki, panel, near)}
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
        {"label": f"{name.title()}: {label}", "command": name, "now": True, "seen": {name: label}}
        for name, label in labels.items()
    ]


def _waiting(tx: Transaction, todo: Todo) -> Json:
    button, path = todo.remedy and shown.button(todo.remedy), todo.ref.path
    if button:  # a name is for typing, and its path is surer
        button["values"] |= dict.fromkeys(button["values"].keys() & {"name", "tell"}, path)
        button["seen"] = {"today": tx.today}
    return {"ref": ref(*todo.ref), "text": todo.text, "remedy": button}


def _cards(tx: Transaction, wiki: Wiki, panel: Panel, near: Near) -> list[Json]:
    """Those that are near the party come first."""
    cards, party = [], wiki.party_at and (wiki.party_at, len(wiki.changes))

    def distance(path: str) -> int:
        """Finding that out for every piece would be most of a click's work."""
        note = tx.draft.note(path)
        grounds = party, note.items("where"), note.body.partition(f"## {LOG}")[0].strip()
        if path not in near or near[path][0] != grounds:
            near[path] = grounds, min(wiki.distance(path), UNKNOWN)
        return near[path][1]

    for card in sorted(panel.cards, key=lambda card: party and distance(card.ref.path)):
        kind = tx.catalog.kinds.get(card.ref.path, "")
        drawn = {
            "kind": kind * (kind in tx.catalog.played),
            "near": party and {HERE: "Here", NEAR: "Near"}.get(distance(card.ref.path), ""),
            "badges": [*map(shown.cell, card.badges)],
            "gauges": [gauge._asdict() | {"tone": tone(gauge.tone)} for gauge in card.gauges],
            "facts": [[*map(shown.cell, fact)] for fact in card.facts],
            "aside": card.aside,
        }
        cards.append(ref(*card.ref) | drawn)
    return cards


def _party(tx: Transaction, wiki: Wiki) -> list[Json]:
    said = f"The party is level {tx.draft.note(tx.path).value('party_level') or 1}"
    where = f", at {wiki.link(wiki.party_at)}" if wiki.party_at else ""
    return words(f"{said}{where}.", tx.source.names, tx.path)
