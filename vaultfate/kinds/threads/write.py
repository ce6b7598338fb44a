"""Writing down what happens to threads, and showing how they stand."""

from itertools import takewhile

from vaultfate.calendars.deadlines import Deadline
from vaultfate.dashboard.charts import deadline_chart
from vaultfate.game.fate_check import Die, one_step
from vaultfate.game.threads import TWIST_AT, Checked, Faded, Met, PickDropped, Thread, Twisted
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.stubs.make import Occasion, make_stub
from vaultfate.kinds.stubs.templates import NEW_DESCRIPTION_PART, twist_boxes
from vaultfate.kinds.views import Panel, Ref, Todo, identity, pips, time_until
from vaultfate.notes.escaping import inline
from vaultfate.notes.layout import TWIST, WHAT_IT_WAS
from vaultfate.notes.prose import description
from vaultfate.paths import name_of

EVENTS = (Met, Checked, Twisted, Faded, PickDropped)
_CHECK = "Fate Check"
_OPENINGS = {
    "3 successes": ("success", "A turn for the better", "had its third success"),
    "3 failures": ("failure", "A turn for the worse", "had its third failure"),
    "expired": ("warning", "Time ran out", "passed its deadline"),
}


def record(event: Event, recorder: Recorder) -> None:
    match event:
        case Met():
            _met(event, recorder)
        case Checked():
            _checked(event, recorder)
        case Twisted():
            _twisted(event, recorder)
        case Faded(day, path, thread):
            recorder.set(path, fate_state="faded")
            recorder.report(Entry(day, path, thread.title, "faded", "Expired, and **faded** away."))
        case PickDropped(day, path, thread):
            message = f"this was picked for {recorder.date(day)}, but is {thread.state}: no roll."
            recorder.warn(path, message)


def pinned(typed: str, deadline: Deadline, recorder: Recorder) -> str:
    return f'Deadline "{inline(typed)}" ends {recorder.date(deadline.last)}.'


def _met(event: Met, recorder: Recorder) -> None:
    day, path, thread = event
    said = []
    if thread.last_check is None:
        recorder.set(path, last_check=recorder.date(day))
        said.append("Opened.")
    if thread.deadline and thread.deadline.relative:
        recorder.set(path, deadline=thread.deadline.format(recorder.world.calendar))
        said.append(pinned(recorder.note(path).value("deadline"), thread.deadline, recorder))
    entry = Entry(day, path, thread.title, "opened", " ".join(said))
    recorder.report(entry, history=thread.last_check is None)


def _checked(event: Checked, recorder: Recorder) -> None:
    day, path, thread, dice, total, result = event
    outcome = "No change."
    if result == "success":
        recorder.set(path, successes=thread.successes)
        outcome = f"**Success** {thread.successes}/{TWIST_AT}."
    elif result == "failure":
        recorder.set(path, failures=thread.failures)
        outcome = f"**Failure** {thread.failures}/{TWIST_AT}."
    recorder.set(path, last_check=recorder.date(day))
    roll = f"{' + '.join(map(_die, dice))} = {total}" if dice else f"{total}, rolled by the GM"
    facts = {
        "total": total,
        "result": result,
        "dice": [list(die.faces) for die in dice],
        "successes": thread.successes,
        "failures": thread.failures,
    }
    text = f"{_CHECK} ({thread.status}): {roll}. {outcome}"
    recorder.report(Entry(day, path, thread.title, "check", text, facts))


def _die(die: Die) -> str:
    if die.edge == "plain":
        return str(die.kept)
    which = "higher" if die.edge == "advantage" else "lower"
    return f"{die.kept} ({which} of {die.faces[0]}, {die.faces[1]})"


def _twisted(event: Twisted, recorder: Recorder) -> None:
    day, path, thread, cause = event
    twist = "positive" if event.positive else "negative"
    since_last = takewhile(lambda e: not e[1].startswith(TWIST), reversed(recorder.history(path)))
    rolls = [entry for entry in since_last if entry[1].startswith(_CHECK)][::-1]
    stub = make_stub(
        recorder,
        Occasion(day, path, thread.title, "twist", cause, rolls),
        {"fate": "twist", "thread": recorder.link(path), "twist": twist, "cause": cause}
        | {"game_date": recorder.date(day), "fate_state": "open"}
        | dict.fromkeys(("new_title", "new_status", "new_deadline"), ""),
        {"twist": twist, **_stub_text(event, recorder)},
    )
    counters = {"successes": thread.successes, "failures": thread.failures}
    recorder.set(path, **{key: 0 for key, count in counters.items() if count}, fate_state="twisted")
    text = f"{TWIST}, {twist}: {cause}. See {recorder.link(stub)}."
    facts = {"twist": twist, "cause": cause, "stub": name_of(stub)}
    recorder.report(Entry(day, path, thread.title, "twist", text, facts))


def _stub_text(event: Twisted, recorder: Recorder) -> dict[str, str]:
    thread = event.thread
    deadline = (
        inline(thread.deadline.format(recorder.world.calendar)) if thread.deadline else "none"
    )
    described = description(recorder.note(thread.path))
    quotation = "".join(f"\n> {line}".rstrip(" ") for line in described.split("\n") if described)
    suggested = one_step(thread.status, event.positive)
    return dict(zip(("callout", "headline", "happened"), _OPENINGS[event.cause], strict=True)) | {
        "cause": event.cause,
        "status": thread.status,
        "suggested_status": suggested,
        "deadline": deadline,
        "description": described,
        "was": f"## {WHAT_IT_WAS}\n**{thread.status}**. Deadline: {deadline}.\n{quotation}".strip(),
        "new_description": NEW_DESCRIPTION_PART,
        "boxes": twist_boxes(suggested, event.cause == "expired"),
    }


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
    threads = sorted(world.live(Thread), key=lambda thread: (thread.last_day, thread.title))
    rows = [
        (
            Ref(thread.path, thread.title),
            thread.status + f" ({thread.state})" * (thread.state != "open"),
            pips(thread.successes, TWIST_AT),
            pips(thread.failures, TWIST_AT),
            world.calendar.format(thread.deadline.last) if thread.deadline else "none",
            _time_left(world, thread),
        )
        for thread in threads
    ]
    columns = ("Thread", "Status", "Successes", "Failures", "Deadline", "Time left")
    return Panel("Threads", columns, [*rows], deadline_chart(world, threads))


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(thread.path, thread.title), "is at 3, and twists at the next change.", ("advance",)
        )
        for thread in world.live(Thread)
        if thread.can_twist and max(thread.successes, thread.failures) >= TWIST_AT
    ]


def _time_left(world: World, thread: Thread) -> str:
    if not thread.deadline:
        return ""
    if thread.deadline.last <= world.today:
        return "last day" if thread.deadline.last == world.today else "expired"
    return time_until(world, thread.deadline.last + 1)
