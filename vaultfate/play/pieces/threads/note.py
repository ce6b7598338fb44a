"""A thread's note: its properties, its log lines, and what the Chronicle tells of it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from weakref import WeakKeyDictionary

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import EFFECT, OPENED, TURNS, Line, LineKind, read_line
from vaultfate.core.recorder import Recorder
from vaultfate.core.settings import read_on_expiry
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.play.pieces.threads.rules import (
    DICE,
    TOTALS,
    TWIST_AT,
    Checked,
    Die,
    Faded,
    PickDropped,
    Status,
    Thread,
    ThreadOpened,
    Twisted,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue, Fields, complaint, keyword, one_of, whole_number
from vaultfate.vault.lookup import find_note, fitting

EFFECTS = ("success", "failure", "better", "worse", "check", "status Dire", "deadline +2 weeks")
HAPPENINGS = ("twists", "twists well", "twists badly", "expires")
KEYS = (
    *("status", "deadline", "successes", "failures", "last_check"),
    *("on_expiry", "deadline_known", "deadline_hint"),
)
_CHECK = r"Fate Check ({status:\w+}): {roll:[^.]*\d|\d+, rolled by the GM}. "
_DEADLINE = 'Deadline "{typed}" ends {ends:date}.'
SUCCESS = LineKind("check", _CHECK, "**Success** {count:number}/3.", tone="good")
FAILURE = LineKind("check", _CHECK, "**Failure** {count:number}/3.", tone="bad")
NO_CHANGE = LineKind("check", _CHECK, "No change.")
CHECKS = {"success": SUCCESS, "failure": FAILURE, "no change": NO_CHANGE}
OPENED_WITH_DEADLINE = LineKind("opened", "Opened. ", _DEADLINE, verb="Open")
PINNED = LineKind("opened", _DEADLINE)
TWISTED = LineKind(
    "twist",
    "**Twist of Fate**, {twist:positive|negative}: {cause:3 successes|3 failures|expired}.",
    "? See {stub:link}.",
    tone="notable",
    verb="Twist",
)
EXPIRED = LineKind("faded", "Expired, and **faded** away.")
LINES = (*CHECKS.values(), OPENED_WITH_DEADLINE, PINNED, TWISTED, EXPIRED)


_SOUND: WeakKeyDictionary[Note, tuple[object, Thread | None]] = WeakKeyDictionary()


def read_status(typed: str) -> Status:
    return one_of(typed, DICE, "a status")


def read_total(typed: str) -> int:
    """What the GM's own two d10 came to."""
    if typed.strip().startswith(("+", "-", "−")):
        raise BadValue("looks like a modifier. Give the whole total, 2 to 20, with no sign.")
    return whole_number(typed, TOTALS[0], TOTALS[-1])


def read(notes: WorldNotes, world: World) -> None:
    # A world is read afresh after each stage of a command, and most of its notes are as they were.
    when = world.calendar, world.now, world.played, world.settings.on_expiry
    for fields in notes.of_kind("thread"):
        read_for, thread = _SOUND.get(fields.note, (None, None))
        if not thread or read_for != when:
            thread = _thread(fields, world)
            _SOUND[fields.note] = when, None if fields.problems else thread
        if fields.ok:
            world.put(thread)
    world.put(world.timeline._replace(picks=dict(_picks(notes.fields(world.path), notes))))


def _thread(fields: Fields, world: World) -> Thread:
    fields.require("status", "Neutral")
    fields.warn_of_typos(*KEYS)
    thread = Thread(
        fields.path,
        fields.title,
        fields.state("paused", "twisted", "closed", "faded"),
        fields.date("last_check", world.calendar),
        fields.read("status", _status_property, edited=True) or "Neutral",
        fields.read("deadline", lambda t: read_deadline(t, world.calendar, world.now), edited=True),
        fields.number("successes", 0, 999, edited=True) or 0,
        fields.number("failures", 0, 999, edited=True) or 0,
        fields.read("on_expiry", read_on_expiry) or world.settings.on_expiry,
        fields.flag("deadline_known"),
        fields.text("deadline_hint"),
    )
    if thread.has_played(world.played + 1):
        thread = thread._replace(ahead=frozenset(_checks_ahead(fields, world)))
    if thread.state == "dormant" and thread.deadline and thread.deadline.relative:
        thread = thread._replace(deadline=None, waiting_deadline=fields.text("deadline"))
    if thread.can_twist and min(thread.successes, thread.failures) >= TWIST_AT:
        message = "successes and failures are both at 3, so which way does it twist? Lower one."
        fields.fail("failures", message)
    if thread.can_twist and thread.last_day < world.played:
        is_new = thread.last_check is None
        fields.fail(
            "deadline",
            f"deadline {quoted(fields.note.value('deadline'))} is already past: it is now "
            f'{world.calendar.format(world.played)}. Give a later date, a span, or "none"'
            + ("." if is_new else ", or else it expires at the next dawn."),
            blocking=is_new,
        )
    return thread


def _checks_ahead(fields: Fields, world: World) -> Iterator[Day]:
    for date, text in log_entries(fields.note):
        with suppress(DateError):
            if (
                text.startswith("Fate Check")
                and (day := read_date(date, world.calendar)) > world.played
            ):
                yield day


def _status_property(typed: str) -> Status:
    try:
        return read_status(typed)
    except BadValue as error:
        if did_you_mean(keyword(typed), DICE):
            raise
        hint = " If this status is your own, keep it, and add the thread's as fate_status."
        raise BadValue(f"{error}{hint}") from None


def _picks(fields: Fields, notes: WorldNotes) -> Iterator[tuple[str, int | None]]:
    """The GM's picks for the next check: each a thread, and perhaps `= total`."""
    for item in fields.note.items("next_picks"):
        threads = [thread.note for thread in notes.of_kind("thread")]
        several = not fitting(item, threads) and not LINK.match(item)
        for typed in item.split(",") if several else re.split(r"(?<=\]\]) *, *", item):
            rolled = re.fullmatch(r"(.+)= *([+−-]? *\d+)", typed.strip())
            name = (rolled[1] if rolled else typed).strip()
            try:
                total = read_total(rolled[2]) if rolled else None
                yield find_note(name, threads, "thread").path, total
            except BadValue as error:
                message = f"{complaint('next_picks', typed, error)} It will be passed over."
                fields.fail("next_picks", message, blocking=False)


def properties(thread: Thread, recorder: Recorder) -> Properties:
    deadline = thread.deadline.format(recorder.world.calendar) if thread.deadline else "None"
    unpinned = thread.deadline and thread.deadline.relative
    return {
        "title": thread.title,
        "status": thread.status,
        "successes": thread.successes,
        "failures": thread.failures,
        "last_check": recorder.date_or_none(thread.last_check),
        "deadline": thread.waiting_deadline or (None if unpinned else deadline),
        "fate_state": thread.state,
    }


def _opened(event: ThreadOpened, recorder: Recorder) -> None:
    was, line = recorder.was(Thread, event.path), OPENED.write()
    if was.deadline and was.deadline.relative:
        kind = OPENED_WITH_DEADLINE if event.is_new else PINNED
        typed = inline(recorder.note(event.path).value("deadline"))
        line = kind.write(typed=typed, ends=recorder.date(was.deadline.last))
    recorder.report(event, line, told=recorder.chronicle.began(event.path) if event.is_new else ())


def _checked(event: Checked, recorder: Recorder) -> None:
    thread = recorder.world.get(Thread, event.path)
    facts = {
        "total": event.total,
        "result": event.result,
        "dice": [list(die.faces) for die in event.dice],
        "successes": thread.successes,
        "failures": thread.failures,
    }
    recorder.report(event, check_line(event, thread), facts)


def check_line(event: Checked, thread: Thread) -> Line:
    dice, total = event.dice, event.total
    roll = f"{' + '.join(map(_die, dice))} = {total}" if dice else f"{total}, rolled by the GM"
    count = {"success": thread.successes, "failure": thread.failures}.get(event.result)
    return CHECKS[event.result].write(status=thread.status, roll=roll, count=count)


def looks(status: str) -> str:
    return (
        "It could now go either way." if status == "Neutral" else f"It now looks {status.lower()}."
    )


def _die(die: Die) -> str:
    if die.edge == "plain":
        return str(die.kept)
    which = "higher" if die.edge == "advantage" else "lower"
    return f"{die.kept} ({which} of {die.faces[0]}, {die.faces[1]})"


def _twisted(event: Twisted, recorder: Recorder) -> None:
    from vaultfate.play.pieces.threads.twists import write_stub

    stub, history = event.stub, reversed(recorder.history(event.path))
    since_last = takewhile(lambda entry: not TWISTED.read(entry[1]), history)
    rolls = [entry for entry in since_last if read_line(entry[1], (*CHECKS.values(), EFFECT))][::-1]
    write_stub(event, recorder, rolls)
    facts = {"twist": stub.twist, "cause": event.cause, "stub": name_of(stub.path)}
    line, chronicle = (
        TWISTED.write(**facts | {"stub": recorder.link(stub.path)}),
        recorder.chronicle,
    )
    told = chronicle.introduce(event.path), TURNS[event.cause], chronicle.see(stub.path)
    recorder.report(event, line, facts, told)


def _faded(event: Faded, recorder: Recorder) -> None:
    told = recorder.chronicle.ended(event.path, "**Time ran out**, and it faded from the story.")
    recorder.report(event, EXPIRED.write(), told=told)


def _pick_dropped(event: PickDropped, recorder: Recorder) -> None:
    day, state = recorder.date(event.day), recorder.world.get(Thread, event.path).state
    recorder.warn(event.path, f"this was picked for {day}, but is {state}: no roll.")


WRITERS: Writers = {
    ThreadOpened: _opened,
    Checked: _checked,
    Twisted: _twisted,
    Faded: _faded,
    PickDropped: _pick_dropped,
}
