"""Taking back how a twist was settled, however long ago that was."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.markdown.escaping import literal, unescaped
from vaultfate.ground.markdown.layout import WHAT_IT_WAS
from vaultfate.ground.markdown.links import LINK, link_from
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description, new_description, quotation
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.threads.lines import TWISTED
from vaultfate.play.pieces.threads.read import read_status
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Reopened
from vaultfate.play.story.stubs.lines import REOPENED, REWRITTEN

_OLD_DEADLINE = re.compile(r"(?m)^\*\*\w+\*\*\. Deadline: (.+)\.\r?$")


def reopen(name: str) -> Request:
    return Request("twist", ("reopen", name), partial(_reopen, name=name))


def _reopen(tx: Transaction, name: str) -> Done:
    apply_gm_edits(tx)
    thread, stub = _last_twist(tx, name)
    note, stub_note = tx.draft.note(thread.path), tx.draft.note(stub.path)
    rewrite = _rewrite_in(note)
    if rewrite is not None and thread.state in ENDED:
        raise Refusal(
            f"{thread.title} has ended since that twist was settled. To bring it back all the "
            'same, set its fate_state to "open" first.'
        )
    is_as_rewritten = new_description(stub_note).split() == description(note).split()
    was_described = rewrite and "described" in rewrite
    old = quotation(stub_note, WHAT_IT_WAS) if was_described and is_as_rewritten else ""
    restored = _as_it_was(tx, thread, stub_note, rewrite or {})
    tx.record(Reopened(tx.world.played, thread.path, restored, stub, old))
    return Done(f"Reopen the twist of {thread.title} on {tx.today}")


def _last_twist(tx: Transaction, name: str) -> tuple[Thread, Stub]:
    world = tx.world
    twists = sorted((s for s in world.every(Stub) if s.twist), key=lambda stub: stub.day)
    path = find_path(tx, name, "settled twist", (s.source for s in twists), "thread", "twist")
    named = world.find(Stub, path)
    thread = world.find(Thread, named.source if named else path)
    own = [s for s in twists if thread and s.source == thread.path and s.day <= world.played]
    if not thread or not own:
        raise Refusal(f"{name_of(path)} has no twist to reopen: that takes a thread and its stub.")
    if thread.state == "twisted":
        raise Refusal(
            f"{thread.title} has a twist waiting already. Settle that, or write in its stub."
        )
    if named and named != own[-1]:
        raise Refusal(
            f"{thread.title} has twisted since. Only its last twist can be reopened: "
            f"{name_of(own[-1].path)}."
        )
    return thread, own[-1]


def _rewrite_in(note: Note) -> Mapping[str, str] | None:
    """What its log says that the last twist's settling changed. None if it wasn't rewritten."""
    for _, text in reversed(log_entries(note)):
        if line := REWRITTEN.read(text):
            return line.fields
        if TWISTED.read(text) or REOPENED.read(text):
            break
    return None


def _as_it_was(tx: Transaction, thread: Thread, stub: Note, rewrite: Mapping[str, str]) -> Thread:
    """Only a value that is still as the rewrite left it goes back."""
    calendar = tx.world.calendar
    if rewrite.get("status") == thread.status:
        thread = thread._replace(status=read_status(rewrite["was"]))
    if rewrite.get("title") == literal(thread.title):
        links = map(link_from, LINK.finditer(stub.body))
        own = (
            link for link in links if tx.catalog.resolve(link, stub.path, "thread") == thread.path
        )
        thread = thread._replace(title=next((link.words for link in own), thread.title))
    now = calendar.format(thread.deadline.last) if thread.deadline else "No deadline"
    if now in (rewrite.get("ends"), rewrite.get("unlimited")) and (
        was := _OLD_DEADLINE.search(stub.view)
    ):
        with suppress(DateError):  # the GM has reworded it, and the log will show that it stays
            thread = thread._replace(
                deadline=read_deadline(unescaped(was[1]), calendar, tx.world.now)
            )
    return thread
