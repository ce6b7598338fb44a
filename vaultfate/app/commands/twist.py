"""Settle a twist, from its stub and these flags.

With no NAME, it lists the stubs that wait.
"""

from functools import partial
from typing import NamedTuple

from vaultfate.app.commands.reopen import reopen
from vaultfate.app.commands.status import waiting
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Field, Values
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, Stub, Way, stub_of, waiting_stubs
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal, Remedy
from vaultfate.play.pieces.threads.read import read_status
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Rewrite, Settled, needs_deadline
from vaultfate.play.story.stubs.outcome import what_happened_edit
from vaultfate.play.story.stubs.read import NEEDS_DEADLINE, read_rewrite
from vaultfate.vault.fields import Fields


class Twist(NamedTuple):
    name: str
    way: Way | None = None
    status: str = ""
    deadline: str = ""
    title: str = ""
    description: str = ""


def twist(asked: Twist) -> Request:
    return Request("twist", asked, partial(_twist, asked=asked))


def _twist(tx: Transaction, asked: Twist) -> Done:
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
    if way != "rewrite" and any((asked.status, asked.deadline, asked.title)):
        raise Refusal("Only a thread that goes back into play takes a status, deadline or title.")
    if thread and way != "rewrite" and asked.description:
        raise Refusal(
            "Only a thread that goes back into play takes a new description. "
            "Write how it ended in its stub."
        )
    path = thread.path if thread else stub.path if stub else ""
    if thread:
        rewrite = _rewrite(tx, asked, thread, stub) if way == "rewrite" else Rewrite()
        tx.record(Settled(world.played, path, stub, way, rewrite, bool(asked.description)))
        if way == "rewrite" and rewrite == Rewrite() and not ticked:
            tx.say(
                "It is back in play just as it was. To say what happened, undo this, "
                "write in its stub, and settle it again."
            )
    else:
        if written := asked.description.replace("\r\n", "\n").strip():
            tx.draft.edit(path, [what_happened_edit(tx.draft.note(path), written)])
        tx.record(PutAway(world.played, path))
    apply_gm_edits(tx)
    return Done(f"Settle {thread.title if thread else name_of(path)} on {tx.today}")


def _find_twist(tx: Transaction, name: str) -> tuple[Thread | None, Stub | None]:
    world = tx.world
    twisted = [thread.path for thread in world.live(Thread) if thread.state == "twisted"]
    # A twist's stub bears its thread's name, and must not make part of that name ambiguous.
    others = [stub.path for stub in waiting_stubs(world) if stub.source not in twisted]
    path = find_path(tx, name, "waiting twist", twisted + others, "thread", "twist", "stub")
    stub = world.find(Stub, path)
    thread = world.find(Thread, stub.source if stub else path)
    stub = stub or (stub_of(world, thread.path) if thread else None)
    if stub not in waiting_stubs(world) and not (thread and thread.path in twisted and not stub):
        raise Refusal(
            f"{name_of(path)} has no twist waiting.", (), Remedy("List those that do", "twist")
        )
    return thread, stub


def _rewrite(tx: Transaction, asked: Twist, thread: Thread, stub: Stub | None) -> Rewrite:
    world = tx.world
    rewrite = Rewrite(
        asked.title.strip(),
        given("status", asked.status, read_status) if asked.status else None,
        asked.deadline.strip(),
        given("deadline", asked.deadline, lambda t: read_deadline(t, world.calendar, world.now)),
        asked.description.replace("\r\n", "\n").strip(),
    )
    if stub:
        fields = Fields(tx.draft.note(stub.path))
        rewrite = read_rewrite(fields, world, rewrite)
        if not fields.ok:
            raise Refusal("Mend that, or give the value as a flag.", fields.problems)
    if needs_deadline(world, thread, rewrite):
        raise Refusal(
            f"{thread.title}: {NEEDS_DEADLINE}. Give it a later date, a span or none.",
            (),
            Remedy("Or let it fade", values={"fade": True}),
            Remedy("Or say that the party dealt with it", values={"handled": True}),
            field="deadline",
        )
    return rewrite


_REWRITE = ("status", "deadline", "title", "description")


def _check(values: Values) -> None:
    for name in _REWRITE:
        values.at_most_one(name, "fade", "handled", "reopen")
    if "name" not in values and any(values.values()):
        raise Misuse("is missing. Given nothing at all, this lists those that wait.", field="name")


def _play(tx: Transaction, values: Values) -> Done:
    if values["reopen"]:
        return reopen(values["name"]).act(tx)
    way: Way | None = "fade" if values["fade"] else "handled" if values["handled"] else None
    return _twist(tx, Twist(values["name"], way, *(values[name] for name in _REWRITE)))


COMMAND = Command(
    "Settle a twist",
    (
        Field("name", "Name", type="note", kinds=("thread", "stub"), positional=True),
        Field("status", "Status", "The thread's new status."),
        Field("deadline", "Deadline", "A date, a window, a span, or none.", "date"),
        Field("title", "Title", "Its new title. The file keeps its name."),
        Field(
            "description", "What happened", "What happened. An old description is kept.", "prose"
        ),
        Field("fade", "Let it fade", "Let the thread fade away.", "flag"),
        Field("handled", "The party dealt with it", "The party dealt with it.", "flag"),
        Field("reopen", "", "Take back how its last twist was settled.", "flag"),
    ),
    play=_play,
    show=lambda tx, values: waiting(tx, "twist", "No twist is waiting."),
    shows=lambda values: "name" not in values,
    check=_check,
    examples=(
        "twist",
        'twist Flood --status Dire --deadline "4 weeks" --title "The Drowned Ward"',
        "twist Flood --fade",
    ),
)
