"""Drawing the dashboard as Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from vaultfate.app.dashboard.block import RECEIPT
from vaultfate.app.dashboard.boxes import ActionBox, undo_box
from vaultfate.app.dashboard.charts import mermaid
from vaultfate.app.dashboard.tokens import box_line, surround_boxes
from vaultfate.app.dashboard.view import Dashboard
from vaultfate.core.views import Cell, Panel, Ref
from vaultfate.ground.markdown.escaping import cell, literal
from vaultfate.ground.markdown.links import Names
from vaultfate.ground.problems import Problem

MAX_LISTED = 30


def draw(
    dashboard: Dashboard, names: Names, step: str = "", ticks: Mapping[str, str] = {}
) -> tuple[str, ...]:
    """`step` identifies the last one. `ticks` are kept, for the watcher to act on."""

    def boxes(offered: Iterable[ActionBox]) -> list[str]:
        return [box_line(box.label, box.token, box.is_among(ticks)) for box in offered]

    undo = [undo_box(dashboard.undo, step)] if dashboard.undo else []
    tell, picks = boxes(dashboard.rumours), boxes(dashboard.picks)
    sections = [
        [RECEIPT + dashboard.receipt] if dashboard.receipt else [],
        ["## Waiting for you", *(_waiting(dashboard, names) + tell or ["Nothing."])],
        [f"## Today is {dashboard.today}", dashboard.next_check] if dashboard.today else [],
        boxes([*dashboard.moves, *dashboard.brief, *undo]),
        *(part for panel in dashboard.panels for part in _panel(panel, names)),
        _recent(dashboard.recent),
        ["## Picks", *picks] if picks else [],
    ]
    lines = (line for section in sections if section for line in (*section, ""))
    return tuple(surround_boxes([*lines]))[:-1]


def _waiting(dashboard: Dashboard, names: Names) -> list[str]:
    def problem_line(problem: Problem) -> str:
        where = names.mention(problem.path)
        label = "**Problem** in" if problem.blocking else "Look at"
        return f"- {label} {where}, line {problem.line}: {literal(problem.message)}"

    lines = [problem_line(problem) for problem in dashboard.problems if problem.blocking]
    for todo in dashboard.todos:
        subject = todo.ref.title if todo.ref.path == dashboard.path else names.link(*todo.ref)
        lines.append(f"- {subject} {literal(todo.text)}")
    lines += [problem_line(problem) for problem in dashboard.problems if not problem.blocking]
    return _capped(lines, "*vaultfate status* lists them all")


def _recent(recent: Sequence[tuple[str, str]]) -> list[str]:
    lines = [f"- {date}: {text}" for date, text in reversed(recent)]
    return ["## What the last advance brought", *_capped(lines, "see the chronicle")] * bool(lines)


def _capped(lines: list[str], where: str) -> list[str]:
    more = len(lines) - MAX_LISTED
    return lines[:MAX_LISTED] + [f"- And {more} more: {where}."] * (more > 0)


def _panel(panel: Panel, names: Names) -> list[list[str]]:
    def markdown(content: Cell) -> str:
        if isinstance(content, Ref):
            return names.link(*content)
        return literal(content if isinstance(content, str) else content.text)

    def row(cells: Sequence[Cell]) -> str:
        return f"| {' | '.join(cell(markdown(content)) for content in cells)} |"

    table = [row(panel.columns), "|" + " --- |" * len(panel.columns), *map(row, panel.rows)]
    sections = [[f"## {panel.title}"], table]
    for chart in panel.charts:
        sections += [["".join(map(markdown, chart.caption))], mermaid(chart)]
    return sections
