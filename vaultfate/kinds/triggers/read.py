"""Reading the triggers of every note of ours."""

import re

from vaultfate.game.triggers import MAX_TRIGGERS, Trigger, Triggers
from vaultfate.game.world import ENDED, World
from vaultfate.kinds.clocks.read import rulebook_of
from vaultfate.notes.note import Note
from vaultfate.notes.trigger_lines import TriggerLine, may_have_triggers, trigger_lines
from vaultfate.reading.fields import UNREADABLE_VALUE, Fields, complaint, keyword
from vaultfate.reading.world_notes import WorldNotes

_OPENING = re.compile(r"(?i)[\W_]*(?:if|when|on)(?![^\W_])")
_IF = re.compile(r"(?i)[\W_]*if(?![^\W_])")
_NOT_AN_IDLE_IF = re.compile(r"(?i)\[(?:[^ \]]\](?!.*\(fired on)| \] +(?![\W_]*if\b))")


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind("world", *notes.catalog.types):
        note = fields.note
        if may_have_triggers(note) and not _is_spent(note):
            _read_note(fields, notes, world)


def _is_spent(note: Note) -> bool:
    """Years of settled stubs each hold an unticked If, which nobody needs until it is ticked."""
    if not _has_ended(note):
        return False
    for section in re.split(r"(?i)fate[\W_]{0,4}trigger", note.view)[1:]:
        if _NOT_AN_IDLE_IF.search(re.sub(r"\[\[.*?\]\]", "", section.partition("\n#")[0])):
            return False
    return True


def _has_ended(note: Note) -> bool:
    return keyword(note.value("fate_state")) in ENDED


def _read_note(fields: Fields, notes: WorldNotes, world: World) -> None:
    lines = [line for line in trigger_lines(fields.note) if _is_live(line, fields)]
    if len(lines) > MAX_TRIGGERS:
        message = f"this is past the limit of {MAX_TRIGGERS} triggers that wait in one note."
        fields.fail_at(lines[MAX_TRIGGERS].number, f"{message} Move some to another.")
        return
    triggers = tuple(filter(None, (_trigger(line, fields, notes, world) for line in lines)))
    if triggers and world.has(fields.path):
        world.put(Triggers(fields.path, triggers))


def _is_live(line: TriggerLine, fields: Fields) -> bool:
    if line.mark is None or line.mark == "":
        if _OPENING.match(line.label) and ":" in line.label:
            message = 'this has no box, so is no trigger. Begin it with "- [ ] ".'
            fields.fail_at(line.number, message, blocking=False)
        return False
    if not line.ticked and _IF.match(line.label) and _has_ended(fields.note):
        return False
    if line.fired_on and not line.ticked:
        message = f"this fired on {line.fired_on}. To use it again, delete that stamp too."
        fields.fail_at(line.number, message, blocking=False)
    return not line.fired_on and not re.fullmatch(r"~~.*~~", line.label)


def _trigger(line: TriggerLine, fields: Fields, notes: WorldNotes, world: World) -> Trigger | None:
    from vaultfate.kinds.triggers.parse import idle_reason, parse_trigger  # slow to import

    try:
        trigger = parse_trigger(line.label, rulebook_of(notes, world).scope(fields.path), world)
    except UNREADABLE_VALUE as error:
        waits = bool(_OPENING.match(line.label) or ":" in line.label) and not _IF.match(line.label)
        message = complaint("the trigger", line.label, error)
        fields.fail_at(line.number, message, blocking=line.ticked or waits)
        return None
    if not line.ticked and (why := idle_reason(trigger, world)):
        fields.fail_at(line.number, f"{why} To fire it now, tick it.", blocking=False)
    return trigger._replace(ticked=line.ticked)
