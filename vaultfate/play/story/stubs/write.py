"""Writing down how the GM settled a stub."""

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.lines import Line
from vaultfate.core.log.recorder import Entry, Recorder
from vaultfate.core.stubs import PutAway, Stub
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.prose import unticked
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Reopened, Settled
from vaultfate.play.story.stubs import lines
from vaultfate.play.story.stubs.description import describe
from vaultfate.play.story.stubs.read import ticked_boxes


def properties(stub: Stub, recorder: Recorder) -> Properties:
    day = recorder.date(stub.day)
    return {"twist": stub.twist, "cause": stub.cause, "game_date": day, "fate_state": stub.state}


def _put_away(event: PutAway, recorder: Recorder) -> None:
    line = lines.PUT_AWAY.write()
    recorder.entries.append(Entry(event.day, event.path, name_of(event.path), line))
    recorder.narrate(event)


def _settled(event: Settled, recorder: Recorder) -> None:
    ending = {"fade": lines.FADED, "handled": lines.HANDLED}.get(event.way)
    recorder.report(event, ending.write() if ending else _rewritten(event, recorder))


def _reopened(event: Reopened, recorder: Recorder) -> None:
    was, now, stub = recorder.was(Thread, event.path), event.thread, recorder.note(event.stub.path)
    restored = [k for k in ("title", "status", "deadline") if getattr(was, k) != getattr(now, k)]
    if "title" in restored and now.title == name_of(event.path):
        recorder.set(event.path, title=None)
    if event.description:
        recorder.plan[event.path].description = event.description
        restored.append("description")
    for _, box in ticked_boxes(stub):
        recorder.plan[stub.path].rewritten[box.line] = unticked(stub.line(box.line))
    line = lines.REOPENED.write(stub=recorder.link(stub.path), restored=", ".join(restored))
    recorder.report(event, line)


def _rewritten(event: Settled, recorder: Recorder) -> Line:
    new, was = event.rewrite, recorder.was(Thread, event.path)
    said = describe(event, recorder) if new.description else {}
    if new.title and new.title != was.title:
        said["title"] = literal(new.title)
        _add_alias(event.path, new.title, recorder)
    if new.status and new.status != was.status:
        said |= {"was": was.status, "status": new.status}
    if new.deadline:
        said |= {"typed": inline(new.deadline_text), "ends": recorder.date(new.deadline.last)}
    elif new.deadline_text and was.deadline:
        said["unlimited"] = "No deadline"
    return lines.REWRITTEN.write(**said)


def _add_alias(path: str, title: str, recorder: Recorder) -> None:
    aliases = recorder.note(path).find("aliases")
    if aliases and aliases.nested:
        recorder.warn(path, "its aliases are not a plain list, so the title is not added there.")
    elif title not in recorder.note(path).items("aliases"):
        recorder.plan[path].new_aliases.append(title)


WRITERS: Writers = {PutAway: _put_away, Settled: _settled, Reopened: _reopened}
