"""Writing down each turn of the GM's own rules."""

from vaultfate.game.clocks import Changed, Clock, Rolled, Stalled, Ticked, TurnPart
from vaultfate.game.rules import MakeStub, Say
from vaultfate.game.stubs import Stub
from vaultfate.history.recorder import Recorder
from vaultfate.kinds.cadence import cadence_properties
from vaultfate.kinds.clocks import lines
from vaultfate.kinds.clocks.lines import label_of, with_stop
from vaultfate.kinds.kind import Properties, Writers
from vaultfate.kinds.stubs.make import make_stub
from vaultfate.notes.escaping import inline, literal


def properties(clock: Clock, recorder: Recorder) -> Properties:
    turns = cadence_properties(clock.cadence, clock.opened, recorder)
    return {**clock.numbers, **turns, "fate_state": clock.state}


def _ticked(event: Ticked, recorder: Recorder) -> None:
    clock, stubs = recorder.world.get(Clock, event.path), iter(event.stubs)
    said: list[str] = []
    for part in event.parts:
        if isinstance(part, MakeStub):
            said.append(_stub(part, next(stubs), " ".join(said), recorder))
        else:
            said.append(_sentence(part, clock))
        if isinstance(part, Stalled):
            resume = 'Then set its fate_state to "open".'
            recorder.warn(clock.path, f"this clock is now paused, because {part.reason} {resume}")
    rolls = [part for part in event.parts if isinstance(part, Rolled)]
    line = lines.TURN.write(**_roll(rolls[0]), led_to=" ".join(said[1:]))
    facts = {"total": rolls[0].roll.total, "numbers": dict(clock.numbers), "state": clock.state}
    recorder.report(event, line, facts, history=len(event.parts) > len(rolls))


def _sentence(part: TurnPart, clock: Clock) -> str:
    match part:
        case Rolled(rule):
            other = literal(rule.title) * (rule.path != clock.rule.path)
            return lines.ROLLED.write(rule=other, **_roll(part)).text
        case Changed(name, was, now, faces):
            rolled = ", ".join(map(str, faces))
            return lines.CHANGED.write(name=label_of(name), was=was, now=now, faces=rolled).text
        case Say(text):
            return with_stop(inline(text))
        case Stalled(reason):
            return lines.STALLED.write(reason=literal(reason)).text
    return lines.STOPPED.write().text


def _roll(rolled: Rolled) -> dict[str, object]:
    total, faces = rolled.roll
    shown = ", ".join(map(str, faces)) * (faces != (total,))
    return {
        "dice": literal(rolled.rule.roll.spelled(rolled.numbers)),
        "total": total,
        "faces": shown,
    }


def _stub(part: MakeStub, stub: Stub, so_far: str, recorder: Recorder) -> str:
    cause = with_stop(inline(part.text or part.cause))
    rolls = [*recorder.history(stub.source), (recorder.date(stub.day), so_far)]
    make_stub(recorder, stub, "rule", rolls, {"cause": cause})
    return lines.STUB.write(cause=cause * bool(part.text), stub=recorder.link(stub.path)).text


WRITERS: Writers = {Ticked: _ticked}
