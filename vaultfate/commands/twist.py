"""Settling a twist, closing something, taking a quest and telling a rumour."""

from functools import partial
from typing import NamedTuple

from vaultfate.calendars.deadlines import read_deadline
from vaultfate.disk.commit import Command
from vaultfate.engine.gm_edits import apply_gm_edits
from vaultfate.engine.transaction import Transaction, given
from vaultfate.game.boards import Board
from vaultfate.game.clocks import Clock
from vaultfate.game.conflicts import Conflict
from vaultfate.game.quests import Quest
from vaultfate.game.rumours import Rumour, Told
from vaultfate.game.stubs import Rewrite, Settled, Stub, Way, needs_deadline, stub_of, waiting_stubs
from vaultfate.game.threads import Thread
from vaultfate.game.world import Piece
from vaultfate.history.recorder import Entry
from vaultfate.kinds.stubs.read import NEEDS_DEADLINE, read_rewrite
from vaultfate.kinds.threads.read import read_status
from vaultfate.kinds.world.read import PLAYED_KINDS
from vaultfate.notes.escaping import inline
from vaultfate.notes.problems import Refusal
from vaultfate.paths import name_of
from vaultfate.reading.fields import Fields


class Twist(NamedTuple):
    name: str
    way: Way | None = None
    status: str = ""
    deadline: str = ""
    title: str = ""
    description: str = ""


def twist(asked: Twist) -> Command:
    return Command("twist", asked, partial(_twist, asked=asked))


def close(name: str, reason: str = "") -> Command:
    return Command("close", (name, reason), partial(_close, name=name, reason=reason))


def take(name: str) -> Command:
    return Command("take", name, partial(_take, name=name))


def tell(name: str) -> Command:
    return Command("news", name, partial(_tell, name=name))


def _twist(tx: Transaction, asked: Twist) -> None:
    # Its own stub waits, ticked or not, so that the flags count too.
    apply_gm_edits(tx, leave={stub.path for stub in tx.world.open(Stub)})
    world = tx.world
    thread, stub = _find_twist(tx, asked.name)
    rewriting = any((asked.status, asked.deadline, asked.title, asked.description))
    ticked = stub.ticked if stub and not rewriting and not asked.way else ()
    if len(ticked) > 1:
        raise Refusal(
            "Its stub has several boxes ticked. Leave just one, or say which with a flag."
        )
    way: Way = (asked.way or next(iter(ticked), "rewrite")) if thread else "done"
    if rewriting and way != "rewrite":
        raise Refusal("Only a thread that goes back into play takes a status, deadline or title.")
    rewrite = _rewrite(tx, asked, thread, stub) if thread and way == "rewrite" else Rewrite()
    path = thread.path if thread else stub.path if stub else ""
    tx.record([Settled(world.played, path, stub, thread, way, rewrite, bool(asked.description))])
    apply_gm_edits(tx)
    tx.label = f"Settle {thread.title if thread else name_of(path)} on {tx.today}"


def _find_twist(tx: Transaction, name: str) -> tuple[Thread | None, Stub | None]:
    world = tx.world
    twisted = [thread.path for thread in world.live(Thread) if thread.state == "twisted"]
    # A twist's stub bears its thread's name, and must not make part of that name ambiguous.
    others = [stub.path for stub in waiting_stubs(world) if stub.source not in twisted]
    path = tx.find(name, "waiting twist", twisted + others, "thread", "twist", "stub")
    stub = world.find(Stub, path)
    thread = world.find(Thread, stub.source if stub else path)
    stub = stub or (stub_of(world, thread) if thread else None)
    if stub not in waiting_stubs(world) and not (thread and thread.path in twisted and not stub):
        raise Refusal(
            f"{name_of(path)} has no twist waiting. `vaultfate twist` lists those that do."
        )
    return thread, stub


def _rewrite(tx: Transaction, asked: Twist, thread: Thread, stub: Stub | None) -> Rewrite:
    world = tx.world
    rewrite = Rewrite(
        asked.title.strip(),
        given("--status", asked.status, read_status) if asked.status else None,
        asked.deadline.strip(),
        given("--deadline", asked.deadline, lambda t: read_deadline(t, world.calendar, world.now)),
        asked.description.replace("\r\n", "\n").strip(),
    )
    if stub:
        fields = Fields(tx.draft.note(stub.path))
        rewrite = read_rewrite(fields, world, rewrite)
        if not fields.ok:
            raise Refusal("Mend that, or give the value as a flag.", fields.problems)
    if needs_deadline(world, thread, rewrite):
        raise Refusal(
            f"{thread.title}: {NEEDS_DEADLINE}. Give --deadline a later date, a span or none, "
            "or end it with --fade or --handled."
        )
    return rewrite


def _close(tx: Transaction, name: str, reason: str) -> None:
    apply_gm_edits(tx)
    world = tx.world
    kinds: list[type[Piece]] = [Thread, Quest, Conflict, Clock, Board]
    states = {piece.path: piece.state for kind in kinds for piece in world.live(kind)}
    states |= {q.path: "gone" for q in world.every(Quest) if q.state == "gone" and reason}
    path = tx.find(name, "thread, quest, conflict or clock", states, *PLAYED_KINDS)
    title = Fields(tx.draft.note(path)).title
    if path not in states:
        raise Refusal(f"{title} is not in play, so there is nothing to close.")
    thread = world.find(Thread, path)
    stub = stub_of(world, thread) if thread else None
    ending = "Gone" if states[path] == "gone" else "Closed"
    with tx.writing() as recorder:
        if states[path] != "gone":
            recorder.set(path, fate_state="closed")
        if stub:
            recorder.set(stub.path, fate_state="settled")
        if reason and (quest := world.find(Quest, path)) and not quest.reason:
            recorder.set(path, reason=reason)
        text = f"**{ending}**: {inline(reason)}" if reason.strip() else f"**{ending}**."
        recorder.report(Entry(world.played, path, title, "closed", text))
    tx.label = f"Close {title} on {tx.today}"


def _take(tx: Transaction, name: str) -> None:
    apply_gm_edits(tx)
    world = tx.world
    available = {q.path: q for q in world.live(Quest) if q.state != "taken"}
    path = tx.find(name, "quest", available, "quest")
    if path not in available:
        state = tx.draft.note(path).value("fate_state")
        raise Refusal(f"{name_of(path)} is already {state}. To change that, edit its fate_state.")
    with tx.writing() as recorder:
        recorder.set(path, fate_state="taken")
        title = available[path].title
        recorder.report(Entry(world.played, path, title, "taken", "**Taken** by the party."))
    tx.label = f"Take {title} on {tx.today}"


def _tell(tx: Transaction, name: str) -> None:
    apply_gm_edits(tx)
    world = tx.world
    untold = {rumour.path: rumour for rumour in world.open(Rumour)}
    path = tx.find(name, "note with a rumour", untold, *PLAYED_KINDS, "twist", "stub")
    # A thread's name will do for the rumour on its twist.
    on_stubs = [
        stub.path for stub in world.every(Stub) if stub.source == path and stub.path in untold
    ]
    if path not in untold and len(on_stubs) > 1:
        listed = ", ".join(map(name_of, on_stubs))
        raise Refusal(f"{name_of(path)} has several rumours. Name one of: {listed}.")
    rumour = untold.get(path) or next((untold[stub] for stub in on_stubs), None)
    if rumour is None:
        raise Refusal(
            f"{name_of(path)} has no rumour left to tell. Write one in its rumour property, "
            "and clear rumour_told if that is set."
        )
    tx.record([Told(world.today, rumour.path, rumour)])
    tx.label = f"Tell the rumour of {rumour.title} on {tx.today}"
