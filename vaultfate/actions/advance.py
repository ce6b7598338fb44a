"""Moving time."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.actions.old_copies import forget_days_played, uphold_undo
from vaultfate.actions.run import Journey, Run, given
from vaultfate.actions.transaction import Action
from vaultfate.actions.upkeep import keep_up
from vaultfate.calendars.calendar import Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.spans import add_span, read_span
from vaultfate.game import dawns, journey
from vaultfate.game.fate_check import TOTALS
from vaultfate.game.stubs import waiting_stubs
from vaultfate.game.threads import Thread
from vaultfate.game.world import Picks, World, name_of
from vaultfate.notes.escaping import inline
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.reading.calendarium import plugin_today
from vaultfate.reading.shelf import Shelf
from vaultfate.reading.world import last_checks
from vaultfate.writing import clock_face, mechanics
from vaultfate.writing.scribe import Scribe


class Advance(NamedTuple):
    span: str = ""
    to: str = ""
    picks: tuple[str, ...] = ()
    rolls: Mapping[str, int] = {}
    pause: bool = True
    spent_on: str = ""
    skip_broken: bool = False


def advance(asked: Advance, ask: dawns.Ask | None = None) -> Action:
    return Action("advance", asked, partial(move, asked=asked, ask=ask), relative=not asked.to)


def correction() -> Action:
    return Action("advance", "corrected", correct_date)


def move(run: Run, asked: Advance, ask: dawns.Ask | None = None) -> None:
    skipped = ready_to_play(run, asked.skip_broken)
    world = run.world.fork()
    start, end = journey.starting_day(world), destination(run, asked.span, asked.to)
    world.picks = _picks(run, asked, end)
    if end == world.today and end <= world.rolled_through:
        run.journey = Journey(end, end)
        return
    played = dawns.play_until(world, end, pause=asked.pause, ask=ask)
    date = world.calendar.format
    run.messages += _days_passed_over(world, start, played.reached)
    with run.writing() as scribe:
        _record_setting_out(scribe, start, end, asked.spent_on, skipped)
        mechanics.record(played.events, scribe)
        clock_face.move_clock(scribe, played.reached, end)
        check_held = world.next_check_day(world.played) <= played.reached
        if check_held or played.picks != run.world.picks:
            # Once they are cleared, nothing would show that one of them fitted no thread.
            run.warnings += [p for p in run.reading.problems if p.message.startswith("next_picks")]
            clock_face.keep_picks(scribe, played.picks)
    if played.picks:
        run.messages.append("Your picks wait in next_picks for the next check day.")
    run.journey = Journey(start, played.reached, paused=played.reached < end)
    run.label = f"Advance from {date(start)} to {date(played.reached)}"
    run.memory = run.recall()._replace(held={}) if run.recall().held else None
    forget_days_played(run)


def ready_to_play(run: Run, skip_broken: bool = False) -> list[Problem]:
    """A week can't be played again for a note that was broken. Gives what was skipped."""
    keep_up(run)
    errors = run.reading.errors
    if errors and not skip_broken:
        raise Refusal(
            "Nothing was changed. Mend that and try again, or go on without it: --skip-broken.",
            errors,
        )
    return errors


def destination(run: Run, span: str = "", to: str = "") -> Day:
    world = run.world
    if span and to:
        raise Refusal("Give a span or a date to go to, not both.")
    if to:
        end = _named_day(run, to)
    elif question := clock_face.question(world):
        raise Refusal(
            "Nothing was changed. If it is meant, run "
            f'`vaultfate advance --to "{question.command[-1]}"`. '
            "If today is a corrected date, run `vaultfate advance --corrected`.",
            [clock_face.as_problem(question, run.draft.note(question.ref.path))],
        )
    elif span:
        length = given("The span", span, lambda typed: read_span(typed, world.calendar))
        end = add_span(world.calendar, world.today, length)
    else:
        end = journey.default_destination(world)
    if journey.too_far(world, end):
        raise Refusal(f"That is past the limit of {journey.MAX_JOURNEY.years} game years at once.")
    return end


def correct_date(run: Run) -> None:
    """Move the clock to `today` and roll nothing: the old dates were simply wrong."""
    uphold_undo(run)
    world = run.world
    was = world.calendar.format(world.played)
    with run.writing() as scribe:
        scribe.set(world.path, today=run.today, rolled_through=run.today, heading_for=None)
        for path, last_check in last_checks(Shelf(run.catalog, run.path), world.calendar).items():
            if last_check > world.today:
                scribe.set(path, last_check=run.today)
        for stub in waiting_stubs(world):
            if stub.day > world.today:
                scribe.set(stub.path, game_date=run.today)
        if world.played != world.today:
            scribe.chronicle(world.today, f"The date was corrected from {was}, with no rolls.")
    run.label = f"Correct the date from {was} to {run.today}"
    run.messages.append("Nothing was rolled. Deadlines are as they were, so look them over.")
    forget_days_played(run, corrected=True)
    keep_up(run)


def _named_day(run: Run, typed: str) -> Day:
    world = run.world
    if typed.strip().casefold() == "calendarium":
        day = plugin_today(run.place.root, world.calendar)
    elif typed.strip().casefold() == "today":
        day = world.today
    else:
        start = journey.starting_day(world)
        day = given("--to", typed, lambda text: read_date(text, world.calendar, start))
    if day < journey.starting_day(world):
        raise Refusal(
            f"{world.calendar.format(day)} is in the past: it is now {run.today}. "
            "Time only moves forward, but `vaultfate undo` takes back an advance."
        )
    return day


def _picks(run: Run, asked: Advance, end: Day) -> Picks:
    world = run.world
    picks, rolled = _unspent_picks(run), dict[str, int]()
    open_threads = [thread.path for thread in world.open(Thread)]
    for typed, total in [*((name, None) for name in asked.picks), *asked.rolls.items()]:
        path = run.find(typed, "thread", open_threads, "thread")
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


def _unspent_picks(run: Run) -> dict[str, int | None]:
    """An old copy of the world note still lists picks that have had their roll."""
    world, picks = run.world, dict(run.world.picks)
    meant_for = world.next_check_day(world.rolled_through)
    for thread in filter(None, (world.find(Thread, path) for path in world.picks)):
        if thread.last_check is not None and thread.last_check >= meant_for:
            del picks[thread.path]
            run.messages.append(f"The pick of {thread.title} was for a day already played.")
    return picks


def _days_passed_over(world: World, start: Day, reached: Day) -> list[str]:
    if start >= world.played:
        return []
    shown_by = (
        f"the last_check of {world.played_witness}" if world.played_witness else "rolled_through"
    )
    until = world.calendar.format(min(world.played, reached))
    return [
        f"The days up to {until} were already played, as {shown_by} shows, so passed with no rolls."
    ]


def _record_setting_out(
    scribe: Scribe, start: Day, end: Day, spent_on: str, skipped: list[Problem]
) -> None:
    until = scribe.date(end)
    if spent_on.strip():
        scribe.chronicle(start, f"The party, until {until}: {inline(spent_on)}")
    for path in dict.fromkeys(problem.path for problem in skipped):
        where = scribe.names.mention(path)
        scribe.chronicle(start, f"{where} · Skipped on the way to {until}: it couldn't be read.")
