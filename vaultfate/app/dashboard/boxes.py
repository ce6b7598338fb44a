"""The boxes that the GM may tick. Each says in words what it does, and is known by them alone.

A tick counts only while the world still offers that very box. A sync that merges by characters
may move a tick to another box of a redrawn dashboard, so none there does worse than an advance:
undo asks again, and rumours have a note of their own, to which lines are only ever added.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from vaultfate.core import timeline
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.marked_block import read_dashboard
from vaultfate.ground.markdown.words import words
from vaultfate.play.pieces.threads.rules import Thread

UNDO, SURELY_UNDO = "Undo: ", "Yes, undo: "
_DATE = r"(?:day )?-?\d\S*"
_OURS = (
    rf"[^:]+: {_DATE} → {_DATE}|(?:(?:un)?pick .*\[.*|write the brief) for {_DATE}"
    rf"|(?:yes, )?undo: .+ (?:on|to) {_DATE}"
)
_spent: WeakKeyDictionary[Transaction, dict[str, str]] = WeakKeyDictionary()


class Box(NamedTuple):
    label: str
    command: str = ""  # in the table of commands. A pick has none, and needs no watcher
    values: Mapping[str, Any] = {}


def is_ours(label: str) -> bool:
    """Tells a box of an older dashboard from one that the GM typed or added words to."""
    return bool(re.fullmatch(_OURS, words(label)))


def ticks(tx: Transaction) -> list[str]:
    """The labels of the ticked boxes that this step has yet to deal with."""
    return [x for x in read_dashboard(tx.draft.note(tx.path)).ticked if words(x) not in spent(tx)]


def spent(tx: Transaction) -> dict[str, str]:
    """By its words, each box that it has dealt with, and any label to take that one's place."""
    return _spent.setdefault(tx, {})


def ticked(tx: Transaction, offered: Iterable[Box]) -> list[Box]:
    labels = set(map(words, ticks(tx)))
    return [box for box in offered if words(box.label) in labels] if labels else []


def untick(tx: Transaction, labels: Iterable[str], new_label: str = "") -> None:
    spent(tx).update(dict.fromkeys(map(words, labels), new_label))


def time_boxes(world: World, calendarium_today: Day | None) -> list[Box]:
    date, today = world.calendar.format, world.today

    def box(doing: str, to: Day, start: Day = today) -> Box:
        return Box(f"{doing}: {date(start)} → {date(to)}", "advance", {"to": date(to)})

    boxes = []
    if (destination := timeline.paused_destination(world)) is not None:
        boxes.append(box("Resume the jump", destination))
    if today > world.played:
        boxes.append(box("Catch up to today", today, world.played))
    if today < world.played:
        boxes.append(box("Pass the days already played", world.played))
    if timeline.doubt(world):
        correction = box("Take today as a corrected date, with no rolls", today, world.played)
        return [*boxes, correction._replace(values={"corrected": True})]
    if calendarium_today is not None and calendarium_today > today:
        boxes.append(box("Advance to Calendarium's date", calendarium_today))
    boxes += [
        box("Advance to the next check day", world.next_check_day(today)),
        box("Advance a day", today + 1),
        box("Advance a month", add_span(world.calendar, today, Span(months=1))),
    ]
    if span := world.settings.advance_by:
        boxes.append(box(f"Advance {span}", add_span(world.calendar, today, span)))
    return boxes


def brief_box(world: World) -> Box:
    return Box(f"Write the brief for {world.calendar.format(world.today)}", "brief")


def pick_boxes(world: World, names: Names) -> list[Box]:
    day = world.calendar.format(world.next_check_day(world.played))
    return [
        Box(f"{does} {names.link(thread.path, thread.title)} for {day}", "", {"path": thread.path})
        for thread in world.open(Thread)
        for does in ["Unpick" if thread.path in world.picks else "Pick"]
    ]
