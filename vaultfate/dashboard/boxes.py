"""The dashboard's checkboxes.

A box is its label. A tick counts only while the world still offers that very label, so one
that is stale, or arrives twice, finds nothing to do.
"""

import re
from typing import Literal, NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.calendars.spans import Span, add_span
from vaultfate.game import journey
from vaultfate.game.rumours import due_rumours
from vaultfate.game.threads import Thread
from vaultfate.game.world import World
from vaultfate.notes.links import Names

_OUR_LABELS = re.compile(
    r"(?:.+: .+ →|(?:Pick|Unpick) .+ for|Undo: .+ (?:on|to)) (?:Day )?\d\S*"
    r"|Tell the players the rumour of \[\[[^\]]*\]\]"
)


class TimeBox(NamedTuple):
    label: str
    to: Day | None  # None takes `today` as a corrected date


class NoteBox(NamedTuple):
    label: str
    does: Literal["pick", "drop", "tell"]
    path: str


def looks_like_ours(label: str) -> bool:
    """Tells a box from an older dashboard from one that the GM typed or added words to."""
    return bool(_OUR_LABELS.fullmatch(label))


def time_boxes(world: World, calendarium_today: Day | None) -> list[TimeBox]:
    date, today = world.calendar.format, world.today

    def box(doing: str, to: Day, start: Day = today) -> TimeBox:
        return TimeBox(f"{doing}: {date(start)} → {date(to)}", to)

    doubt = journey.doubt(world)
    boxes = []
    if (destination := journey.paused_destination(world)) is not None:
        boxes.append(box("Resume the jump", destination))
    if today > world.played:
        boxes.append(box("Catch up to today", today, world.played))
    if today < world.played:
        boxes.append(box("Pass the days already played", world.played))
    if doubt:
        label = (
            f"Take today as a corrected date, with no rolls: {date(world.played)} → {date(today)}"
        )
        return [*boxes, TimeBox(label, None)]
    if calendarium_today is not None and calendarium_today > today:
        boxes.append(box("Advance to Calendarium's date", calendarium_today))
    return [
        *boxes,
        box("Advance to the next check day", world.next_check_day(today)),
        box("Advance a day", today + 1),
        box("Advance a month", add_span(world.calendar, today, Span(months=1))),
    ]


def pick_boxes(world: World, names: Names) -> list[NoteBox]:
    day = world.calendar.format(world.next_check_day(world.played))
    return [
        NoteBox(f"Unpick {names.link(thread.path, thread.title)} for {day}", "drop", thread.path)
        if thread.path in world.picks
        else NoteBox(f"Pick {names.link(thread.path, thread.title)} for {day}", "pick", thread.path)
        for thread in world.open(Thread)
    ]


def rumour_boxes(world: World, names: Names) -> list[NoteBox]:
    return [
        NoteBox(f"Tell the players the rumour of {names.link(r.path, r.title)}", "tell", r.path)
        for r in due_rumours(world)
    ]
