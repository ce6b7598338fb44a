"""List the rumours that are due, or tell one to the players."""

from vaultfate.app.commands.status import waiting
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.rumours.news import for_players, known_deadline
from vaultfate.play.pieces.rumours.rules import Rumour, Told, due_rumours


def hear(tx: Transaction, name: str) -> Done:
    apply_gm_edits(tx)
    rumour = _rumour(tx, name)
    tx.record(Told(tx.world.today, rumour.path))
    return Done(f"Tell the rumour of {tx.world.title(rumour.path)} on {tx.today}")


def _rumour(tx: Transaction, name: str) -> Rumour:
    untold = {rumour.path: rumour for rumour in tx.world.live(Rumour)}
    path = find_path(tx, name, "note with a rumour", untold, *tx.catalog.types)
    # A thread's name will do for the rumour on its twist.
    on_stubs = [s.path for s in tx.world.every(Stub) if s.source == path and s.path in untold]
    if path not in untold and len(on_stubs) > 1:
        listed = ", ".join(map(name_of, on_stubs))
        raise Refusal(f"{name_of(path)} has several rumours. Name one of: {listed}.")
    rumour = untold.get(path) or next((untold[stub] for stub in on_stubs), None)
    if rumour is None:
        fix = "Write new words in its rumour property."
        raise Refusal(f"{name_of(path)} has no rumour left to tell. {fix}")
    if rumour.state == "held":
        why = (p for p in tx.reading.problems if p.path in (rumour.path, rumour.thread))
        raise Refusal("That rumour is held back, so nothing was told.", why)
    return rumour


def _propose(tx: Transaction, values: Values) -> Form:
    """It shows the very words that the players will read."""
    rumours = tx.world.open(Rumour)
    if not rumours:
        return Form([], ["No rumour waits to be told."])
    named = (r for r in rumours if values["tell"] in (r.path, name_of(r.path)))
    rumour, recorder = next(named, (due_rumours(tx.world) or rumours)[0]), tx.recorder()
    words = for_players(rumour.text, rumour.path, "rumour", recorder)
    choices = [Choice(each.path, tx.world.title(each.path)) for each in rumours]
    field = Field("tell", "Rumour", type="note", default=rumour.path, choices=choices)
    told = unescaped(words + known_deadline(rumour, recorder))
    return Form([field], ["## The players will read", told])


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
    play=lambda tx, values: hear(tx, values["tell"]),
    show=lambda tx, values: waiting(tx, "news", "No rumour is due."),
    propose=_propose,
    shows=lambda values: "tell" not in values,
    examples=("news", "news --tell Flood"),
)
