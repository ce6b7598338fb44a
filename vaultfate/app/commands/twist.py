"""Settle a twist, from its stub and these flags.

With no NAME, it lists the stubs that wait.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from vaultfate.app.commands.status import waiting
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, Stub, Way, stub_of, waiting_stubs
from vaultfate.core.world import ENDED
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.markdown.edits import line_edits
from vaultfate.ground.markdown.escaping import literal, one_line, unescaped
from vaultfate.ground.markdown.links import LINK, link_from
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.prose import boxes
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal, Remedy
from vaultfate.play.pieces.stubs.note import NEEDS_DEADLINE, read_rewrite
from vaultfate.play.pieces.stubs.settling import REOPENED, REWRITTEN
from vaultfate.play.pieces.threads.note import TWISTED, read_status
from vaultfate.play.pieces.threads.rules import DICE, Thread, one_step
from vaultfate.play.pieces.threads.twists import Reopened, Rewrite, Settled, needs_deadline
from vaultfate.play.pieces.triggers.rules import triggers_in
from vaultfate.play.story.account import plain
from vaultfate.play.story.stubs.note import answer, answer_edit, old_description
from vaultfate.vault.fields import Fields, keyword

_REWRITES = "If you rewrite the thread, this becomes its description."
_REWRITE = ("status", "deadline", "title")


def _twist(tx: Transaction, values: Values) -> Done:
    # Its own stub waits, ticked or not, so that the flags count too.
    apply_gm_edits(tx, leave={stub.path for stub in tx.world.open(Stub)})
    thread, stub = _find_twist(tx, values["name"])
    text = values["description"].replace("\r\n", "\n").strip()
    if stub and "description" in values and text != answer(note := tx.draft.note(stub.path)):
        tx.draft.edit(stub.path, [answer_edit(note, text)])
    rumour = one_line(values.get("rumour", ""))
    if stub and "rumour" in values and rumour != tx.draft.note(stub.path).value("rumour"):
        plan = Plan()
        plan[stub.path].values["rumour"] = rumour
        tx.draft.carry_out(plan)
    if stub and (ifs := values.get("ifs")):
        note = tx.draft.note(stub.path)
        lines = (box.line for box in boxes(note) if box.label in ifs)
        ticks = {line: note.line(line).replace("[ ]", "[x]", 1) for line in lines}
        tx.draft.edit(stub.path, line_edits(note, ticks))
    way: Way | None = "fade" if values["fade"] else "handled" if values["handled"] else None
    way, rewriting = way or values.get("way") or None, any(values[name] for name in _REWRITE)
    ticked = stub.ticked if stub and not (rewriting or text or way) else ()
    if len(ticked) > 1:
        raise Refusal("Its stub has several boxes ticked. Leave just one.")
    way = (way or next(iter(ticked), "rewrite")) if thread else "done"
    if way != "rewrite" and rewriting:
        raise Refusal("Only a thread that goes back into play takes a status, deadline or title.")
    path, day = thread.path if thread else stub.path if stub else "", tx.world.played
    if not thread:
        tx.record(PutAway(day, path))
    elif way == "rewrite":
        rewrite = _rewrite(tx, values, thread, stub, text)
        tx.record(Settled(day, path, stub, way, rewrite, bool(text)))
        if rewrite == Rewrite() and not ticked:
            tx.say(
                "It is back in play just as it was. To say what happened, undo this, "
                "write in its stub, and settle it again."
            )
    else:
        text = answer(tx.draft.note(stub.path)) if stub else text
        tx.record(Settled(day, path, stub, way, Rewrite(description=text)))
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
    return thread if not stub or stub.twist else None, stub


def _rewrite(
    tx: Transaction, values: Values, thread: Thread, stub: Stub | None, text: str
) -> Rewrite:
    world, rewrite = tx.world, Rewrite(description=text)
    if stub:
        fields = Fields(tx.draft.note(stub.path))
        rewrite = read_rewrite(fields, world, values)
        if not fields.ok:
            raise Refusal("Mend that, or give another value in its place.", fields.problems)
    if typed := values["deadline"].strip():
        deadline = given("deadline", typed, lambda t: read_deadline(t, world.calendar, world.now))
        rewrite = rewrite._replace(deadline_text=typed, deadline=deadline)
    if values["status"]:
        rewrite = rewrite._replace(status=given("status", values["status"], read_status))
    if needs_deadline(world, thread, rewrite):
        raise Refusal(
            f"{thread.title}: {NEEDS_DEADLINE}. Give it a later date, a span or none.",
            (),
            Remedy("Or let it fade", values={"fade": True}),
            Remedy("Or say that the party dealt with it", values={"handled": True}),
            field="deadline",
        )
    return rewrite._replace(title=values["title"].strip() or rewrite.title)


def _reopen(tx: Transaction, name: str) -> Done:
    """However long ago it was settled."""
    apply_gm_edits(tx)
    thread, stub = _last_twist(tx, name)
    rewrite = _rewrite_in(tx.draft.note(thread.path))
    if rewrite is not None and thread.state in ENDED:
        raise Refusal(
            f"{thread.title} has ended since that twist was settled. To bring it back all the "
            'same, set its fate_state to "open" first.'
        )
    restored = _as_it_was(tx, thread, tx.draft.note(stub.path), rewrite or {})
    described = "described" in (rewrite or {})
    tx.record(Reopened(tx.world.played, thread.path, restored, stub, described))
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


def _rewrite_in(note: Note, *, even_if_reopened: bool = False) -> Mapping[str, str] | None:
    """What its log says that the last twist's settling changed. None if it wasn't rewritten."""
    for _, text in reversed(log_entries(note)):
        if line := REWRITTEN.read(text):
            return line.fields
        if TWISTED.read(text) or (not even_if_reopened and REOPENED.read(text)):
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
        was := re.search(r"(?m)^[*_]+\w+[*_]+\. Deadline: (.+)\.\r?$", stub.view)
    ):
        with suppress(DateError):  # the GM has reworded it, and the log will show that it stays
            thread = thread._replace(
                deadline=read_deadline(unescaped(was[1]), calendar, tx.world.now)
            )
    return thread


def _propose(tx: Transaction, values: Values) -> Form:
    """Filled in from the stub, with its questions beside it."""
    names = [Choice(stub.path, name_of(stub.path)) for stub in waiting_stubs(tx.world)]
    if not (name := values["name"] or next((each.value for each in names), "")):
        return Form([_NAME], ["No twist is waiting."])
    thread, stub = _find_twist(tx, name)
    names += [Choice(name, name_of(name))] * all(each.value != name for each in names)
    note = tx.draft.note(stub.path) if stub else Note("", "")
    fields = [
        _NAME._replace(default=name, choices=names),
        _DESCRIPTION._replace(default=answer(note), help=_REWRITES * bool(thread)),
    ]
    if thread:
        way = values.get("way") or next(iter(stub.ticked if stub else ()), "rewrite")
        fields.append(Field("way", "What becomes of it", "", "choice", way, _WAYS))
        suggested = one_step(thread.status, bool(stub and stub.twist == "positive"))
        now = thread.deadline.format(tx.world.calendar) if thread.deadline else "none"
        before = _before_reopening(tx.draft.note(thread.path))
        status, deadline, title = (
            f._replace(default=before.get(f.name) or note.value(f"new_{f.name}")) for f in _FIELDS
        )
        statuses = [Choice("", f"Still {thread.status}"), *status.choices]
        typed = next((each for each in DICE if each.casefold() == keyword(status.default)), "")
        hint = f"The dice suggest {suggested}."
        status = status._replace(type="choice", choices=statuses, default=typed, help=hint)
        deadline = deadline._replace(help=f"Now {now}. {deadline.help}")
        fields += [status, deadline, title] * (way == "rewrite")
    if stub and len(note.items("rumour")) < 2:
        heard = "As the party may hear it. A brief can open with it."
        fields.append(Field("rumour", "A rumour of it", heard, default=note.value("rumour")))
    triggers = triggers_in(tx.world, note.path).lines
    if ifs := [Choice(t.label, plain(t.label)) for t in triggers if t.is_if and not t.ticked]:
        fields.append(Field("ifs", "Others may feel this", "", "choice", choices=ifs, many=True))
    return Form(fields, list(_about(note)))


def _before_reopening(thread: Note) -> dict[str, str]:
    """What the GM gave when they settled this twist before, for them to correct."""
    said = _rewrite_in(thread, even_if_reopened=True) or {}
    deadline = said.get("typed") or "none" * ("unlimited" in said)
    given = {"title": said.get("title", ""), "status": said.get("status", ""), "deadline": deadline}
    return {name: unescaped(typed) for name, typed in given.items()}


def _about(stub: Note) -> Iterator[str]:
    """How it stood, the questions, and who is in it: not the boxes, nor the rolls."""
    written = answer(stub).split("\n")
    yield from filter(None, map(plain, old_description(stub).split("\n")))
    for line in stub.body.splitlines():
        item = re.match(r"[ >]*[-*+] +(?!\[.\] |(?:Day )?-?\d\S*: )(.+)|(\*\*.*\[\[.+: .+)", line)
        if item and line not in written:
            yield plain(item[1] or item[2])


def _check(values: Values) -> None:
    for name in _REWRITE:
        values.at_most_one(name, "fade", "handled", "reopen")
    values.at_most_one("description", "reopen")
    if "name" not in values and any(values.values()):
        raise Misuse("is missing. Given nothing at all, this lists those that wait.", field="name")


_WAYS = (
    Choice("rewrite", "Rewrite the thread", "It goes back into play, as you describe it."),
    Choice("fade", "Let it fade", "It leaves the story."),
    Choice("handled", "The party dealt with it", "It is closed."),
)
_NAME = Field("name", "Twist", type="note", kinds=("thread", "twist", "stub"), positional=True)
_DESCRIPTION = Field(
    "description", "What happened", "What happened. The stub keeps the old.", "prose"
)
_FIELDS = (
    Field("status", "Status", "The thread's new status.", choices=[*map(Choice, DICE)]),
    Field("deadline", "Deadline", "A date, a window, a span, or none.", "date"),
    Field("title", "Title", "Its new title. The file keeps its name."),
)

COMMAND = Command(
    "Settle a twist",
    (
        _NAME,
        *_FIELDS,
        _DESCRIPTION,
        Field("fade", "", "Let the thread fade away.", "flag"),
        Field("handled", "", "The party dealt with it.", "flag"),
        Field("reopen", "", "Take back how its last twist was settled.", "flag"),
    ),
    play=lambda tx, values: _reopen(tx, values["name"]) if values["reopen"] else _twist(tx, values),
    show=lambda tx, values: waiting(tx, "twist", "No twist is waiting."),
    shows=lambda values: "name" not in values,
    check=_check,
    propose=_propose,
    examples=(
        "twist",
        'twist Flood --status Dire --deadline "4 weeks" --title "The Drowned Ward"',
        'twist Flood --fade --description "The river found its old bed."',
    ),
)
