"""Writing down how conflicts shift."""

from vaultfate.game.conflicts import BalanceRolled, Conflict, Prevailed, Shifted
from vaultfate.history.lines import read_line
from vaultfate.history.recorder import Recorder
from vaultfate.kinds.cadence import cadence_properties
from vaultfate.kinds.conflicts import lines
from vaultfate.kinds.effects.lines import EFFECT
from vaultfate.kinds.kind import Properties, Writers
from vaultfate.kinds.stubs.make import make_stub
from vaultfate.kinds.views import sum_of
from vaultfate.notes.escaping import inline, literal
from vaultfate.paths import name_of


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
