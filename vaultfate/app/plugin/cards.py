"""A row of one of the dashboard's tables, as a card in the plugin's panel."""

from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import ref, tone
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Cell, Gauge, Panel, Ref, Shown
from vaultfate.play.pieces.conflicts.rules import Conflict

_PLACES = {
    "Time left": ("aside", "{}"),
    "Deadline": ("hint", "Deadline: {}"),
    "Tier": ("badge", "Tier {}"),
    "State": ("badge", "{}"),
    "Weekly chance to go": ("aside", "{} risk a week"),
    "In the lead": ("hint", "In the lead: {}"),
    "Every": ("hint", "Rolls every {}"),
    "What": ("line", "{}"),
    "When": ("line", "{}"),
}
"""By column, where its text goes on a narrow card. Any other gets a line of its own."""


def cards(tx: Transaction, panel: Panel) -> list[Json]:
    return [_card(tx, dict(zip(panel.columns, row, strict=True))) for row in panel.rows]


def _card(tx: Transaction, cells: dict[str, Cell]) -> Json:
    subject = next(cell for cell in cells.values() if isinstance(cell, Ref))
    card: Json = {"badges": [], "gauges": [], "facts": [], "aside": "", "hint": ""}
    for column, cell in cells.items():
        if isinstance(cell, Shown) and cell.gauges:
            for gauge in cell.gauges:
                _add_gauge(card, gauge, cell, tx.world.find(Conflict, subject.path))
        elif isinstance(cell, Shown):
            card["badges"].append({"text": cell.text, "tone": tone(cell.tone)})
        elif isinstance(cell, str) and cell:
            _add_text(card, column, cell)
        elif isinstance(cell, Ref) and cell is not subject:
            card["facts"].append([{"text": f"{column}: "}, {"text": cell.title, "path": cell.path}])
    played = tx.catalog.kinds.get(subject.path) in tx.catalog.played
    return ref(*subject) | card | {"inPlay": played}


def _add_text(card: Json, column: str, text: str) -> None:
    place, wording = _PLACES.get(column, ("line", f"{column}: {{}}"))
    text = wording.format(text)
    text = text[0].upper() + text[1:]
    if place == "badge":
        card["badges"].append({"text": text, "tone": "plain"})
    elif place == "line":
        card["facts"].append([{"text": text}])
    else:
        card[place] = text


def _add_gauge(card: Json, gauge: Gauge, cell: Shown, conflict: Conflict | None) -> None:
    label, value, low, high = gauge
    shape: Json
    if conflict:
        ends = [conflict.side_3.name, conflict.side_18.name]
        shape = {"shape": "bar", "low": low, "high": high, "ends": ends}
    elif cell.tone:
        shape = {"shape": "pips", "of": high, "tone": tone(cell.tone)}
    else:
        text = f"{label} {value}" + f" of {high}" * bool(high)
        card["badges"].append({"text": text, "tone": "plain"})
        if not high or card["gauges"]:  # there is room for one circle
            return
        shape = {"shape": "clock", "of": high}
    card["gauges"].append({"label": label, "value": value, **shape})
