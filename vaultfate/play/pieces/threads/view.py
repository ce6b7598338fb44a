"""Showing how threads stand."""

from vaultfate.core.log.lines import Tone
from vaultfate.core.views import (
    BarChart,
    Gauge,
    OddsTable,
    Panel,
    Ref,
    Shown,
    Todo,
    identity,
    pips,
    time_until,
)
from vaultfate.core.world import World
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.threads.rules import TWIST_AT, Thread

MAX_BARS = 12
ODDS = OddsTable(
    "threads",
    "Threads",
    "Thread",
    {
        "positive": ("Good twist", "good"),
        "negative": ("Bad twist", "bad"),
        "expired": ("Expires", "notable"),
    },
)
_TONES: dict[str, Tone] = {"Great": "good", "Good": "good", "Bad": "bad", "Dire": "bad"}


def summary(world: World) -> dict[str, object]:
    date = world.calendar.format
    return {
        "threads": [
            identity(thread.path, thread.state)
            | {
                "title": thread.title,
                "status": thread.status,
                "deadline": date(thread.deadline.last) if thread.deadline else None,
                "successes": thread.successes,
                "failures": thread.failures,
            }
            for thread in world.every(Thread)
        ]
    }


def panel(world: World) -> Panel:
    threads = sorted(world.awake(Thread), key=lambda thread: (thread.last_day, thread.title))
    rows = [
        (
            Ref(thread.path, thread.title),
            _status(thread),
            _counter("Successes", thread.successes, "good"),
            _counter("Failures", thread.failures, "bad"),
            world.calendar.format(thread.deadline.last) if thread.deadline else "none",
            _time_left(world, thread),
        )
        for thread in threads
    ]
    columns = ("Thread", "Status", "Successes", "Failures", "Deadline", "Time left")
    return Panel("Threads", columns, rows, _deadline_chart(world, threads))


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(thread.path, thread.title),
            "is at 3, and twists at the next change.",
            Remedy("Advance", "advance"),
        )
        for thread in world.awake(Thread)
        if thread.can_twist and max(thread.successes, thread.failures) >= TWIST_AT
    ]


def _time_left(world: World, thread: Thread) -> str:
    if not thread.deadline:
        return ""
    if thread.deadline.last <= world.today:
        return "last day" if thread.deadline.last == world.today else "expired"
    return time_until(world, thread.deadline.last + 1)


def _status(thread: Thread) -> Shown:
    state = f" ({thread.state})" * (thread.state != "open")
    return Shown(thread.status + state, _TONES.get(thread.status, ""))


def _counter(label: str, count: int, tone: Tone) -> Shown:
    return Shown(pips(count, TWIST_AT), tone, (Gauge(label, count, high=TWIST_AT),))


def _deadline_chart(world: World, threads: list[Thread]) -> list[BarChart]:
    """`threads` come with the nearest deadline first."""
    ahead = [thread for thread in threads if thread.deadline and thread.last_day >= world.today]
    bars = [(t.title, int(t.last_day) + 1 - world.today, _status(t).tone) for t in ahead[:MAX_BARS]]
    caption = "Days until each deadline passes. Red is going badly, and green well."
    caption += f" The nearest {MAX_BARS} are shown." * (len(ahead) > MAX_BARS)
    return [BarChart((caption,), bars)] if bars else []
