"""The dashboard as data, which any host may draw, and as Markdown with charts in Mermaid."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from vaultfate.app.dashboard.boxes import Box, brief_box, pick_boxes, time_boxes
from vaultfate.core import registry
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import BarChart, Cell, LineChart, Panel, Ref, Todo
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.escaping import cell, chart_label, inline, literal
from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.marked_block import read_dashboard
from vaultfate.ground.markdown.words import words
from vaultfate.ground.problems import Problem
from vaultfate.play.story.account import Account

RECEIPT = "> [!note] "
MAX_LISTED = 30
_TAGS = {"bad": "crit, ", "good": "active, "}
# Pale bars with dark text read well in light and dark themes alike. A Gantt chart knows only
# the real calendar, so each second on its axis stands for a game day.
GANTT = """\
---
config:
  gantt: {useWidth: 720, leftPadding: 12, rightPadding: 24, barHeight: 24, fontSize: 13}
  themeVariables: {taskBkgColor: "#dcdce6", taskBorderColor: "#9a9ab0", \
critBkgColor: "#f6bcbc", critBorderColor: "#d46a6a", \
activeTaskBkgColor: "#bfe5c8", activeTaskBorderColor: "#5fae75", \
taskTextColor: "#222", taskTextDarkColor: "#222", sectionBkgColor: transparent}
---
gantt
  dateFormat X
  axisFormat %s
  todayMarker off"""


class Dashboard(NamedTuple):
    """`receipt`, `undo`, `recent` and the boxes' labels are Markdown. All else is plain text."""

    path: str
    problems: Sequence[Problem]
    receipt: str = ""
    undo: str = ""  # the label of that box
    today: str = ""  # empty if the world can't be read
    outlook: Sequence[str] = ()  # where the party is, the next check day, the pace
    todos: Sequence[Todo] = ()
    rumours: str = ""  # the path of the note with their boxes
    moves: Sequence[Box] = ()
    brief: Sequence[Box] = ()
    panels: Sequence[Panel] = ()
    recent: Sequence[tuple[str, str, bool]] = ()  # oldest first: date, words, and if it is a turn
    picks: Sequence[Box] = ()


def has_rumours(todos: Iterable[Todo]) -> bool:
    return any(todo.command == "news" for todo in todos)


def dashboard_of(tx: Transaction, since: str | None = None) -> Dashboard:
    """`since` is the date that the last advance set out from, if not as the note has it."""
    reading, world = tx.reading, tx.reading.world
    if world is None:
        return Dashboard(tx.path, reading.problems)
    if since is None:
        since = read_dashboard(tx.draft.note(tx.path)).since
    return Dashboard(
        tx.path,
        reading.problems,
        today=world.calendar.format_with_weekday(world.today),
        outlook=registry.outlook(world),
        todos=sorted(tx.todos, key=lambda todo: todo.ref.path != tx.path),
        rumours=next(iter(reading.paths["rumours"]), ""),
        moves=time_boxes(world, reading.calendarium_today),
        brief=[brief_box(world)],
        panels=registry.panels(world),
        recent=_recent(Account(world, tx.draft, reading.paths), since),
        picks=pick_boxes(world, tx.source.names),
    )


def _recent(account: Account, since: str) -> list[tuple[str, str, bool]]:
    calendar = account.world.calendar
    try:
        start = read_date(since, calendar)
    except DateError:
        return []  # there has been no advance, or the calendar has changed since
    return [(calendar.format(h.day), account.line(h), h.turn) for h in account.since(start)]


def draw(dashboard: Dashboard, names: Names, ticks: Collection[str] = ()) -> tuple[str, ...]:
    """`ticks`, as words, are kept for the watcher to act on."""

    def boxes(offered: Iterable[Box]) -> list[str]:
        return [
            f"- [{'x' if ticks and words(b.label) in ticks else ' '}] {b.label}" for b in offered
        ]

    undo = [Box(dashboard.undo)] * bool(dashboard.undo)
    recent = [f"- {date}: {text}" for date, text, _ in dashboard.recent[-MAX_LISTED:]]
    if (more := len(dashboard.recent) - MAX_LISTED) > 0:
        recent.insert(0, f"- And {more} more before these: see the Chronicle.")
    sections = [
        [RECEIPT + dashboard.receipt] if dashboard.receipt else [],
        ["## Waiting for you", *(_waiting(dashboard, names) or ["Nothing."])],
        [f"## Today is {dashboard.today}", *map(inline, dashboard.outlook)] * bool(dashboard.today),
        boxes([*dashboard.moves, *dashboard.brief, *undo]),
        *(part for panel in dashboard.panels for part in _panel(panel, names)),
        ["## What the last advance brought", *recent] * bool(recent),
        ["## Picks", *boxes(dashboard.picks)] * bool(dashboard.picks),
    ]
    return tuple(line for section in sections if section for line in (*section, ""))[:-1]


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
    if (more := len(lines) - MAX_LISTED) > 0:
        lines[MAX_LISTED:] = [f"- And {more} more, which the panel and *status* list."]
    if dashboard.rumours and has_rumours(dashboard.todos):
        lines.append(f"- To tell a rumour, tick its box in {names.link(dashboard.rumours)}.")
    return lines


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
        sections += [["".join(map(markdown, chart.caption))], _mermaid(chart)]
    return sections


def _mermaid(chart: BarChart | LineChart) -> list[str]:
    return ["```mermaid", *(_bars(chart) if isinstance(chart, BarChart) else _line(chart)), "```"]


def _bars(chart: BarChart) -> Iterator[str]:
    yield from GANTT.split("\n")
    if all(days < 10 for _, days, _ in chart.bars):
        yield "  tickInterval 1second"  # or the axis would mark half days, with whole numbers
    for number, (title, days, tone) in enumerate(chart.bars, 1):
        label = chart_label(f"{title[:40]} · {days} day{'s' * (days > 1)}")
        yield f"  {label} :{_TAGS.get(tone, '')}t{number}, 0, {days}"


def _line(chart: LineChart) -> list[str]:
    rolls = ", ".join(f'"{chart.first + roll}"' for roll in range(len(chart.values)))
    return [
        "---",
        "config:",
        "  xyChart: {width: 700, height: 220}",
        '  themeVariables: {xyChart: {plotColorPalette: "#8a5cf5"}}',
        "---",
        "xychart-beta",
        f'  x-axis "Rolls" [{rolls}]',
        f'  y-axis "{chart.scale.label}" {chart.scale.low} --> {chart.scale.high}',
        f"  line [{', '.join(map(str, chart.values))}]",
    ]
