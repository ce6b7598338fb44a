"""Make an undone change again, with the dice that it had.

With a name, give that note what it lacks of the last changes made on this device, as after an
older copy was saved over it. Whatever you have typed stays.
"""

from vaultfate.app.commands.undo import last_step, reverse
from vaultfate.app.table import Command
from vaultfate.core.form import Field, Values
from vaultfate.core.steps import one_note
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done, Undoing
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal


def _play(tx: Transaction, values: Values) -> Done:
    if values["name"]:
        preferred = [todo.ref.path for todo in tx.lacks()] or tx.world.players()
        path = find_path(tx, values["name"], "note", preferred, *tx.reading.paths)
        one_note.redo(tx, path)
        return Done(f"Put back what {name_of(path)} lacked on {tx.today}", mends=True)
    if not (last := last_step(tx, undone=True)):
        raise Refusal(
            "There is nothing to redo. An undo on this device can be, until you play on. "
            "For what was taken back from one piece, give its name."
        )
    reverse(tx, last[1], "redone")
    return Done(f'Redo "{last[1].label}"', undoing=Undoing(*last, last[1].label))


COMMAND = Command(
    "Redo",
    (Field("name", "Only for", type="note", kinds=("piece",), positional=True),),
    _play,
    dry_run=True,
    examples=("redo", "redo Flood", "redo Chronicle"),
)
