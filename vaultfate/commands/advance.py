"""Moving time."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.calendars.dates import read_date
from vaultfate.calendars.spans import add_span, read_span
from vaultfate.disk.commit import Command
from vaultfate.engine.gm_edits import apply_gm_edits
from vaultfate.engine.stale_notes import forget_days_played, uphold_undo
from vaultfate.engine.transaction import Journey, Transaction, given
from vaultfate.game import dawns, journey
from vaultfate.game.fate_check import TOTALS
from vaultfate.game.stubs import waiting_stubs
from vaultfate.game.threads import Thread
from vaultfate.game.world import Picks, World
from vaultfate.history.recorder import Recorder
from vaultfate.kinds import registry as mechanics
from vaultfate.kinds.calendars.calendarium import plugin_today
from vaultfate.kinds.world import view as clock_face
from vaultfate.kinds.world.read import last_checks
from vaultfate.notes.escaping import inline
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.paths import name_of
from vaultfate.reading.world_notes import WorldNotes


class Advance(NamedTuple):
    span: str = ""
    to: str = ""
    picks: tuple[str, ...] = ()
    rolls: Mapping[str, int] = {}
    pause: bool = True
    spent_on: str = ""
    skip_broken: bool = False


def advance(asked: Advance, ask: dawns.Ask | None = None) -> Command:
    return Command("advance", asked, partial(move, asked=asked, ask=ask), relative=not asked.to)


def correction() -> Command:
    return Command("advance", "corrected", correct_date)


def move(tx: Transaction, asked: Advance, ask: dawns.Ask | None = None) -> None:
    skipped = ready_to_play(tx, asked.skip_broken)
    world = tx.world.fork()
    start, end = journey.starting_day(world), destination(tx, asked.span, asked.to)
    world.picks = _picks(tx, asked, end)
    if end == world.today and end <= world.rolled_through:
        tx.journey = Journey(end, end)
        return
    played = dawns.play_until(world, end, pause=asked.pause, ask=ask)
    date = world.calendar.format
    tx.messages += _days_passed_over(world, start, played.reached)
    with tx.writing() as recorder:
        _record_setting_out(recorder, start, end, asked.spent_on, skipped)
        mechanics.record(played.events, recorder)
        clock_face.move_clock(recorder, played.reached, end)
        check_held = world.next_check_day(world.played) <= played.reached
        if check_held or played.picks != tx.world.picks:
            # Once they are cleared, nothing would show that one of them fitted no thread.
            tx.warnings += [p for p in tx.reading.problems if p.message.startswith("next_picks")]
            clock_face.keep_picks(recorder, played.picks)
    if played.picks:
        tx.messages.append("Your picks wait in next_picks for the next check day.")
    tx.journey = Journey(start, played.reached, paused=played.reached < end)
    tx.label = f"Advance from {date(start)} to {date(played.reached)}"
    tx.memory = tx.recall()._replace(held={}) if tx.recall().held else None
    forget_days_played(tx)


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
    elif question := clock_face.question(world):
        raise Refusal(
            "Nothing was changed. If it is meant, run "
            f'`vaultfate advance --to "{question.command[-1]}"`. '
            "If today is a corrected date, run `vaultfate advance --corrected`.",
            [clock_face.as_problem(question, tx.draft.note(question.ref.path))],
        )
    elif span:
        length = given("The span", span, lambda typed: read_span(typed, world.calendar))
        end = add_span(world.calendar, world.today, length)
    else:
        end = journey.default_destination(world)
    if journey.too_far(world, end):
        raise Refusal(f"That is past the limit of {journey.MAX_JOURNEY.years} game years at once.")
    return end


def correct_date(tx: Transaction) -> None:
    """Move the clock to `today` and roll nothing: the old dates were simply wrong."""
    uphold_undo(tx)
    world = tx.world
    was = world.calendar.format(world.played)
    with tx.writing() as recorder:
        recorder.set(world.path, today=tx.today, rolled_through=tx.today, heading_for=None)
        for path, last_check in last_checks(
            WorldNotes(tx.catalog, tx.path), world.calendar
        ).items():
            if last_check > world.today:
                recorder.set(path, last_check=tx.today)
        for stub in waiting_stubs(world):
            if stub.day > world.today:
                recorder.set(stub.path, game_date=tx.today)
        if world.played != world.today:
            recorder.chronicle(world.today, f"The date was corrected from {was}, with no rolls.")
    tx.label = f"Correct the date from {was} to {tx.today}"
    tx.messages.append("Nothing was rolled. Deadlines are as they were, so look them over.")
    forget_days_played(tx, corrected=True)
    apply_gm_edits(tx)


def _named_day(tx: Transaction, typed: str) -> Day:
    world = tx.world
    if typed.strip().casefold() == "calendarium":
        day = plugin_today(tx.place.root, world.calendar)
    elif typed.strip().casefold() == "today":
        day = world.today
    else:
        start = journey.starting_day(world)
        day = given("--to", typed, lambda text: read_date(text, world.calendar, start))
    if day < journey.starting_day(world):
        raise Refusal(
            f"{world.calendar.format(day)} is in the past: it is now {tx.today}. "
            "Time only moves forward, but `vaultfate undo` takes back an advance."
        )
    return day


def _picks(tx: Transaction, asked: Advance, end: Day) -> Picks:
    world = tx.world
    picks, rolled = _unspent_picks(tx), dict[str, int]()
    open_threads = [thread.path for thread in world.open(Thread)]
    for typed, total in [*((name, None) for name in asked.picks), *asked.rolls.items()]:
        path = tx.find(typed, "thread", open_threads, "thread")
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
    meant_for = world.next_check_day(world.rolled_through)
    for thread in filter(None, (world.find(Thread, path) for path in world.picks)):
        if thread.last_check is not None and thread.last_check >= meant_for:
            del picks[thread.path]
            tx.messages.append(f"The pick of {thread.title} was for a day already played.")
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
    recorder: Recorder, start: Day, end: Day, spent_on: str, skipped: list[Problem]
) -> None:
    until = recorder.date(end)
    if spent_on.strip():
        recorder.chronicle(start, f"The party, until {until}: {inline(spent_on)}")
    for path in dict.fromkeys(problem.path for problem in skipped):
        where = recorder.names.mention(path)
        recorder.chronicle(start, f"{where} · Skipped on the way to {until}: it couldn't be read.")
