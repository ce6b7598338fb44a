"""Writing down each turn of the GM's own rules."""

from vaultfate.core.cadence import cadence_properties
from vaultfate.core.effects.turns import Rolled, TableRolled
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.recorder import Recorder
from vaultfate.play.pieces.clocks import lines
from vaultfate.play.pieces.clocks.play import Clock, Ticked
from vaultfate.play.pieces.clocks.turns import roll_fields, sentences


def properties(clock: Clock, recorder: Recorder) -> Properties:
    turns = cadence_properties(clock.cadence, clock.opened, recorder)
    return {**clock.numbers, **turns, "fate_state": clock.state}


def _ticked(event: Ticked, recorder: Recorder) -> None:
    clock = recorder.world.get(Clock, event.path)
    said = sentences(event.path, event.parts, event.stubs, recorder)
    rolls = [part for part in event.parts if isinstance(part, Rolled)]
    only_draws = rolls[0].rule.roll.text == "d1" and any(
        isinstance(p, TableRolled) for p in event.parts[1:2]
    )
    kind = lines.TABLE_TURN if only_draws else lines.TURN
    line = kind.write(**roll_fields(rolls[0]), led_to=" ".join(said[1:]))
    facts = {"total": rolls[0].roll.total, "numbers": dict(clock.numbers), "state": clock.state}
    recorder.report(event, line, facts, history=len(event.parts) > len(rolls))


WRITERS: Writers = {Ticked: _ticked}
