"""A turn in words."""

from collections.abc import Iterable

from vaultfate.core.effects.effects import Interrupt, MakeStub, Say
from vaultfate.core.effects.turns import Changed, Rolled, Stalled, TableRolled, TurnPart
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.play.pieces.clocks import lines
from vaultfate.play.pieces.clocks.lines import label_of, with_stop
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.story.stubs.make import make_stub


def sentences(
    path: str, parts: Iterable[TurnPart], stubs: Iterable[Stub], recorder: Recorder
) -> list[str]:
    """One for each part. This also makes the turn's stubs."""
    clock, stubs = recorder.world.find(Clock, path), iter(stubs)
    said: list[str] = []
    for part in parts:
        if isinstance(part, MakeStub):
            said.append(_stub(part, next(stubs), " ".join(said), recorder))
        else:
            said.append(_sentence(part, clock.rule.path if clock else ""))
        if isinstance(part, Stalled):
            resume = 'Then set its fate_state to "open".'
            recorder.warn(path, f"this clock is now paused, because {part.reason} {resume}")
    return said


def roll_fields(rolled: Rolled) -> dict[str, object]:
    total, faces = rolled.roll
    shown = ", ".join(map(str, faces)) * (faces != (total,))
    dice = literal(rolled.rule.roll.spelled(rolled.numbers))
    return {"dice": dice, "total": total, "faces": shown}


def _sentence(part: TurnPart, own_rule: str) -> str:
    match part:
        case Rolled(rule):
            other = literal(rule.title) * (rule.path != own_rule)
            return lines.ROLLED.write(rule=other, **roll_fields(part)).text
        case TableRolled(table, words):
            return lines.DRAWN.write(table=table.link, words=with_stop(inline(words))).text
        case Changed(name, was, now, faces):
            rolled = ", ".join(map(str, faces))
            return lines.CHANGED.write(name=label_of(name), was=was, now=now, faces=rolled).text
        case Say(text):
            return with_stop(inline(text))
        case Stalled(reason):
            return lines.STALLED.write(reason=literal(reason)).text
        case Interrupt():
            return lines.INTERRUPTS.write().text
    return lines.STOPPED.write().text


def _stub(part: MakeStub, stub: Stub, so_far: str, recorder: Recorder) -> str:
    cause = with_stop(inline(part.text or part.cause))
    rolls = [*recorder.history(stub.source), *[(recorder.date(stub.day), so_far)] * bool(so_far)]
    make_stub(recorder, stub, "rule", rolls, {"cause": cause})
    return lines.STUB.write(cause=cause * bool(part.text), stub=recorder.link(stub.path)).text
