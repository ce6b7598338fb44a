"""Mark a quest as taken by the party, so that it stops rolling."""

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Field
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.quests.rules import Quest, Taken


def _take(tx: Transaction, name: str) -> Done:
    apply_gm_edits(tx)
    available = {q.path: q for q in tx.world.live(Quest) if q.state != "taken"}
    path = find_path(tx, name, "quest", available, "quest")
    if path not in available:
        state = tx.draft.note(path).value("fate_state")
        raise Refusal(f"{name_of(path)} is already {state}. To change that, edit its fate_state.")
    tx.record(Taken(tx.world.played, path))
    apply_gm_edits(tx)  # a trigger may have waited for this
    return Done(f"Take {available[path].title} on {tx.today}")


COMMAND = Command(
    "Take a quest",
    [Field("name", "Name", type="note", kinds=("quest",), positional=True, required=True)],
    play=lambda tx, values: _take(tx, values["name"]),
    examples=["take Rats"],
)
