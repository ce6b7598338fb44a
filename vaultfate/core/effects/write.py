"""Logging what effects did, with their causes."""

from typing import Any

from vaultfate.core.effects import lines
from vaultfate.core.effects.chains import Affected, Caused, Delayed, Halted, Pushed, Unaffected
from vaultfate.core.effects.effects import Count, SetState, SetStatus
from vaultfate.core.kind import Writers
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.triggers.triggers import Acted
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.clocks.lines import with_stop
from vaultfate.play.pieces.clocks.turns import sentences
from vaultfate.play.pieces.threads.rules import Thread

_DONE = {"start": "Started", "pause": "Paused", "close": "Closed"}


def _report(event: Caused, outcome: str, recorder: Recorder) -> None:
    by, source, words = event.cause
    world, elsewhere = recorder.world, source != event.path
    said = {"by": by, "cause": inline(words).rstrip("."), "outcome": outcome}
    link = recorder.link(source, world.title(source)) * elsewhere
    applied = not isinstance(event, Unaffected | Halted)
    facts = {"by": by.lower(), "source": name_of(source), "cause": words, "applied": applied}
    if world.has(event.path):
        line = lines.EFFECT.write(**said, source=link)
        recorder.report(event, line, facts | {"outcome": outcome})
    if elsewhere:
        target = recorder.link(event.path, world.title(event.path))
        recorder.log(event.day, source, lines.EFFECT.write(**said, target=target).text)


def _acted(event: Acted, recorder: Recorder) -> None:
    recorder.narrate(event)


def _affected(event: Affected, recorder: Recorder) -> None:
    now: Any = event.pieces[0]
    was, effect = recorder.was(type(now), event.path), event.effect
    if isinstance(effect, SetState):
        pinned = isinstance(now, Thread) and now.deadline != was.deadline
        line = lines.STATE.write(
            state=_DONE[effect.verb], deadline=_deadline(now, recorder) if pinned else ""
        )
    elif isinstance(effect, SetStatus):
        line = lines.CHANGED.write(name="Status", was=was.status, now=now.status)
    elif not isinstance(effect, Count):
        old, new = _deadline(was, recorder), _deadline(now, recorder)
        line = lines.CHANGED.write(name="Deadline", was=old, now=new)
    elif effect.name == "balance":
        gainer = now.side(rising=now.balance > was.balance)
        line = lines.TOWARD.write(was=was.balance, balance=now.balance, side=literal(gainer.name))
    elif effect.name == "tier":
        line = lines.CHANGED.write(name="Tier", was=was.tier, now=now.tier)
    else:
        old, new = getattr(was, effect.name), getattr(now, effect.name)
        line = lines.TALLIED.write(counter=effect.name.capitalize(), was=old, now=new)
    _report(event, line.text, recorder)


def _deadline(thread: Thread, recorder: Recorder) -> str:
    dated = thread.deadline.format(recorder.world.calendar) if thread.deadline else ""
    return inline(dated or thread.waiting_deadline or "none")


def _pushed(event: Pushed, recorder: Recorder) -> None:
    stubs = (piece for piece in event.pieces if isinstance(piece, Stub))
    said = sentences(event.path, event.parts, stubs, recorder)
    _report(event, " ".join(said), recorder)


def _delayed(event: Delayed, recorder: Recorder) -> None:
    label, day = event.trigger.label, event.trigger.day or 0
    recorder.plan[event.path].lines.setdefault(TRIGGERS, []).append(f"- [ ] {label}")
    effect = with_stop(event.trigger.typed)
    _report(event, lines.DELAYED.write(day=recorder.date(day), effect=effect).text, recorder)


def _unaffected(event: Unaffected, recorder: Recorder) -> None:
    _report(event, lines.NO_EFFECT.write(reason=literal(event.reason)).text, recorder)


def _halted(event: Halted, recorder: Recorder) -> None:
    _report(event, lines.HALTED.write(reason=event.reason).text, recorder)
    resume = ' Then set its fate_state to "open".' * bool(event.pieces)
    recorder.warn(
        event.path, f"this was cut short, because {event.reason}. Break the circle.{resume}"
    )


WRITERS: Writers = {
    Acted: _acted,
    Affected: _affected,
    Pushed: _pushed,
    Delayed: _delayed,
    Unaffected: _unaffected,
    Halted: _halted,
}
