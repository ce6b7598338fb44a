"""The triggers in a note: reading them, and stamping one that has fired."""

import re
from collections.abc import Iterator, Sequence

from vaultfate.core.effects import report_effect
from vaultfate.core.kind import Writers
from vaultfate.core.lines import EFFECT, with_stop
from vaultfate.core.recorder import Recorder
from vaultfate.core.scope import Scope
from vaultfate.core.world import ENDED, World
from vaultfate.ground.markdown.escaping import inline, unescaped
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.trigger_lines import (
    TriggerLine,
    may_have_triggers,
    stamped,
    stray_headings,
    trigger_lines,
    with_mark,
)
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.triggers import words
from vaultfate.play.pieces.triggers.rules import (
    MAX_TRIGGERS,
    Delayed,
    Fired,
    Owed,
    Trigger,
    Triggers,
    triggers_in,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import UNREADABLE_VALUE, BadValue, Fields, complaint, keyword

_IF = r"(?i)[\W_]*if(?![^\W_])"
_NOT_AN_IDLE_IF = r"(?i)\[(?:[^ \]]\](?!.*\(fired on)| \] +(?![\W_]*if\b))"
OWED = "Ticked, to fire once what holds it up is mended."


def read(notes: WorldNotes, world: World) -> None:
    held: list[tuple[str, Trigger]] = []
    for fields in notes.of_kind("world", *notes.catalog.types):
        if not may_have_triggers(fields.note) or _is_spent(fields.note):
            continue
        found = list(_read_note(fields, notes, world))
        if ready := tuple(trigger for trigger, is_ready in found if is_ready):
            world.put(Triggers(fields.path, ready))
        held += [(fields.path, t) for t, is_ready in found if not (is_ready or t.ticked)]
    if held:
        world.put(triggers_in(world, world.path)._replace(held=tuple(held)))


def _is_spent(note: Note) -> bool:
    """Years of settled stubs each hold an unticked If, which nobody needs until it is ticked."""
    if not _has_ended(note):
        return False
    for section in re.split(r"(?i)fate[\W_]{0,4}trigger", note.view)[1:]:
        if re.search(_NOT_AN_IDLE_IF, re.sub(r"\[\[.*?\]\]", "", section.partition("\n#")[0])):
            return False
    return True


def _has_ended(note: Note) -> bool:
    return keyword(note.value("fate_state")) in ENDED


def _read_note(fields: Fields, notes: WorldNotes, world: World) -> Iterator[tuple[Trigger, bool]]:
    """Each trigger, and whether it could fire as things stand."""
    for number in stray_headings(fields.note):
        message = f'the boxes below this are no triggers. Put them right under "## {TRIGGERS}".'
        fields.fail_at(number, message, blocking=False)
    lines = trigger_lines(fields.note)
    live = [line for line in lines if _is_live(line, fields)]
    if len(live) > MAX_TRIGGERS:
        message = f"this is past the limit of {MAX_TRIGGERS} triggers that wait in one note."
        fields.fail_at(live[MAX_TRIGGERS].number, f"{message} Move some to another.")
        return
    prose = {line.number: line.label for line in lines if not (line.mark or line.opens_as_one)}
    for line in live:
        yield from _trigger(line, prose.get(line.number + 1, ""), fields, notes, world)


def _is_live(line: TriggerLine, fields: Fields) -> bool:
    if line.cancelled:
        return False
    if not line.mark:
        if line.opens_as_one and ":" in line.label:
            message = 'this has no box, so is no trigger. Begin it with "- [ ] " or "- [x] ".'
            fields.fail_at(line.number, message, blocking=False)
        return False
    if not line.ticked and re.match(_IF, line.label) and _has_ended(fields.note):
        return False
    if line.fired_on and not line.ticked:
        message = f"this fired on {line.fired_on}. To use it again, delete that stamp too."
        fields.fail_at(line.number, message, blocking=False)
    return not line.fired_on


def _trigger(
    line: TriggerLine, below: str, fields: Fields, notes: WorldNotes, world: World
) -> Iterator[tuple[Trigger, bool]]:
    scope = Scope(notes, world, fields.path, fields.path)
    try:
        if words.are_effects(below, scope):
            raise BadValue("runs on below. Put it all on one line, with a ; between things.")
        trigger = words.parse_trigger(line.label, scope)._replace(ticked=line.ticked)
    except UNREADABLE_VALUE as error:
        waits = (line.opens_as_one or ":" in line.label) and not re.match(_IF, line.label)
        message = complaint("the trigger", line.label, error)
        fields.fail_at(line.number, message, blocking=line.ticked or waits)
        if not line.ticked and (moment := words.moment_of(line.label, scope)):
            yield moment, False
        return
    if not line.ticked and (why := words.idle_reason(trigger, world)):
        fields.fail_at(line.number, f"{why} To fire it now, tick it.", blocking=False)
    broken = _unreadable(fields.path, trigger, world)
    if broken and line.ticked:
        message = f"this is ticked, and fires once {name_of(broken[0])} can be read."
        fields.fail_at(line.number, message, blocking=False)
    yield trigger, not broken


def _unreadable(path: str, trigger: Trigger, world: World) -> Sequence[str]:
    touched = (path, *(effect.unwrapped(path)[0] for effect in trigger.effects))
    return [each for each in touched if not world.has(each)]


def _fired(event: Fired, recorder: Recorder) -> None:
    if event.trigger.is_if:
        said = re.sub(r"(?i)^\W*if\b[*_]* *(.)", lambda m: m[1].upper(), event.trigger.condition)
        recorder.tell(event.day, event.path, recorder.chronicle.quote(unescaped(said), event.path))
    plan, date = recorder.plan[event.path], recorder.date(event.day)
    if line := _line_of(event, recorder):
        typed = recorder.note(event.path).line(line.number)
        plan.rewritten[line.number] = stamped(typed, date, line.shown)
        return
    added = plan.lines[TRIGGERS]  # by a delay, earlier in this same jump
    at = added.index(f"- [ ] {event.trigger.label}")
    added[at] = stamped(added[at], date, added[at])


def _owed(event: Owed, recorder: Recorder) -> None:
    line, cause, outcome = _line_of(event, recorder), event.trigger.condition, OWED
    assert line
    typed = recorder.note(event.path).line(line.number)
    recorder.plan[event.path].rewritten[line.number] = with_mark(typed, "x", line.shown)
    facts = {"by": "trigger", "source": name_of(event.path), "cause": cause, "applied": False}
    said = EFFECT.write(by="Trigger", cause=inline(cause), outcome=outcome)
    recorder.report(event, said, facts | {"outcome": outcome})


def _delayed(event: Delayed, recorder: Recorder) -> None:
    trigger = event.trigger
    recorder.plan[event.path].lines.setdefault(TRIGGERS, []).append(f"- [ ] {trigger.label}")
    date = recorder.date(trigger.day or 0)
    report_effect(event, recorder, f"Set for {date}: {with_stop(trigger.typed)}")


def _line_of(event: Fired | Owed, recorder: Recorder) -> TriggerLine | None:
    plan, trigger = recorder.plan[event.path], event.trigger
    for line in trigger_lines(recorder.note(event.path)) if plan.created is None else ():
        is_it = (line.label, line.ticked) == (trigger.label, trigger.ticked) and line.mark
        if is_it and not (line.fired_on or line.cancelled or line.number in plan.rewritten):
            return line
    return None


WRITERS: Writers = {Fired: _fired, Owed: _owed, Delayed: _delayed}
