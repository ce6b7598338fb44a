"""Reading and showing stubs: which wait, which box is ticked, and what the GM has filled in."""

from collections import defaultdict
from collections.abc import Mapping

from vaultfate.core.stubs import Stub, waiting_stubs
from vaultfate.core.views import Ref, Todo, identity
from vaultfate.core.world import ENDED, World
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.markdown.layout import TWIST
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import Problem, Remedy
from vaultfate.play.pieces.threads.note import read_status
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Rewrite, needs_deadline
from vaultfate.play.story.stubs.note import answer, ticked_boxes
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import Fields, keyword

NEEDS_DEADLINE = "its time is up, so it needs a new deadline to come back into play"
_TURNS = {
    "3 successes": "is a turn for the better",
    "3 failures": "is a turn for the worse",
    "expired": "ran out of time",
}


def read(notes: WorldNotes, world: World) -> None:
    awaited = _awaited(notes, world)
    for fields in notes.of_kind("twist", "stub"):
        stub = _stub(fields, notes, world, awaited[fields.path])
        if fields.ok:
            world.put(stub)
            if stub.state == "open":
                fields.problems += stub_problems(fields.note, stub, world)
    for thread in _without_stubs(world):
        notes.fields(thread.path).fail(
            "fate_state",
            "this thread has twisted, but its stub is missing. Settle it all the same, "
            'or edit it and set fate_state to "open".',
            blocking=False,
        )


def _without_stubs(world: World) -> list[Thread]:
    with_stubs = {stub.source for stub in waiting_stubs(world)}
    return [t for t in world.live(Thread) if t.state == "twisted" and t.path not in with_stubs]


def read_rewrite(fields: Fields, world: World, given: Mapping[str, str] = {}) -> Rewrite:
    """The stub's values, but for those `given`, even as blanks. Those are left for the caller."""
    rewrite = Rewrite(description=answer(fields.note))
    if "title" not in given:
        rewrite = rewrite._replace(title=fields.text("new_title"))
    if "status" not in given:
        rewrite = rewrite._replace(status=fields.read("new_status", read_status))
    if "deadline" not in given:
        read = fields.read("new_deadline", lambda t: read_deadline(t, world.calendar, world.now))
        rewrite = rewrite._replace(deadline_text=fields.text("new_deadline"), deadline=read)
    return rewrite


def stub_problems(note: Note, stub: Stub, world: World) -> list[Problem]:
    """Why an open stub can't be settled as it stands. A waiting twist never stops the clock."""
    fields = Fields(note)
    thread = world.find(Thread, stub.source)
    if stub.day > world.played and not stub.awaited:
        fields.fail(
            "game_date",
            "this stub is for a day that has not been played. It is kept for you, and will be "
            "used again if the same thing happens then. Otherwise, delete it.",
        )
    elif len(stub.ticked) > 1:
        fields.fail_at(ticked_boxes(note)[1][1].line, "several boxes are ticked. Leave just one.")
    elif stub.twist and not thread:
        fields.fail(
            "thread",
            "this stub's thread is missing or can't be read. Mend the link, or set "
            'fate_state to "settled".',
        )
    elif stub.stray:
        fields.fail(
            "thread",
            "its thread's log has no such twist, so this stub is not applied to it. If that was "
            'undone, set fate_state to "settled" to keep your words. If not, mend the link.',
        )
    elif thread and stub.ticked == ("rewrite",) and thread.state in ENDED:
        fields.fail_at(
            ticked_boxes(note)[0][1].line,
            f"its thread is {thread.state}, so is not rewritten. Tick another box, or set the "
            'thread\'s fate_state to "open".',
        )
    elif thread and stub.ticked == ("rewrite",):
        rewrite = read_rewrite(fields, world)
        if fields.ok and needs_deadline(world, thread, rewrite):
            fields.fail("new_deadline", f'{NEEDS_DEADLINE}. Fill in new_deadline, or put "none".')
    return [problem._replace(blocking=False) for problem in fields.problems]


def _awaited(notes: WorldNotes, world: World) -> defaultdict[str | None, list[str]]:
    """By a stub's path, the twisted threads whose last twist links to it."""
    threads = defaultdict(list)
    for thread in (thread for thread in world.live(Thread) if thread.state == "twisted"):
        _, logged, rest = notes.fields(thread.path).note.view.rpartition(TWIST)
        if logged and (found := LINK.search(rest.partition("\n")[0])):
            threads[notes.linked(found[0], thread.path, "twist")].append(thread.path)
    return threads


def _thread_of(fields: Fields, notes: WorldNotes, awaiting: list[str]) -> str | None:
    """The stub's own link may have gone stale, or come to fit a newer thread of the same name."""
    linked = notes.linked(fields.text("thread"), fields.path, "thread")
    if linked in awaiting or len(awaiting) != 1:
        return linked
    namesake = linked and fold_name(name_of(linked)) == fold_name(name_of(awaiting[0]))
    return awaiting[0] if not linked or namesake or _never_twisted(linked, notes) else linked


def _never_twisted(thread: str, notes: WorldNotes, on: str = "") -> bool:
    """Or not `on` that date. A log with no twist says nothing against a thread that waits."""
    note = notes.fields(thread).note
    twists = [line for line in note.view.split("\n") if TWIST.strip("*") in line]
    waits = keyword(note.value("fate_state")) == "twisted"
    return not any(on in line for line in twists) and (bool(twists) or not waits)


def _stub(fields: Fields, notes: WorldNotes, world: World, awaiting: list[str]) -> Stub:
    is_twist = notes.catalog.kinds[fields.path] == "twist"
    state = fields.state("settled")
    fields.require("game_date", world.calendar.format(world.played))
    if is_twist:
        source = _thread_of(fields, notes, awaiting)
    else:
        source = notes.linked(fields.text("source"), fields.path, *notes.catalog.types, "world")
    ticked = ticked_boxes(fields.note) if state == "open" else []
    day = fields.date("game_date", world.calendar) or 0
    may_be_stray = is_twist and state == "open" and source not in awaiting
    return Stub(
        fields.path,
        state,
        source or "",
        day,
        fields.text("cause"),
        (fields.text("twist").casefold() or "negative") if is_twist else "",
        tuple(dict.fromkeys(way for way, _ in ticked if (way != "done") == is_twist)),
        awaited=source in awaiting,
        stray=bool(
            source and may_be_stray and _never_twisted(source, notes, world.calendar.format(day))
        ),
    )


def summary(world: World) -> dict[str, object]:
    def fields(stub: Stub) -> dict[str, object]:
        source = name_of(stub.source) if stub.source else None
        about = {"thread": source, "twist": stub.twist} if stub.twist else {"source": source}
        date = world.calendar.format(stub.day)
        return identity(stub.path, stub.state) | about | {"cause": stub.cause, "date": date}

    return {
        "twists": [fields(stub) for stub in world.every(Stub) if stub.twist],
        "stubs": [fields(stub) for stub in world.every(Stub) if not stub.twist],
    }


def todos(world: World) -> list[Todo]:
    def todo(ref: Ref, text: str, settled_as: str) -> Todo:
        return Todo(ref, text, Remedy("Settle it", "twist", {"name": name_of(settled_as)}))

    return [
        todo(
            Ref(stub.path, name_of(stub.path)),
            f"{_TURNS.get(stub.cause, 'has turned')}. What happened?"
            if stub.twist
            else f"waits for you: {stub.cause.rstrip('.')}.",
            stub.source if stub.twist and stub.source else stub.path,
        )
        for stub in waiting_stubs(world)
    ] + [
        todo(Ref(thread.path, thread.title), "has twisted, and has no stub.", thread.path)
        for thread in _without_stubs(world)
    ]
