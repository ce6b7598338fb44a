"""Stamping a trigger that has fired."""

from vaultfate.game.triggers import Fired
from vaultfate.history.recorder import Recorder
from vaultfate.kinds.kind import Writers
from vaultfate.notes.layout import TRIGGERS
from vaultfate.notes.trigger_lines import stamped, trigger_lines


def _fired(event: Fired, recorder: Recorder) -> None:
    recorder.narrate(event)
    plan, date, trigger = recorder.plan[event.path], recorder.date(event.day), event.trigger
    note = recorder.note(event.path) if plan.created is None else None
    for line in trigger_lines(note) if note else ():
        is_it = (line.label, line.ticked) == (trigger.label, trigger.ticked) and line.mark
        if note and is_it and not line.fired_on and line.number not in plan.rewritten:
            plan.rewritten[line.number] = stamped(note.line(line.number), date)
            return
    added = plan.lines[TRIGGERS]  # by a delay, earlier in this same jump
    at = added.index(f"- [ ] {trigger.label}")
    added[at] = stamped(added[at], date)


WRITERS: Writers = {Fired: _fired}
