"""The dashboard as data. Its Markdown is drawn from this, and so is any other host's panel."""

from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.app.dashboard.boxes import ActionBox, brief_box, pick_boxes, rumour_boxes, time_boxes
from vaultfate.core import registry
from vaultfate.core.views import Panel, Todo
from vaultfate.core.world_note import view as date_view
from vaultfate.core.world_note.read import Reading
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.problems import Problem
from vaultfate.play.story.brief.account import Account
from vaultfate.vault.draft import Draft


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
    brief: Sequence[ActionBox] = ()
    panels: Sequence[Panel] = ()
    recent: Sequence[tuple[str, str]] = ()  # each with its date; what matters most comes last
    picks: Sequence[ActionBox] = ()


def dashboard_of(path: str, reading: Reading, draft: Draft, since: str) -> Dashboard:
    """`since` is the date that the last advance set out from."""
    world, names = reading.world, draft.source.names
    if world is None:
        return Dashboard(path, reading.problems)
    return Dashboard(
        path,
        reading.problems,
        today=world.calendar.format_with_weekday(world.today),
        next_check=date_view.next_check(world),
        todos=date_view.todos(world, reading.calendarium_today) + registry.todos(world),
        rumours=rumour_boxes(world, names),
        moves=time_boxes(world, reading.calendarium_today),
        brief=[brief_box(world)],
        panels=registry.panels(world),
        recent=_recent(Account(world, draft, reading.paths), since),
        picks=pick_boxes(world, names),
    )


def _recent(account: Account, since: str) -> list[tuple[str, str]]:
    calendar = account.world.calendar
    try:
        start = read_date(since, calendar)
    except DateError:
        return []  # there has been no advance, or the calendar has changed since
    happened = account.happened(account.entries_from(start + 1), start)
    return [(calendar.format(each.day), account.line(each)) for each in reversed(happened)]
