"""Moving time."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core import dawns, timeline
from vaultfate.core.events import Event, enact
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Command, Done, Journey
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import waiting_stubs
from vaultfate.core.timeline import BroughtAlong, Corrected, Moved, Picked, Redated, SetOut, Skipped
from vaultfate.core.world import ASLEEP, Picks, World
from vaultfate.core.world_note import view as date_view
from vaultfate.core.world_note.read import last_checks
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, read_span
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.play.importers.calendars.calendarium import plugin_today
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.threads.fate_check import TOTALS
from vaultfate.play.pieces.threads.rules import Thread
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


def advance(asked: Advance, ask: dawns.Ask | None = None) -> Command:
    return Command("advance", asked, partial(move, asked=asked, ask=ask), relative=not asked.to)


def correction() -> Command:
    return Command("advance", "corrected", correct_date)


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
        raise Refusal(
            "Nothing was changed. Mend that and try again, or go on without it: --skip-broken.",
            errors,
        )
    return errors


def destination(tx: Transaction, span: str = "", to: str = "") -> Day:
    world = tx.world
    if span and to:
        raise Refusal("Give a span or a date to go to, not both.")
    if to:
        end = _named_day(tx, to)
    elif question := date_view.question(world):
        raise Refusal(
            "Nothing was changed. If it is meant, run "
            f'`vaultfate advance --to "{question.command[-1]}"`. '
            "If today is a corrected date, run `vaultfate advance --corrected`.",
            [date_view.as_problem(question, tx.draft.note(question.ref.path))],
        )
    elif span:
        length = given("The span", span, lambda typed: read_span(typed, world.calendar))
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
        day = given("--to", typed, lambda text: read_date(text, world.calendar, start))
    if day < timeline.starting_day(world):
        raise Refusal(
            f"{world.calendar.format(day)} is in the past: it is now {tx.today}. "
            "Time only moves forward, but `vaultfate undo` takes back an advance."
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
