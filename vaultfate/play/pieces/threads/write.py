"""Writing down what happens to threads."""

from itertools import takewhile

from vaultfate.core.effects.lines import EFFECT
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.lines import read_line
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.world_note.lines import OPENED
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.layout import WHAT_IT_WAS
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.threads import lines
from vaultfate.play.pieces.threads.fate_check import Die, one_step
from vaultfate.play.pieces.threads.rules import (
    Checked,
    Faded,
    PickDropped,
    Thread,
    ThreadOpened,
    Twisted,
)
from vaultfate.play.story.stubs.make import make_stub
from vaultfate.play.story.stubs.templates import NEW_DESCRIPTION_PART, twist_boxes

_OPENINGS = {
    "3 successes": ("success", "A turn for the better", "had its third success"),
    "3 failures": ("failure", "A turn for the worse", "had its third failure"),
    "expired": ("warning", "Time ran out", "passed its deadline"),
}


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
    was = recorder.was(Thread, event.path)
    line = OPENED.write()
    if was.deadline and was.deadline.relative:
        kind = lines.OPENED_WITH_DEADLINE if event.is_new else lines.PINNED
        typed = inline(recorder.note(event.path).value("deadline"))
        line = kind.write(typed=typed, ends=recorder.date(was.deadline.last))
    recorder.report(event, line, history=event.is_new)


def _checked(event: Checked, recorder: Recorder) -> None:
    thread, dice, total = recorder.world.get(Thread, event.path), event.dice, event.total
    roll = f"{' + '.join(map(_die, dice))} = {total}" if dice else f"{total}, rolled by the GM"
    count = {"success": thread.successes, "failure": thread.failures}.get(event.result)
    facts = {
        "total": total,
        "result": event.result,
        "dice": [list(die.faces) for die in dice],
        "successes": thread.successes,
        "failures": thread.failures,
    }
    line = lines.CHECKS[event.result].write(status=thread.status, roll=roll, count=count)
    recorder.report(event, line, facts)


def _die(die: Die) -> str:
    if die.edge == "plain":
        return str(die.kept)
    which = "higher" if die.edge == "advantage" else "lower"
    return f"{die.kept} ({which} of {die.faces[0]}, {die.faces[1]})"


def _twisted(event: Twisted, recorder: Recorder) -> None:
    stub, history = event.stub, reversed(recorder.history(event.path))
    since_last = takewhile(lambda entry: not lines.TWISTED.read(entry[1]), history)
    kinds = *lines.CHECKS.values(), EFFECT
    rolls = [entry for entry in since_last if read_line(entry[1], kinds)][::-1]
    make_stub(recorder, stub, "twist", rolls, {"twist": stub.twist, **_stub_text(event, recorder)})
    facts = {"twist": stub.twist, "cause": event.cause, "stub": name_of(stub.path)}
    line = lines.TWISTED.write(**facts | {"stub": recorder.link(stub.path)})
    recorder.report(event, line, facts)


def _stub_text(event: Twisted, recorder: Recorder) -> dict[str, str]:
    thread = recorder.world.get(Thread, event.path)
    deadline = (
        inline(thread.deadline.format(recorder.world.calendar)) if thread.deadline else "none"
    )
    described = description(recorder.note(thread.path))
    quotation = "".join(f"\n> {line}".rstrip(" ") for line in described.split("\n") if described)
    suggested = one_step(thread.status, event.stub.twist == "positive")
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


def _faded(event: Faded, recorder: Recorder) -> None:
    recorder.report(event, lines.EXPIRED.write())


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
