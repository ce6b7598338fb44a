"""The dashboard as data. Its Markdown is drawn from this, and so is any other host's panel."""

from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.dashboard.boxes import ActionBox, pick_boxes, rumour_boxes, time_boxes
from vaultfate.history.chronicle import entries_after
from vaultfate.kinds import registry
from vaultfate.kinds.views import Panel, Todo
from vaultfate.kinds.world import view as date_view
from vaultfate.kinds.world.read import Reading
from vaultfate.notes.draft import Draft
from vaultfate.notes.problems import Problem


class Dashboard(NamedTuple):
    """`receipt`, `undo`, `recent` and the boxes' labels are Markdown. All else is plain text."""

    path: str
    problems: Sequence[Problem]
    receipt: str = ""
    undo: str = ""  # names the step that would be taken back
    today: str = ""  # empty if the world can't be read
    next_check: str = ""
    todos: Sequence[Todo] = ()
    rumours: Sequence[ActionBox] = ()
    moves: Sequence[ActionBox] = ()
    panels: Sequence[Panel] = ()
    recent: Sequence[tuple[str, str]] = ()  # each with its date
    picks: Sequence[ActionBox] = ()


def dashboard_of(path: str, reading: Reading, draft: Draft, since: str) -> Dashboard:
    """`since` is the date that the last advance set out from."""
    world, names, chronicles = reading.world, draft.source.names, reading.paths["chronicle"]
    if world is None:
        return Dashboard(path, reading.problems)
    return Dashboard(
        path,
        reading.problems,
        today=world.calendar.format(world.today),
        next_check=date_view.next_check(world),
        todos=date_view.todos(world, reading.calendarium_today) + registry.todos(world),
        rumours=rumour_boxes(world, names),
        moves=time_boxes(world, reading.calendarium_today),
        panels=registry.panels(world),
        recent=entries_after(draft.note(chronicles[0]), world.calendar, since)
        if chronicles
        else (),
        picks=pick_boxes(world, names),
    )
