"""Drawing the dashboard."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.dashboard.block import RECEIPT, UNDO
from vaultfate.dashboard.boxes import pick_boxes, rumour_boxes, time_boxes
from vaultfate.game.world import World
from vaultfate.kinds import registry as mechanics
from vaultfate.kinds.views import Cell, Panel, Ref
from vaultfate.kinds.world import view as clock_face
from vaultfate.notes.escaping import cell, literal
from vaultfate.notes.links import Names
from vaultfate.notes.problems import Problem

MAX_LISTED = 30


class Scene(NamedTuple):
    """All that the dashboard shows. `receipt` and `undo` are Markdown."""

    path: str
    world: World | None
    problems: Sequence[Problem]
    calendarium_today: Day | None
    recent: Sequence[tuple[str, str]]
    receipt: str
    undo: str
    ticked: Container[str] = ()  # labels that keep their tick, for the watcher to act on


def draw(scene: Scene, names: Names) -> tuple[str, ...]:
    def box(label: str) -> str:
        return f"- [{'x' if label in scene.ticked else ' '}] {label}"

    world = scene.world
    sections = [[RECEIPT + scene.receipt]] if scene.receipt else []
    tell = [box(b.label) for b in rumour_boxes(world, names)] if world else []
    sections.append(["## Waiting for you", *(_waiting(scene, names) + tell or ["Nothing."])])
    undo = [box(UNDO + scene.undo)] if scene.undo else []
    if world is None:
        sections.append(undo)
    else:
        moves = [box(b.label) for b in time_boxes(world, scene.calendarium_today)]
        today = f"## Today is {world.calendar.format(world.today)}"
        sections += [[today, clock_face.next_check(world)], moves + undo]
        panels = [part for panel in mechanics.panels(world) for part in _panel(panel, names)]
        picks = [box(b.label) for b in pick_boxes(world, names)]
        sections += [*panels, _recent(scene.recent), ["## Picks", *picks] if picks else []]
    return tuple(line for section in sections if section for line in (*section, ""))[:-1]


def _waiting(scene: Scene, names: Names) -> list[str]:
    def problem_line(problem: Problem) -> str:
        where = names.mention(problem.path)
        label = "**Problem** in" if problem.blocking else "Look at"
        return f"- {label} {where}, line {problem.line}: {literal(problem.message)}"

    todos = []
    if scene.world:
        todos = clock_face.todos(scene.world, scene.calendarium_today)
        todos += mechanics.todos(scene.world)
    lines = [problem_line(problem) for problem in scene.problems if problem.blocking]
    for todo in todos:
        subject = todo.ref.title if todo.ref.path == scene.path else names.link(*todo.ref)
        lines.append(f"- {subject} {literal(todo.text)}")
    lines += [problem_line(problem) for problem in scene.problems if not problem.blocking]
    return _capped(lines, "*vaultfate status* lists them all")


def _recent(recent: Sequence[tuple[str, str]]) -> list[str]:
    lines = [f"- {date}: {text}" for date, text in reversed(recent)]
    return ["## What the last advance brought", *_capped(lines, "see the chronicle")] * bool(lines)


def _capped(lines: list[str], where: str) -> list[str]:
    more = len(lines) - MAX_LISTED
    return lines[:MAX_LISTED] + [f"- And {more} more: {where}."] * (more > 0)


def _panel(panel: Panel, names: Names) -> list[list[str]]:
    def markdown(content: Cell) -> str:
        return names.link(*content) if isinstance(content, Ref) else literal(content)

    def row(cells: Sequence[Cell]) -> str:
        return f"| {' | '.join(cell(markdown(content)) for content in cells)} |"

    table = [row(panel.columns), "|" + " --- |" * len(panel.columns), *map(row, panel.rows)]
    sections = [[f"## {panel.title}"], table]
    for chart in panel.charts:
        sections += [["".join(map(markdown, chart.caption))], ["```mermaid", *chart.mermaid, "```"]]
    return sections
