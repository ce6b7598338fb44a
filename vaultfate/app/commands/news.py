"""List the rumours that are due, or tell one to the players."""

from functools import partial

from vaultfate.app.commands.status import waiting
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Field
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.rumours.rules import Rumour, Told


def tell(name: str) -> Request:
    return Request("news", name, partial(_tell, name=name))


def _tell(tx: Transaction, name: str) -> Done:
    apply_gm_edits(tx)
    world = tx.world
    untold = {rumour.path: rumour for rumour in world.live(Rumour)}
    path = find_path(tx, name, "note with a rumour", untold, *tx.catalog.types)
    # A thread's name will do for the rumour on its twist.
    on_stubs = [
        stub.path for stub in world.every(Stub) if stub.source == path and stub.path in untold
    ]
    if path not in untold and len(on_stubs) > 1:
        listed = ", ".join(map(name_of, on_stubs))
        raise Refusal(f"{name_of(path)} has several rumours. Name one of: {listed}.")
    rumour = untold.get(path) or next((untold[stub] for stub in on_stubs), None)
    if rumour is None:
        raise Refusal(
            f"{name_of(path)} has no rumour left to tell. Write new words in its rumour property."
        )
    if rumour.state == "held":
        why = (p for p in tx.reading.problems if p.path in (rumour.path, rumour.thread))
        raise Refusal("That rumour is held back, so nothing was told.", why)
    tx.record(Told(world.today, rumour.path))
    return Done(f"Tell the rumour of {rumour.title} on {tx.today}")


COMMAND = Command(
    "Tell a rumour",
    [
        Field(
            "tell",
            "Rumour",
            "Release this note's rumour to News.md.",
            "note",
            kinds=("piece", "twist", "stub"),
        )
    ],
    play=lambda tx, values: _tell(tx, values["tell"]),
    show=lambda tx, values: waiting(tx, "news", "No rumour is due."),
    shows=lambda values: "tell" not in values,
    examples=("news", "news --tell Flood"),
)
