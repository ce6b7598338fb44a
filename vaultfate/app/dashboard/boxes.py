"""The dashboard's checkboxes.

A tick counts only while the world still offers that very box, so one that is stale, or arrives
twice, finds nothing to do.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from vaultfate.app.dashboard.block import UNDO
from vaultfate.app.dashboard.tokens import token_for
from vaultfate.core import timeline
from vaultfate.core.log.lines import LineKind, read_line
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.markdown.links import Names
from vaultfate.play.pieces.rumours.rules import Rumour, due_rumours
from vaultfate.play.pieces.threads.rules import Thread

_MOVE = LineKind("move", "{doing}: {start:date} → {to:date}", exact=True)
_PICK = LineKind("pick", "{does:Pick|Unpick} {thread} for {day:date}", exact=True)
_TELL = LineKind("tell", "Tell the players the rumour of {note:link}", exact=True)
_BRIEF = LineKind("brief", "Write the brief for {day:date}", exact=True)
_UNDO = LineKind("undo", UNDO, "{step:.+ (?:on|to)} {day:date}", exact=True)


class ActionBox(NamedTuple):
    label: str
    does: Literal["advance", "correct", "pick", "unpick", "tell", "brief", "undo"]
    path: str = ""  # of the thread or rumour
    to: Day = 0  # where an advance goes
    unseen: str = ""  # what it was made for, where the label doesn't say it all

    @property
    def token(self) -> str:
        return token_for(f"{self.label}\n{self.unseen}")

    def is_among(self, ticks: Mapping[str, str]) -> bool:
        """`ticks` are tokens by label."""
        return self.label in ticks and (not self.unseen or ticks[self.label] == self.token)


def looks_like_ours(label: str) -> bool:
    """Tells a box from an older dashboard from one that the GM typed or added words to."""
    return bool(read_line(label, (_MOVE, _PICK, _TELL, _BRIEF, _UNDO)))


def time_boxes(world: World, calendarium_today: Day | None) -> list[ActionBox]:
    date, today = world.calendar.format, world.today

    def box(doing: str, to: Day, start: Day = today) -> ActionBox:
        label = _MOVE.write(doing=doing, start=date(start), to=date(to)).text
        return ActionBox(label, "advance", to=to)

    doubt = timeline.doubt(world)
    boxes = []
    if (destination := timeline.paused_destination(world)) is not None:
        boxes.append(box("Resume the jump", destination))
    if today > world.played:
        boxes.append(box("Catch up to today", today, world.played))
    if today < world.played:
        boxes.append(box("Pass the days already played", world.played))
    if doubt:
        correction = box("Take today as a corrected date, with no rolls", today, world.played)
        return [*boxes, correction._replace(does="correct")]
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


def brief_box(world: World) -> ActionBox:
    return ActionBox(_BRIEF.write(day=world.calendar.format(world.today)).text, "brief")


def undo_box(label: str, step: str) -> ActionBox:
    """Two steps in a row may have one label, so `step` tells them apart."""
    return ActionBox(UNDO + label, "undo", unseen=step)


def pick_boxes(world: World, names: Names) -> list[ActionBox]:
    def box(thread: Thread, does: Literal["pick", "unpick"]) -> ActionBox:
        link = names.link(thread.path, thread.title)
        return ActionBox(
            _PICK.write(does=does.title(), thread=link, day=day).text, does, thread.path
        )

    day = world.calendar.format(world.next_check_day(world.played))
    return [box(t, "unpick" if t.path in world.picks else "pick") for t in world.open(Thread)]


def rumour_boxes(world: World, names: Names) -> list[ActionBox]:
    def box(rumour: Rumour) -> ActionBox:
        label = _TELL.write(note=names.link(rumour.path, rumour.title)).text
        thread = world.find(Thread, rumour.thread)
        hint = thread.deadline_hint if thread else ""  # which goes out with the rumour
        return ActionBox(label, "tell", rumour.path, unseen=rumour.text + hint)

    return [*map(box, due_rumours(world))]
