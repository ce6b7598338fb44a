"""Writing down how the GM settled a stub, and showing which ones wait."""

from vaultfate.game.stubs import Rewrite, Settled, Stub, waiting_stubs
from vaultfate.game.threads import Thread
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.threads.write import pinned
from vaultfate.kinds.views import Ref, Todo, identity
from vaultfate.notes.escaping import inert, inline, literal
from vaultfate.notes.layout import NEW_DESCRIPTION, WHAT_IT_WAS
from vaultfate.notes.prose import description, quotation
from vaultfate.paths import name_of

EVENTS = (Settled,)
_ENDINGS = {
    "fade": ("faded", "**Faded** from the story."),
    "handled": ("closed", "**Closed**: the party dealt with it."),
}


def record(event: Event, recorder: Recorder) -> None:
    assert isinstance(event, Settled)
    if event.stub:
        recorder.set(event.stub.path, fate_state="settled")
    thread = event.thread
    if thread is None:
        recorder.entries.append(
            Entry(event.day, event.path, name_of(event.path), "settled", "Put away.")
        )
        return
    if event.way == "rewrite":
        state, text = "open", _rewrite(event, thread, recorder)
    else:
        state, text = _ENDINGS[event.way]
    if state != thread.state:
        recorder.set(thread.path, fate_state=state)
    title = event.rewrite.title or thread.title
    recorder.report(Entry(event.day, thread.path, title, "settled", text))


def _rewrite(event: Settled, thread: Thread, recorder: Recorder) -> str:
    new, path = event.rewrite, thread.path
    said = ["**Rewritten**."]
    if new.title and new.title != thread.title:
        said = [f'**Rewritten** as "{literal(new.title)}".']
        recorder.set(path, title=new.title)
        aliases = recorder.note(path).find("aliases")
        if aliases and aliases.nested:
            recorder.warn(
                path, "its aliases are not a plain list, so the title is not added there."
            )
        elif new.title not in recorder.note(path).items("aliases"):
            recorder.plan[path].new_aliases.append(new.title)
    if new.status and new.status != thread.status:
        recorder.set(path, status=new.status)
        said.append(f"{thread.status} → {new.status}.")
    if new.deadline:
        recorder.set(path, deadline=new.deadline.format(recorder.world.calendar))
        said.append(pinned(new.deadline_text, new.deadline, recorder))
    elif new.deadline_text and thread.deadline:
        recorder.set(path, deadline="None")
        said.append("No deadline.")
    if new.description:
        said += _describe(event, new, path, recorder)
    return " ".join(said)


def _describe(event: Settled, new: Rewrite, path: str, recorder: Recorder) -> list[str]:
    """A description is replaced only when its words are kept somewhere for good."""
    old = description(recorder.note(path))
    kept = quotation(recorder.note(event.stub.path), WHAT_IT_WAS) if event.stub else ""
    if new.description.split() == old.split():
        return []
    if not old or inert(old).split() == kept.split():
        recorder.plan[path].description = new.description
        return ["New description."]
    if event.overwrite:
        recorder.plan[path].description = new.description
        return [f'New description. It used to read: "{inline(old)}"']
    recorder.warn(
        path,
        "its description is no longer the one quoted in the stub, so is left as you have it. "
        f'The new one is still in the stub, under "{NEW_DESCRIPTION}".',
    )
    return ["Its description had changed since the twist, so the new one stays in the stub."]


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


def panel(world: World) -> None:
    """Stubs show among the things that wait."""


def todos(world: World) -> list[Todo]:
    stubs = waiting_stubs(world)
    with_stubs = {stub.source for stub in stubs}
    return [
        Todo(
            Ref(stub.path, name_of(stub.path)),
            f"is a {stub.twist} twist ({stub.cause}). What happened?"
            if stub.twist
            else f"waits for you: {stub.cause.rstrip('.')}.",
            ("twist", name_of(stub.source if stub.twist and stub.source else stub.path)),
        )
        for stub in stubs
    ] + [
        Todo(Ref(t.path, t.title), "has twisted, and has no stub.", ("twist", name_of(t.path)))
        for t in world.live(Thread)
        if t.state == "twisted" and t.path not in with_stubs
    ]
