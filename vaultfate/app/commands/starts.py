"""A new piece that lies dormant until its day."""

from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, find_span
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.fields import BadValue


def read_start(typed: str, world: World) -> Day:
    span = find_span(typed, world.calendar)
    if span is None:
        day = read_date(typed, world.calendar, world.now)
    else:
        day = add_span(world.calendar, world.now, span)
    if day <= world.played:
        now = world.calendar.format(world.played)
        raise BadValue(f"must be later than {now}. To start it now, leave that out.")
    return day


def plan_start(plan: Plan, path: str, date: str) -> None:
    plan[path].values["fate_state"] = "dormant"
    plan[path].lines[TRIGGERS] = [f"- [ ] On {date}: start"]


def refuse_futile_start(tx: Transaction, path: str, day: Day) -> None:
    world = tx.world
    if path in tx.reading.paths["rule"] and path not in world.players():
        raise Refusal(
            "This rule is only played by its clocks, so it has no start of its own. "
            "Give --starts to `vaultfate new clock` instead."
        )
    if (thread := world.find(Thread, path)) and thread.last_day < day:
        raise Refusal(
            f"Its deadline would pass before it starts, on {world.calendar.format(day)}. "
            "Give a later one, or a span, which counts from the start."
        )
