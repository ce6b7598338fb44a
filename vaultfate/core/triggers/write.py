"""Ticking a trigger whose moment has come, and stamping one that has fired."""

from vaultfate.core.effects.lines import EFFECT, OWED
from vaultfate.core.kind import Writers
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.triggers.triggers import Fired, Owed
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.trigger_lines import TriggerLine, stamped, trigger_lines, with_mark
from vaultfate.ground.paths import name_of


def _fired(event: Fired, recorder: Recorder) -> None:
    recorder.narrate(event)
    plan, date = recorder.plan[event.path], recorder.date(event.day)
    if line := _line_of(event, recorder):
        typed = recorder.note(event.path).line(line.number)
        plan.rewritten[line.number] = stamped(typed, date, line.shown)
        return
    added = plan.lines[TRIGGERS]  # by a delay, earlier in this same jump
    at = added.index(f"- [ ] {event.trigger.label}")
    added[at] = stamped(added[at], date, added[at])


def _owed(event: Owed, recorder: Recorder) -> None:
    line, cause, outcome = _line_of(event, recorder), event.trigger.condition, OWED.write().text
    assert line
    typed = recorder.note(event.path).line(line.number)
    recorder.plan[event.path].rewritten[line.number] = with_mark(typed, "x", line.shown)
    facts = {"by": "trigger", "source": name_of(event.path), "cause": cause, "applied": False}
    said = EFFECT.write(by="Trigger", cause=inline(cause), outcome=outcome)
    recorder.report(event, said, facts | {"outcome": outcome}, history=False)


def _line_of(event: Fired | Owed, recorder: Recorder) -> TriggerLine | None:
    plan, trigger = recorder.plan[event.path], event.trigger
    for line in trigger_lines(recorder.note(event.path)) if plan.created is None else ():
        is_it = (line.label, line.ticked) == (trigger.label, trigger.ticked) and line.mark
        if is_it and not (line.fired_on or line.cancelled or line.number in plan.rewritten):
            return line
    return None


WRITERS: Writers = {Fired: _fired, Owed: _owed}
