"""How threads are shown, and what is offered for them."""

from collections.abc import Iterator

from vaultfate.core.form import Choice, Field
from vaultfate.core.kind import Starter
from vaultfate.core.lines import Tone
from vaultfate.core.views import (
    BarChart,
    Deed,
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
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.problems import Remedy
from vaultfate.play.pieces.threads.rules import (
    DICE,
    TWIST_AT,
    Thread,
    checks_until_a_twist,
    lasting,
    select,
)

MAX_BARS = 12
RARE_WEEKS = 7
ODDS = OddsTable(
    "threads",
    "Threads",
    "Thread",
    {
        "positive": ("Good twist", "good"),
        "negative": ("Bad twist", "bad"),
        "expired": ("Expires", "notable"),
    },
    "No twist",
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


def panels(world: World) -> list[Panel]:
    threads = sorted(world.awake(Thread), key=lambda thread: (thread.last_day, thread.title))
    rows = [
        (
            Ref(thread.path, thread.title),
            _status(thread),
            _counter("Successes", thread.successes, "good"),
            _counter("Failures", thread.failures, "bad"),
            world.calendar.format(thread.deadline.last) if thread.deadline else "none",
            Shown(_time_left(world, thread), place="aside"),
        )
        for thread in threads
    ]
    columns = ("Thread", "Status", "Successes", "Failures", "Deadline", "Time left")
    return [Panel("Threads", columns, rows, _deadline_chart(world, threads))]


def todos(world: World) -> list[Todo]:
    now = Remedy("Twist it now", "advance", {"span": "0 days"})
    return [
        Todo(Ref(thread.path, thread.title), "is at 3, and twists at the next change.", now)
        for thread in world.awake(Thread)
        if thread.can_twist and max(thread.successes, thread.failures) >= TWIST_AT
    ]


def outlook(world: World) -> list[str]:
    return [next_check(world), *filter(None, [pace(world)])]


def next_check(world: World) -> str:
    day = world.next_check_day(world.now)
    checks = world.settings.checks
    if by_picks := world.settings.selection == "picked":
        checks = len(select(world, day))
    rolls = f"{checks} Fate Check{'s' * (checks != 1)}"
    if by_picks and not checks:
        rolls = "no Fate Checks unless you pick some threads"
    when = f"{world.calendar.format_with_weekday(day)}, in {time_until(world, day)}"
    return f"The next check day is {when}, with {rolls}."


def pace(world: World) -> str:
    """About how often the dice will bring a twist, and how to have more if that is rare."""
    threads, checks = world.open(Thread), world.settings.checks
    if not threads or world.settings.selection == "picked":
        return ""
    more = f"For more, set the pace (checks) to {min(max(2 * checks, 2), len(threads))}"
    if not checks:
        return f"With no Fate Checks, only deadlines and deeds bring a twist. {more}."
    wait = max(len(threads) / checks, 1) * _weeks_between_checks(world)
    every = wait / sum(1 / sum(lasting(thread.status)) for thread in threads)
    first, often = wait * checks_until_a_twist(threads), _weeks(every).removeprefix("1 ")
    said = f"Deadlines aside, expect a twist about every {often}."
    if first > 1.5 * every + 1:
        said = (
            f"Deadlines aside, expect no twist for about {_weeks(first)}, then one every {often}."
        )
    if max(every, first) <= RARE_WEEKS:
        return said
    if len(threads) <= checks:
        return f"{said} For more, put more threads in play."
    turn = _weeks(wait).removeprefix("1 ")
    why = f"Each of {len(threads)} threads is checked only every {turn}."
    return f"{said} {why} {more}, or pause some threads."


def _weeks_between_checks(world: World) -> float:
    if not world.settings.check_days:
        return 1
    week, month = (add_span(world.calendar, 0, s) for s in (Span(weeks=52), Span(months=52)))
    return month / week / len(world.settings.check_days)


def _weeks(weeks: float) -> str:
    whole = max(round(weeks), 1)
    return f"{whole} week{'s' * (whole != 1)}"


def scheduled(world: World) -> Iterator[tuple[Day, Ref, str]]:
    for thread in world.awake(Thread):
        if thread.deadline and thread.can_twist:
            yield thread.deadline.last, Ref(thread.path, thread.title), "Its deadline"


def deeds(thread: Thread) -> list[Deed]:
    tallies = [
        Deed("A success", "success", "good", "One step of three toward a turn for the better."),
        Deed("A failure", "failure", "bad", "One step of three toward a turn for the worse."),
    ]
    later = Deed("A week more", "deadline +1 week", "good", "Its deadline moves back.")
    return [
        *tallies * (thread.state != "twisted"),
        Deed("Things get better", "better", "good", "Its status rises, so its dice are kinder."),
        Deed("Things get worse", "worse", "bad", "Its status falls, so its dice are harsher."),
        *[later] * bool(thread.deadline),
    ]


def starters(world: World | None) -> dict[str, Starter]:
    statuses, chosen = [Choice(status) for status in DICE], "Neutral"
    status = "Great, Good, Neutral (the default), Stable, Bad or Dire."
    deadline = 'A date, a window, a span such as "4 weeks", or none.'
    starter = Starter(
        "thread",
        "Make a thread: one possible adventure.",
        (
            Field("status", "How it is going", status, default=chosen, choices=statuses),
            Field("deadline", "Deadline", deadline, "date", example="4 weeks"),
        ),
        {"status": chosen, "deadline": "None", "successes": 0, "failures": 0},
        examples=(
            'new thread "The Flood" --status Bad --deadline "20 Kythorn"',
            'new thread "Salt Riots" --starts "20 Kythorn" --deadline "4 weeks"',
        ),
    )
    return {"thread": starter}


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
    return Shown(pips(count, TWIST_AT), tone, (Gauge(label, count, 0, TWIST_AT, "pips", tone),))


def _deadline_chart(world: World, threads: list[Thread]) -> list[BarChart]:
    """`threads` come with the nearest deadline first."""
    ahead = [thread for thread in threads if thread.deadline and thread.last_day >= world.today]
    bars = [(t.title, int(t.last_day) + 1 - world.today, _status(t).tone) for t in ahead[:MAX_BARS]]
    caption = "Days until each deadline passes. Red is going badly, and green well."
    caption += f" The nearest {MAX_BARS} are shown." * (len(ahead) > MAX_BARS)
    return [BarChart((caption,), bars)] if bars else []
