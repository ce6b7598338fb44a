"""Stubs, and what the Chronicle tells of their settling."""

from vaultfate.core.kind import Kind
from vaultfate.core.lines import WRITTEN
from vaultfate.core.quoting import what_happened
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import PutAway, Stub
from vaultfate.ground.markdown.prose import new_description
from vaultfate.play.pieces.threads.effects import looks
from vaultfate.play.pieces.threads.twists import Reopened, Settled
from vaultfate.play.story.stubs import lines, read, view, write

_ENDINGS = {"fade": "**Faded from the story.**", "handled": "**The party dealt with it.**"}


def _settled(event: Settled, recorder: Recorder) -> None:
    write.WRITERS[Settled](event, recorder)
    stub, new, chronicle = (
        event.stub.path if event.stub else event.path,
        event.rewrite,
        recorder.chronicle,
    )
    if event.way in _ENDINGS:
        written = new_description(recorder.note(stub)) if event.stub else ""
        said = [_ENDINGS[event.way], chronicle.quote(written, stub)]
    else:
        said = [
            chronicle.under(WRITTEN, new.description, stub),
            looks(new.status) if new.status else "",
        ]
    said = said if any(said) else ["It goes on."]
    recorder.with_cast(event.path, " ".join(said))
    recorder.tell(event.day, event.path, *said)


def _reopened(event: Reopened, recorder: Recorder) -> None:
    write.WRITERS[Reopened](event, recorder)
    said = "**That is taken back**, to be written anew.", recorder.chronicle.see(event.stub.path)
    recorder.tell(event.day, event.path, *said)


def _put_away(event: PutAway, recorder: Recorder) -> None:
    write.WRITERS[PutAway](event, recorder)
    path = event.path
    if said := recorder.chronicle.under(WRITTEN, what_happened(recorder.note(path)), path):
        recorder.with_cast(recorder.world.get(Stub, path).source, said)
        recorder.tell(event.day, path, said)


KIND = Kind(
    Stub,
    read.read,
    properties=write.properties,
    writers={PutAway: _put_away, Settled: _settled, Reopened: _reopened},
    lines=lines.LINES,
    summary=view.summary,
    todos=view.todos,
)
