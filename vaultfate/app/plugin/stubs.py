"""The form that settles a stub, with its cast and questions beside it."""

import re

from vaultfate.app.commands.twist import Twist, twist
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import ref, words
from vaultfate.app.plugin.triggers import offered, tick
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.ground.markdown.layout import NEW_DESCRIPTION, TRIGGERS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key, outline
from vaultfate.ground.markdown.prose import new_description, read_box, way_to_settle
from vaultfate.play.pieces.threads.fate_check import DICE, one_step
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.stubs.outcome import what_happened_edit

_MARKS = re.compile(r"^[ >]*(?:[-*+] (?:\[.\] )?|\[!\w+\][+-]? *)?")
_CALLOUT = re.compile(r"^[ >]*\[!\w+\][+-]? *([^*\s][^*]*)$")


def about_twist(tx: Transaction, path: str) -> Json:
    """`path` is a stub's, or a thread's if its stub is missing."""
    stub, note = tx.world.find(Stub, path), tx.draft.note(path)
    thread = tx.world.find(Thread, (stub.source if stub.twist else "") if stub else path)
    deadline = thread and thread.deadline and thread.deadline.format(tx.world.calendar)
    return {
        "stub": ref(path, note.name),
        "parts": _parts(tx, note),
        "triggers": offered(tx, path) if stub else [],
        "thread": thread and ref(thread.path, thread.title),
        "statuses": list(DICE),
        "suggested": thread and stub and one_step(thread.status, stub.twist == "positive"),
        "typed": {key: note.value(f"new_{key}") for key in ("status", "deadline", "title")}
        | {"description": new_description(note)},
        "now": {"status": thread.status if thread else "", "deadline": deadline or "none"},
    }


def settling(request: Json) -> Request:
    """What has no flag of `twist` is first put in the stub, as if typed or ticked there."""
    path, way, ending = request["path"], request["way"] or None, ""
    typed = {key: request.get(key, "") for key in ("status", "deadline", "title", "description")}
    if way in ("fade", "handled"):
        typed, ending = {}, typed["description"].replace("\r\n", "\n").strip()
    command, ticks = twist(Twist(path, way, **typed)), set(request.get("ticks", ()))

    def act(tx: Transaction) -> Done:
        _ = tx.restored  # an older copy is put right before it is added to
        if ticks:
            tick(tx, path, ticks)
        if ending:
            tx.draft.edit(path, [what_happened_edit(tx.draft.note(path), ending)])
        return command.act(tx)

    return command._replace(act=act)


def _parts(tx: Transaction, stub: Note) -> list[Json]:
    """What it says under each heading, but for the parts that the form stands in for."""
    parts: list[Json] = [{"title": "", "lines": []}]
    for block in outline(stub):
        box = read_box(block.text)
        if block.kind == "heading":
            parts.append({"title": block.text.strip("# "), "lines": []})
        elif box and way_to_settle(box):
            if parts[-1]["title"]:
                parts[-1]["lines"].clear()  # they say how to settle it in the note
        elif block.kind in ("paragraph", "item", "quote"):
            titled = (_CALLOUT.sub(r"**\1**", line.rstrip()) for line in block.text.splitlines())
            lines = filter(None, (_MARKS.sub("", line) for line in titled))
            parts[-1]["lines"] += [words(line, tx.source.names, stub.path) for line in lines]
    form = (heading_key(NEW_DESCRIPTION), heading_key(TRIGGERS))
    shown = (part for part in parts if part["lines"] and heading_key(part["title"]) not in form)
    # The questions are the point of a stub, so a long cast must not push them out of sight.
    return sorted(shown, key=lambda part: heading_key(part["title"]) not in ("", "imagine"))
