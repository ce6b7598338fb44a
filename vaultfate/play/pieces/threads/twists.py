"""A twist: the stub that it leaves, and how the GM rewrites the thread or ends it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import Stub, Way
from vaultfate.core.world import Event, Piece, World
from vaultfate.ground.calendars.deadlines import Deadline
from vaultfate.ground.language import Language, phrase
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.markdown.words import words
from vaultfate.play.pieces.threads.rules import Status, Thread, Twisted, one_step, pinned
from vaultfate.play.story.stubs.note import NEW_DESCRIPTION, WAYS, WHAT_IT_WAS, answer

_STATES = {"rewrite": "open", "fade": "faded", "handled": "closed"}
_OPENINGS = {
    "3 successes": ("better", "success", phrase("A turn for the better")),
    "3 failures": ("worse", "failure", phrase("A turn for the worse")),
    "expired": ("expired", "warning", phrase("Time ran out")),
}


class Rewrite(NamedTuple):
    """What the GM wants the thread to be now. Whatever is left empty stays as it was."""

    title: str = ""
    status: Status | None = None
    deadline_text: str = ""
    deadline: Deadline | None = None
    description: str = ""  # for a thread that ends, how it did


class Settled(Event):
    stub: Stub | None
    way: Way
    rewrite: Rewrite
    overwrite: bool = False  # replace the description even if it has changed since the twist

    def changes(self, world: World) -> Iterator[Piece]:
        thread, new = world.get(Thread, self.path), self.rewrite
        yield thread._replace(
            state=_STATES[self.way],
            title=new.title or thread.title,
            status=new.status or thread.status,
            deadline=pinned(new.deadline) if new.deadline_text else thread.deadline,
        )
        if self.stub:
            yield self.stub.settled()


class Reopened(Event):
    """The GM took back how they settled a twist. What has happened since stays."""

    thread: Thread  # with whatever the settling changed put back
    stub: Stub
    described: bool  # the settling gave it a new description

    def changes(self, world: World) -> Iterator[Piece]:
        yield self.thread._replace(state="twisted")
        yield self.stub._replace(state="open", awaited=True)


def needs_deadline(world: World, thread: Thread, rewrite: Rewrite) -> bool:
    """A rewritten thread can't go back into play with its time already up."""
    if not rewrite.deadline_text:
        return thread.last_day < world.played
    return rewrite.deadline is not None and rewrite.deadline.last < world.played


def write_stub(event: Twisted, recorder: Recorder, rolls: Sequence[tuple[str, str]]) -> None:
    from vaultfate.play.story.stubs.make import make_stub

    world, say = recorder.world, Language(recorder.world.settings.language)
    thread, (occasion, callout, headline) = world.get(Thread, event.path), _OPENINGS[event.cause]
    deadline = inline(thread.deadline.format(world.calendar)) if thread.deadline else "none"
    described, _ = whole_description(recorder, thread.path)
    quotation = "".join(f"\n> {line}".rstrip(" ") for line in described.split("\n") if described)
    suggested = one_step(thread.status, event.stub.twist == "positive")
    hints = [
        say("Tick one box."),
        say("The dice suggest **{status}** as its *new_status*.", status=suggested),
        say("Its time is up, so it needs a *new_deadline*.") * (event.cause == "expired"),
        say("Put what the party will hear in *rumour*, and a brief can open with it."),
        say("Those are among this note's properties, and any left blank changes nothing."),
    ]
    boxes = "".join(f"\n- [ ] **{say(WAYS[way])}**" for way in WAYS if way in _STATES)
    values = {
        "occasion": occasion,
        "callout": callout,
        "headline": say(headline),
        "twist": event.stub.twist,
        "cause": event.cause,
        "status": thread.status,
        "suggested_status": suggested,
        "deadline": deadline,
        "description": described,
        "was": f"## {say(WHAT_IT_WAS)}\n**{thread.status}**. Deadline: {deadline}.\n{quotation}",
        "new_description": f"## {say(NEW_DESCRIPTION)}\n",
        "boxes": f"## {say('Settle it')}\n{' '.join(filter(None, hints))}\n{boxes}",
    }
    make_stub(recorder, event.stub, "twist", rolls, values | {"was": values["was"].strip()})


def whole_description(recorder: Recorder, path: str) -> tuple[str, tuple[int, int] | None]:
    """With its span, if we put it there and it goes beyond the paragraph that a reader finds."""
    note = recorder.note(path)
    found = description(note)
    settled = (s for s in recorder.world.every(Stub) if s.source == path and s.state != "open")
    for stub in sorted(settled, key=lambda stub: -stub.day)[:3]:
        ours = answer(recorder.note_so_far(stub.path))
        if ours.split() != found.split() and (span := span_of(ours, note)):
            return ours, span
    return found, None


def span_of(text: str, note: Note) -> tuple[int, int] | None:
    """The whole lines that say this, however a linter has left them. The first may have a label."""
    first, *rest = list(filter(None, map(words, text.split("\n")))) or [""]
    lines = [(m.span(), w) for m in re.finditer(r"[^\r\n]+", note.view) if (w := words(m[0]))]
    for at, ((start, _), said) in enumerate(lines if rest else ()):
        following = lines[at + 1 : at + 1 + len(rest)]
        if start >= note.body_start and said.endswith(first) and [w for _, w in following] == rest:
            return start, following[-1][0][1]
    return None
