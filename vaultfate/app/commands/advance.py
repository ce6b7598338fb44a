"""Move time, and roll for everything that happens.

With no SPAN, it resumes a paused jump, catches up to an edited today, or else goes to the next
check day.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core import dawns, timeline
from vaultfate.core import timeline as date_view
from vaultfate.core.form import SKIP_BROKEN, Choice, Field, Values
from vaultfate.core.reading import last_checks
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done, Journey, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import waiting_stubs
from vaultfate.core.timeline import BroughtAlong, Corrected, Moved, Picked, Redated, SetOut, Skipped
from vaultfate.core.world import ASLEEP, Event, Picks, World, enact
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, read_span
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Problem, Refusal, Remedy, quoted
from vaultfate.play.pieces.clocks.turns import Clock
from vaultfate.play.pieces.threads.note import read_total
from vaultfate.play.pieces.threads.rules import TOTALS, Thread, select
from vaultfate.vault.calendarium import plugin_today
from vaultfate.vault.fields import BadValue
from vaultfate.vault.world_notes import WorldNotes


class Advance(NamedTuple):
    span: str = ""
    to: str = ""
    picks: tuple[str, ...] = ()
    rolls: Mapping[str, int] = {}
    pause: bool = True
    spent_on: str = ""
    skip_broken: bool = False
    along: tuple[str, ...] = ()  # rules or clocks that are asleep, to play for this span only


def advance(asked: Advance, ask: dawns.Ask | None = None) -> Request:
    return Request("advance", asked, partial(move, asked=asked, ask=ask), relative=not asked.to)


def correction() -> Request:
    return Request("advance", "corrected", correct_date)


def move(tx: Transaction, asked: Advance, ask: dawns.Ask | None = None) -> Done:
    skipped = ready_to_play(tx, asked.skip_broken)
    world, date = tx.world, tx.world.calendar.format
    start, end = timeline.starting_day(world), destination(tx, asked.span, asked.to)
    picks = _picks(tx, asked, end)
    if end == world.today and end <= world.timeline.rolled_through:
        return Done(journey=Journey(end, end))
    if (paused := timeline.paused_destination(world)) is not None and end < paused:
        tx.say(f"This replaces the paused jump to {date(paused)}.")
    playing = _playing(tx, asked)
    world = world.fork()
    opening = [Redated(world.played, path) for path in playing if not world.player(path).opened]
    for event in (BroughtAlong(start, world.path, playing), *opening):
        enact(event, world)
    played = dawns.play_until(world, end, pause=asked.pause, picks=picks, ask=ask)
    reached = played.reached
    events: list[Event] = []
    if asked.spent_on.strip():
        events.append(SetOut(start, world.path, end, asked.spent_on))
    unplayed = (problem.path for problem in skipped if not world.has(problem.path))
    events += [Skipped(start, path, end) for path in dict.fromkeys(unplayed)]
    events += [*opening, *played.events, Moved(reached, world.path, end, playing)]
    if world.next_check_day(world.played) <= reached or played.picks != world.picks:
        # Once they are cleared, nothing would show that one of them fitted no thread.
        tx.warn(*tx.reading.unfit_picks)
        events.append(Picked(reached, world.path, played.picks))
    tx.say(*_days_passed_over(world, start, reached))
    tx.record(*events)
    if played.picks:
        tx.say("Your picks wait in next_picks for the next check day.")
    if tx.recall().held:
        tx.remember(tx.recall()._replace(held={}))
    return Done(
        f"Advance from {date(start)} to {date(reached)}", Journey(start, reached, reached < end)
    )


def ready_to_play(tx: Transaction, skip_broken: bool = False) -> list[Problem]:
    """A week can't be played again for a note that was broken. Gives what was skipped."""
    apply_gm_edits(tx)
    errors = tx.reading.errors
    if errors and not skip_broken:
        skip = Remedy("Go on without it", values={"skip_broken": True})
        raise Refusal("Nothing was changed. Mend that and try again.", errors, skip)
    return errors


def destination(tx: Transaction, span: str = "", to: str = "") -> Day:
    world = tx.world
    if span and to:
        raise Refusal("Give a span or a date to go to, not both.")
    if to:
        end = _named_day(tx, to)
    elif question := date_view.question(world):
        raise Refusal(
            "Nothing was changed.",
            [date_view.as_problem(question, tx.draft.note(question.ref.path))],
            *filter(None, [question.remedy]),
            Remedy("Take today as a corrected date", "advance", {"corrected": True}),
        )
    elif span:
        length = given("span", span, lambda typed: read_span(typed, world.calendar))
        end = add_span(world.calendar, world.today, length)
    else:
        end = timeline.default_destination(world)
    if timeline.too_far(world, end):
        raise Refusal(f"That is past the limit of {timeline.MAX_JOURNEY.years} game years at once.")
    return end


def correct_date(tx: Transaction) -> Done:
    """Move the clock to `today` and roll nothing: the old dates were simply wrong."""
    world, today = tx.world, tx.world.today
    dated = last_checks(WorldNotes(tx.catalog, tx.path), world.calendar)
    dated |= {stub.path: stub.day for stub in waiting_stubs(world)}
    redated = (Redated(today, path) for path, day in dated.items() if day > today)
    tx.record(*redated, Corrected(today, world.path, today))
    tx.say("Nothing was rolled. Deadlines are as they were, so look them over.")
    apply_gm_edits(tx)
    return Done(f"Correct the date from {world.calendar.format(world.played)} to {tx.today}")


def _named_day(tx: Transaction, typed: str) -> Day:
    world = tx.world
    if typed.strip().casefold() == "calendarium":
        day = plugin_today(tx.source, world.calendar)
    elif typed.strip().casefold() == "today":
        day = world.today
    else:
        start = timeline.starting_day(world)
        day = given("to", typed, lambda text: read_date(text, world.calendar, start))
    if day < timeline.starting_day(world):
        raise Refusal(
            f"{world.calendar.format(day)} is in the past: it is now {tx.today}. "
            "Time only moves forward.",
            (),
            Remedy("Take back the last change", "undo"),
            field="to",
        )
    return day


def _playing(tx: Transaction, asked: Advance) -> tuple[str, ...]:
    """A jump that is resumed keeps what it set out with."""
    world, resumed = tx.world, not (asked.span or asked.to)
    resumed |= destination(tx, asked.span, asked.to) == world.timeline.heading_for
    asleep = [clock.path for clock in world.live(Clock) if clock.state in ASLEEP]
    playing = [path for path in world.timeline.playing if resumed and path in asleep]
    for name in asked.along:
        path = find_path(tx, name, "rule or clock", asleep, "rule", "clock")
        clock = world.find(Clock, path)
        if not clock:
            raise Refusal(
                f"{name_of(path)} doesn't play by itself. "
                "Give it an every, or name a clock that plays it."
            )
        if why := "it is closed." if clock.state == "closed" else clock.rule.fault(clock.numbers):
            raise Refusal(f"{clock.title} can't play, as {why}")
        playing += [path] * (path in asleep)
    return tuple(dict.fromkeys(playing))


def _picks(tx: Transaction, asked: Advance, end: Day) -> Picks:
    world = tx.world
    picks, rolled = _unspent_picks(tx), dict[str, int]()
    open_threads = [thread.path for thread in world.open(Thread)]
    for typed, total in [*((name, None) for name in asked.picks), *asked.rolls.items()]:
        path = find_path(tx, typed, "thread", open_threads, "thread")
        thread = world.find(Thread, path)
        if thread and thread.state != "open":
            raise Refusal(f"{thread.title} is {thread.state}, so it can't roll. Pick another.")
        if total is not None and total not in TOTALS:
            raise Refusal(f"A total on two d10 is from 2 to 20, not {total}.")
        if total is not None and rolled.setdefault(path, total) != total:
            raise Refusal(f"{name_of(path)} has two totals. Give it just one.")
        picks[path] = picks.get(path) if total is None else total
    first_check = world.next_check_day(world.played)
    if asked.rolls and first_check > end:
        raise Refusal(
            "That advance reaches no new check day, so there is nothing to roll for. "
            f"The next is {world.calendar.format(first_check)}."
        )
    return picks


def _unspent_picks(tx: Transaction) -> dict[str, int | None]:
    """An old copy of the world note still lists picks that have had their roll."""
    world, picks = tx.world, dict(tx.world.picks)
    meant_for = world.next_check_day(world.timeline.rolled_through)
    for thread in filter(None, (world.find(Thread, path) for path in world.picks)):
        if thread.last_check is not None and thread.last_check >= meant_for:
            del picks[thread.path]
            tx.say(f"The pick of {thread.title} was for a day already played.")
    return picks


def _days_passed_over(world: World, start: Day, reached: Day) -> list[str]:
    if start >= world.played:
        return []
    shown_by = (
        f"the last_check of {world.timeline.witness}"
        if world.timeline.witness
        else "rolled_through"
    )
    until = world.calendar.format(min(world.played, reached))
    return [
        f"The days up to {until} were already played, as {shown_by} shows, so passed with no rolls."
    ]


def _rolls(values: Values) -> dict[str, int]:
    rolls: dict[str, int] = {}
    for typed in values["roll"]:
        name, _, number = (part.strip() for part in typed.rpartition("="))
        if not name:
            raise Misuse(f"{quoted(typed)} is not a name, = and a number.", field="roll")
        try:
            total = read_total(number)
        except BadValue as error:
            raise Misuse(f"{number} {error}", field="roll") from None
        if rolls.setdefault(name, total) != total:
            raise Misuse(f"gives {name} two totals.", field="roll")
    return rolls


def _ask_for_picks(values: Values, world: World, day: Day) -> Picks:
    threads = {thread.path: thread for thread in world.open(Thread) if thread.last_day >= day}
    if not threads:
        return world.picks
    choices = [
        Choice(path, t.title, f"{t.status}; successes {t.successes}, failures {t.failures}")
        for path, t in threads.items()
    ]
    usual = [thread.path for thread in select(world, day)]
    which = Field(f"picks {day}", "Which threads?", "", "choice", usual, choices, many=True)

    def total(path: str) -> int | None:
        field = Field(f"{day} {path}", f"Your total for {threads[path].title} (Enter to roll it)")
        return given(field.name, typed, read_total) if (typed := values.ask(field)) else None

    chosen = values.ask(which, f"Check day {world.calendar.format(day)}")
    return {path: world.picks.get(path) or total(path) for path in chosen}


def _check(values: Values) -> None:
    for name in ("span", "to"):
        if name in values and not values[name]:
            raise Misuse("is blank.", field=name)
    values.at_most_one("span", "to", "corrected")
    for name in ("pick", "roll", "ask", "for", "with"):
        values.at_most_one("corrected", name, why="a correction passes no time")
    _rolls(values)


def _play(tx: Transaction, values: Values) -> Done:
    if values["corrected"]:
        return correct_date(tx)
    asked = Advance(
        values["span"],
        values["to"],
        values["pick"],
        _rolls(values),
        not values["no_pause"],
        values["for"],
        values["skip_broken"],
        values["with"],
    )
    return move(tx, asked, partial(_ask_for_picks, values) if values["ask"] else None)


COMMAND = Command(
    "Advance time",
    (
        Field("span", "Span", type="span", positional=True, example="3 weeks"),
        Field("to", "Or to a date", 'Go to this date, or to "calendarium".', "date"),
        Field(
            "pick",
            "Threads to check",
            "Check this thread on the first check day.",
            "note",
            kinds=("thread",),
            many=True,
        ),
        Field(
            "roll",
            "",
            "Pick it, and use your own total of 2 to 20.",
            kinds=("thread",),
            many=True,
            metavar="NAME=TOTAL",
        ),
        Field("ask", "", "Ask for picks and totals on each check day.", "flag"),
        Field("no_pause", "Run on past twists", "Run on past twists and interrupts.", "flag"),
        Field("for", "What the party did", "What the party did, for the Chronicle."),
        Field(
            "with",
            "Also play",
            "Play this dormant or paused rule for this span only.",
            "note",
            kinds=("rule", "clock"),
            many=True,
            metavar="RULE",
        ),
        Field(
            "corrected", "", "Take an edited today as a corrected date, and roll nothing.", "flag"
        ),
        SKIP_BROKEN,
    ),
    play=_play,
    check=_check,
    dry_run=True,
    json=True,
    relative=lambda values: not (values["to"] or values["corrected"]),
    examples=(
        "advance",
        'advance 3 weeks --for "Sailing north"',
        'advance --to "20 Kythorn" --dry-run',
        "advance --pick Siege --roll Flood=14",
    ),
)
