"""Move time, and roll for everything that happens.

With no SPAN, it resumes a paused jump, catches up to an edited today, or else goes to the next
check day.
"""

from collections.abc import Iterable
from functools import partial

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core import dawns, timeline
from vaultfate.core.effects import CannotApply
from vaultfate.core.form import SKIP_BROKEN, Choice, Field, Form, Values
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done, Journey
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import waiting_stubs
from vaultfate.core.timeline import (
    BroughtAlong,
    Corrected,
    CutShort,
    Moved,
    Picked,
    Redated,
    SetOut,
    Skipped,
)
from vaultfate.core.world import ASLEEP, ENDED, Event, Picks, Player, World, enact
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, read_span
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Problem, Refusal, Remedy, quoted
from vaultfate.play.pieces.threads.note import read_total
from vaultfate.play.pieces.threads.rules import Thread, may_roll, select
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue


def _play(tx: Transaction, values: Values) -> Done:
    if values["corrected"]:
        return _correct_date(tx)
    skipped = ready_to_play(tx, values["skip_broken"])
    world, date = tx.world, tx.world.calendar.format
    only_next = values["next"] or values.get("only_next")
    start, end = (
        timeline.starting_day(world),
        destination(tx, values["span"], values["to"], only_next),
    )
    picks, doing = _picks(tx, values, end), "; ".join(filter(None, map(str.strip, values["for"])))
    if end == world.today and end <= world.played:
        return Done(journey=Journey(end, end))
    events: list[Event] = []
    paused = timeline.paused_destination(world)
    if paused is not None and (end < paused or (doing and end > paused)):
        tx.say(f"This replaces the paused jump to {date(paused)}.")
        events.append(CutShort(start, world.path, paused))
    events += [SetOut(start, world.path, end, doing)] * bool(doing)
    unplayed = (problem.path for problem in skipped if not world.has(problem.path))
    events += [Skipped(start, path, end) for path in dict.fromkeys(unplayed)]
    world, opening = bring_along(tx, values["with"], end)
    ask = partial(_ask_for_picks, values) if values["ask"] else None
    played = dawns.play_until(world, end, pause=not values["no_pause"], picks=picks, ask=ask)
    reached = played.reached
    events += [*opening, *played.events, Moved(reached, world.path, end, world.timeline.playing)]
    if world.next_check_day(world.played) <= reached or played.picks != world.picks:
        # Once they are cleared, nothing would show that one of them fitted no thread.
        tx.warn(*(p for p in tx.reading.problems if p.message.startswith("next_picks ")))
        events.append(Picked(reached, world.path, played.picks))
    if start < world.played:
        until = date(min(world.played, reached))
        tx.say(
            f"The days up to {until} were already played, so passed with no rolls. To play them "
            f"afresh, undo this and set rolled_through in {name_of(world.path)} back too."
        )
    catalog, world = tx.catalog, tx.record(*events)
    for kind in world.kinds:
        kind.tidy(catalog, world, events)
    if played.picks:
        tx.say("Your picks wait in next_picks for the next check day.")
    if tx.recall().held:
        tx.remember(tx.recall()._replace(held={}))
    label = f"Advance from {date(start)} to {date(reached)}"
    return Done(label, Journey(start, reached, reached < end))


def ready_to_play(tx: Transaction, skip_broken: bool) -> list[Problem]:
    """A week can't be played again for a note that was broken. Gives what was skipped."""
    apply_gm_edits(tx)
    errors = tx.reading.errors
    if errors and not skip_broken:
        skip = Remedy("Go on without it", values={"skip_broken": True})
        raise Refusal("Nothing was changed. Mend that and try again.", errors, skip)
    return errors


def destination(tx: Transaction, span: str = "", to: str = "", only_next: object = False) -> Day:
    world = tx.world
    if to:
        end = _named_day(tx, to)
    elif question := timeline.question(world):
        raise Refusal(
            "Nothing was changed.",
            [timeline.as_problem(question, tx.draft.note(question.ref.path))],
            *filter(None, [question.remedy]),
            Remedy("Take today as a corrected date", "advance", {"corrected": True}),
        )
    elif span:
        length = given("span", span, lambda typed: read_span(typed, world.calendar))
        end = add_span(world.calendar, world.today, length)
    else:
        end = (
            world.next_check_day(world.today) if only_next else timeline.default_destination(world)
        )
    if timeline.too_far(world, end):
        raise Refusal(f"That is past the limit of {timeline.MAX_JOURNEY.years} game years at once.")
    return end


def _named_day(tx: Transaction, typed: str) -> Day:
    world, start = tx.world, timeline.starting_day(tx.world)
    if typed.strip().casefold() == "calendarium":
        from vaultfate.vault.calendarium import plugin_today

        day = plugin_today(tx.source, world.calendar)
    elif typed.strip().casefold() == "today":
        day = world.today
    else:
        day = given("to", typed, lambda text: read_date(text, world.calendar, start))
    if day < start:
        past = f"{world.calendar.format(day)} is in the past: it is now {tx.today}."
        undo = Remedy("Take back the last change", "undo")
        raise Refusal(f"{past} Time only moves forward.", (), undo, field="to")
    return day


def _correct_date(tx: Transaction) -> Done:
    """Move the clock to `today` and roll nothing: the old dates were simply wrong."""
    world, today = tx.world, tx.world.today
    notes = WorldNotes(tx.catalog, tx.path).of_kind(*tx.catalog.played)
    dated = {each.path: each.date("last_check", world.calendar) for each in notes}
    dated |= {stub.path: stub.day for stub in waiting_stubs(world)}
    redated = (Redated(today, path) for path, day in dated.items() if (day or today) > today)
    tx.record(*redated, Corrected(today, world.path, today))
    tx.say("Nothing was rolled. Deadlines are as they were, so look them over.")
    apply_gm_edits(tx)
    return Done(f"Correct the date from {world.calendar.format(world.played)} to {tx.today}")


def bring_along(tx: Transaction, names: Iterable[str], end: Day) -> tuple[World, list[Event]]:
    """The world with these sleeping clocks set to play, and the events that open them.

    A jump that is resumed keeps those that it set out with.
    """
    world, asleep = tx.world.fork(), [each.path for each in _asleep(tx.world)]
    is_resumed = end == world.timeline.heading_for
    playing = [path for path in world.timeline.playing if is_resumed and path in asleep]
    for name in names:
        path = find_path(tx, name, "rule or clock", asleep, "rule", "clock")
        if not (clock := world.players().get(path)):
            fix = "Give it an every, or name a clock that plays it."
            raise Refusal(f"{name_of(path)} doesn't play by itself. {fix}")
        try:
            if clock.state in ENDED:
                raise CannotApply(f"is {clock.state}")
            clock.started(world, world.played)
        except CannotApply as why:
            raise Refusal(f"{clock.title} can't play, as it {why}.") from None
        playing += [path] * (path in asleep and path not in playing)
    opening: list[Event] = [Redated(world.played, p) for p in playing if not world.player(p).opened]
    for event in (BroughtAlong(world.played, world.path, tuple(playing)), *opening):
        enact(event, world)
    return world, opening


def _asleep(world: World) -> list[Player]:
    return [
        each for each in world.live_players().values() if each.runs_rules and each.state in ASLEEP
    ]


def _picks(tx: Transaction, values: Values, end: Day) -> Picks:
    world, rolls, rolled = tx.world, _rolls(values), dict[str, int]()
    picks, first_check = dict(world.picks), world.next_check_day(world.played)
    for thread in (world.find(Thread, path) for path in world.picks):
        if thread and thread.has_played(first_check):  # an old copy of the world note lists it
            del picks[thread.path]
            tx.say(f"The pick of {thread.title} was for a day already played.")
    open_threads = [thread.path for thread in world.open(Thread)]
    for typed, total in [*((name, None) for name in values["pick"]), *rolls.items()]:
        path = find_path(tx, typed, "thread", open_threads, "thread")
        thread = world.find(Thread, path)
        if thread and (thread.state != "open" or thread.has_played(first_check)):
            why = f"is {thread.state}" if thread.state != "open" else "has had that day's roll"
            raise Refusal(f"{thread.title} {why}, so it can't roll. Pick another.")
        if total is not None and rolled.setdefault(path, total) != total:
            raise Refusal(f"{name_of(path)} has two totals. Give it just one.")
        picks[path] = picks.get(path) if total is None else total
    if rolls and first_check > end:
        raise Refusal(
            "That advance reaches no new check day, so there is nothing to roll for. "
            f"The next is {world.calendar.format(first_check)}."
        )
    return picks


def _rolls(values: Values) -> dict[str, int]:
    """A form has a field for each thread that is picked."""
    fields = [path for path in values["pick"] if values.get(f"total {path}")]
    rolls = {p: given(f"total {p}", str(values[f"total {p}"]), read_total) for p in fields}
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


def _choices(world: World, day: Day) -> list[Choice]:
    return [
        Choice(t.path, t.title, f"{t.status}; successes {t.successes}, failures {t.failures}")
        for t in may_roll(world, day)
    ]


def _ask_for_picks(values: Values, world: World, day: Day) -> Picks:
    if not (choices := sorted(_choices(world, day))):
        return world.picks
    usual = [thread.path for thread in select(world, day)]
    which = Field(f"picks {day}", "Which threads?", "", "choice", usual, choices, many=True)

    def total(path: str) -> int | None:
        field = Field(f"{day} {path}", f"Your total for {world.title(path)} (Enter to roll it)")
        return given(field.name, typed, read_total) if (typed := values.ask(field)) else None

    chosen = values.ask(which, f"Check day {world.calendar.format(day)}")
    return {path: world.picks.get(path) or total(path) for path in chosen}


def _check(values: Values) -> None:
    for name in ("span", "to"):
        if name in values and not values[name]:
            raise Misuse("is blank.", field=name)
    values.at_most_one("span", "to", "next", "corrected")
    for name in ("pick", "roll", "ask", "for", "with"):
        values.at_most_one("corrected", name, why="a correction passes no time")
    _rolls(values)


def may_bring(world: World) -> list[Field]:
    choices = [Choice(each.path, each.title) for each in _asleep(world)]
    return [WITH._replace(type="choice", kinds=(), choices=choices)] * bool(choices)


def _propose(tx: Transaction, values: Values) -> Form:
    world, by_name = tx.world, {field.name: field for field in COMMAND.fields}
    fields = [
        by_name["span"]._replace(label="By", help="If blank, to the next check day."),
        by_name["to"],
    ]
    if timeline.paused_destination(world) is not None:
        label = "With neither, stop at the next check day, and give up the paused jump"
        fields.append(Field("only_next", label, type="flag", default=True))
    fields += [by_name["for"]._replace(many=False), by_name["no_pause"], *may_bring(world)]
    if choices := _choices(world, world.next_check_day(world.played)):
        fields.append(by_name["pick"]._replace(type="choice", kinds=(), choices=choices))
    for path in values["pick"]:
        label, about = (
            f"Total for {world.title(path)}",
            "Your own two d10. Blank to have them rolled.",
        )
        fields.append(Field(f"total {path}", label, about, "number", limits=(2, 20)))
    return Form(fields)


WITH = Field(
    "with",
    "Also play",
    "Play this dormant or paused rule for this span only.",
    "note",
    kinds=("rule", "clock"),
    many=True,
    metavar="RULE",
)
_PICK = Field(
    "pick",
    "Threads to check",
    "Check this thread on the first check day.",
    "note",
    kinds=("thread",),
    many=True,
)
_ROLL = "Pick it, and use your own total of 2 to 20."
COMMAND: Command = Command(
    "Advance time",
    (
        Field("span", "Span", type="span", positional=True, example="3 weeks"),
        Field("to", "Or to a date", 'Go to this date, or to "calendarium".', "date"),
        Field("next", "", "Go to the next check day, even while a jump is paused.", "flag"),
        _PICK,
        Field("roll", "", _ROLL, kinds=("thread",), many=True, metavar="NAME=TOTAL"),
        Field("ask", "", "Ask for picks and totals on each check day.", "flag"),
        Field("no_pause", "Run on past twists", "Run on past twists and interrupts.", "flag"),
        Field("for", "What the party did", "What the party did, for the Chronicle.", many=True),
        WITH,
        Field(
            "corrected", "", "Take an edited today as a corrected date, and roll nothing.", "flag"
        ),
        SKIP_BROKEN,
    ),
    play=_play,
    check=_check,
    propose=_propose,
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
