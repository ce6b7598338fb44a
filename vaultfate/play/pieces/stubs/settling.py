"""Writing down how the GM settled a stub. The Chronicle has it on the day that it happened."""

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import WRITTEN, Line, LineKind
from vaultfate.core.players import remark_on_own_status
from vaultfate.core.recorder import Entry, Recorder
from vaultfate.core.stubs import PutAway, Stub
from vaultfate.ground.markdown.escaping import inert, inline, literal
from vaultfate.ground.markdown.prose import unticked
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.threads.note import looks
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.threads.twists import Reopened, Settled, span_of, whole_description
from vaultfate.play.story.stubs.note import answer, old_description, ticked_boxes

REWRITTEN = LineKind(
    "settled",
    "**Rewritten**",
    '? as "{title:.+?}"',
    ".",
    r"? {was:\w+} → {status:\w+}.",
    '? Deadline "{typed:.+?}" ends {ends:date}.',
    "? {unlimited:No deadline}.",
    "? {described:New description}.",
    '? It used to read: "{old}"',
    "? Its description had changed since the twist, so the new one {stays:stays} in the stub.",
    verb="Settle",
)
FADED = LineKind("settled", "**Faded** from the story.", verb="Settle")
HANDLED = LineKind("settled", "**Closed**: the party dealt with it.", verb="Settle")
PUT_AWAY = LineKind("settled", "Put away.", verb="Settle", exact=True)
REOPENED = LineKind(
    "reopened",
    "**Reopened** the twist of {stub:link}.",
    "? Put back as before: {restored:[a-z, ]+}.",
    " What has happened since stays.",
    verb="Reopen",
)
LINES = (REOPENED, REWRITTEN, FADED, HANDLED, PUT_AWAY)
_ENDINGS = {
    "fade": (FADED, "**Faded from the story.**"),
    "handled": (HANDLED, "**The party dealt with it.**"),
}


def properties(stub: Stub, recorder: Recorder) -> Properties:
    day = recorder.date(stub.day)
    return {"twist": stub.twist, "cause": stub.cause, "game_date": day, "fate_state": stub.state}


def _put_away(event: PutAway, recorder: Recorder) -> None:
    recorder.entries.append(Entry(event.day, event.path, name_of(event.path), PUT_AWAY.write()))
    stub = recorder.world.get(Stub, event.path)
    written = recorder.chronicle.under(WRITTEN, answer(recorder.note(stub.path)), stub.path)
    _tell(recorder, stub, stub.path, written)


def _settled(event: Settled, recorder: Recorder) -> None:
    new, stub, chronicle = event.rewrite, event.stub, recorder.chronicle
    source = stub.path if stub else event.path
    if event.way in _ENDINGS:
        kind, label = _ENDINGS[event.way]
        line, told = kind.write(), [label, chronicle.quote(new.description, source)]
        remark_on_own_status(event.path, recorder)
    else:
        line = _rewritten(event, recorder)
        told = [chronicle.under(WRITTEN, new.description, source)]
        told += [looks(new.status)] if new.status else []
    recorder.report(event, line)
    _tell(recorder, stub, event.path, *told if any(told) else ["It goes on."])


def _tell(recorder: Recorder, stub: Stub | None, path: str, *sentences: str) -> None:
    from vaultfate.play.story.stubs.make import known_to_the_wiki

    world = recorder.world
    piece = stub.source if stub and stub.source else path
    if any(sentences) and piece in world.players():
        recorder.chronicle.also(piece, known_to_the_wiki(recorder, piece, " ".join(sentences)))
    recorder.tell(min(stub.day, world.played) if stub else world.played, path, *sentences)


def _reopened(event: Reopened, recorder: Recorder) -> None:
    was, now, stub = recorder.was(Thread, event.path), event.thread, recorder.note(event.stub.path)
    restored = [k for k in ("title", "status", "deadline") if getattr(was, k) != getattr(now, k)]
    if "title" in restored and now.title == name_of(event.path):
        recorder.set(event.path, title=None)
    ours, old = answer(stub), old_description(stub)
    span = span_of(ours, recorder.note(event.path))
    if event.described and old and (span or _same(ours, whole_description(recorder, now.path)[0])):
        _replace_description(event.path, old, span, recorder)
        restored.append("description")
    for _, box in ticked_boxes(stub):
        recorder.plan[stub.path].rewritten[box.line] = unticked(stub.line(box.line))
    line = REOPENED.write(stub=recorder.link(stub.path), restored=", ".join(restored))
    recorder.report(event, line)
    taken_back = "**That is taken back**, to be written anew."
    recorder.tell(event.stub.day, event.path, taken_back, recorder.chronicle.see(stub.path))


def _rewritten(event: Settled, recorder: Recorder) -> Line:
    new, was = event.rewrite, recorder.was(Thread, event.path)
    said = _describe(event, recorder) if new.description else {}
    if new.title and new.title != was.title:
        said["title"] = literal(new.title)
        _add_alias(event.path, new.title, recorder)
    if new.status and new.status != was.status:
        said |= {"was": was.status, "status": new.status}
    if new.deadline:
        said |= {"typed": inline(new.deadline_text), "ends": recorder.date(new.deadline.last)}
    elif new.deadline_text and was.deadline:
        said["unlimited"] = "No deadline"
    return REWRITTEN.write(**said)


def _describe(event: Settled, recorder: Recorder) -> dict[str, str]:
    """A description is replaced only when its words are kept somewhere for good.

    Gives the fields that say so in the log line.
    """
    from vaultfate.ground.markdown.descriptions import find_description

    new, path = event.rewrite.description, event.path
    old, span = whole_description(recorder, path)
    kept = old_description(recorder.note(event.stub.path)) if event.stub else ""
    if new.split() == old.split():
        return {}
    is_safe = _same(inert(old), kept) or not (span or find_description(recorder.note(path))[1])
    if is_safe or event.overwrite:
        _replace_description(path, new, span, recorder)
        return {"described": "New description", "old": inline(old) * (not is_safe)}
    recorder.warn(
        path,
        "its description is no longer the one quoted in the stub, so is left as you have it. "
        "The new one is still in the stub.",
    )
    return {"stays": "stays"}


def _replace_description(
    path: str, text: str, span: tuple[int, int] | None, recorder: Recorder
) -> None:
    from vaultfate.ground.markdown.descriptions import new_description_edit

    note = recorder.note(path)
    if note.value("description"):
        recorder.set(path, description=text)
    else:
        recorder.plan[path].passages.append(new_description_edit(note, text, span))


def _same(text: str, other: str) -> bool:
    said, also = (" ".join(map(words, each.split("\n"))).split() for each in (text, other))
    return said == also


def _add_alias(path: str, title: str, recorder: Recorder) -> None:
    aliases = recorder.note(path).find("aliases")
    if aliases and aliases.nested:
        recorder.warn(path, "its aliases are not a plain list, so the title is not added there.")
    elif title not in recorder.note(path).items("aliases"):
        recorder.plan[path].new_aliases.append(title)


WRITERS: Writers = {PutAway: _put_away, Settled: _settled, Reopened: _reopened}
