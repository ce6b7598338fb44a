"""End a thread, quest, conflict, clock or job board.

For a quest that is already gone, it records the reason.
"""

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Field, Values
from vaultfate.core.players import Closed
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import ENDED
from vaultfate.ground.problems import Refusal
from vaultfate.vault.fields import Fields


def _close(tx: Transaction, values: Values) -> Done:
    name, reason = values["name"], values["reason"]
    apply_gm_edits(tx)
    players = tx.world.players().values()
    gone = {p.path for p in players if p.state == "gone"}
    closable = {p.path for p in players if p.state not in ENDED or (p.path in gone and reason)}
    path = find_path(tx, name, "thread, quest, conflict or clock", closable, *tx.catalog.played)
    title = Fields(tx.draft.note(path)).title
    if path in gone and not reason:
        raise Refusal(f"is needed, as {title} is gone already.", field="reason")
    if path not in closable:
        raise Refusal(f"{title} is not in play, so there is nothing to close.")
    tx.record(Closed(tx.world.played, path, reason))
    apply_gm_edits(tx)  # a trigger may have waited for this
    return Done(f"Close {title} on {tx.today}")


COMMAND = Command(
    "Close",
    (
        Field("name", "Name", type="note", kinds=("piece",), positional=True, required=True),
        Field("reason", "Why did it end?", "Why, for its log."),
    ),
    play=_close,
    examples=['close Flood --reason "The party mended the dam."'],
)
