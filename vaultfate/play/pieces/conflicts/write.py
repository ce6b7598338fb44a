"""Writing down how conflicts shift."""

from vaultfate.core.cadence import cadence_properties
from vaultfate.core.effects.lines import EFFECT
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.lines import read_line
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.views import sum_of
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.conflicts import lines
from vaultfate.play.pieces.conflicts.rules import BalanceRolled, Conflict, Prevailed, Shifted
from vaultfate.play.story.stubs.make import make_stub


def properties(conflict: Conflict, recorder: Recorder) -> Properties:
    turns = cadence_properties(conflict.cadence, conflict.opened, recorder)
    return {"balance": conflict.balance, **turns, "fate_state": conflict.state}


def _balance_rolled(event: BalanceRolled, recorder: Recorder) -> None:
    line = lines.STARTS.write(roll=sum_of(event.faces), balance=sum(event.faces))
    recorder.report(event, line, history=False)


def _shifted(event: Shifted, recorder: Recorder) -> None:
    conflict, balance = recorder.world.get(Conflict, event.path), event.balance
    was, roll = recorder.was(Conflict, event.path).balance or 0, sum_of(event.faces)
    line = lines.STAYS.write(roll=roll, balance=balance)
    if balance != was:
        gainer = conflict.side(rising=balance > was)
        line = lines.SHIFTED.write(roll=roll, was=was, balance=balance, side=literal(gainer.name))
    winner = conflict.winner and conflict.winner.name
    recorder.report(event, line, {"roll": sum(event.faces), "balance": balance, "winner": winner})


def _prevailed(event: Prevailed, recorder: Recorder) -> None:
    conflict, stub = recorder.world.get(Conflict, event.path), event.stub
    kinds = *lines.BALANCES, EFFECT
    rolls = [entry for entry in recorder.history(event.path) if read_line(entry[1], kinds)]
    sides = {"winner": inline(conflict.leader.typed), "loser": inline(conflict.trailer.typed)}
    make_stub(recorder, stub, "win", rolls, sides)
    line = lines.WON.write(side=literal(conflict.leader.name), stub=recorder.link(stub.path))
    recorder.report(event, line, {"winner": conflict.leader.name, "stub": name_of(stub.path)})


WRITERS: Writers = {BalanceRolled: _balance_rolled, Shifted: _shifted, Prevailed: _prevailed}
